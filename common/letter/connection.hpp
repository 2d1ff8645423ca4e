// One libcurl connection to a mail server, and its failures in words. For this folder's .cpp files alone.
#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "letter/libcurl.hpp"
#include "letter/transport.hpp"

namespace starshell::letter {

class Connection {
 public:
  struct Request {
    std::string path;     // after the server's address in the URL
    std::string command;  // in place of the one that curl would choose
    std::string sender;
    std::string recipient;
    std::string_view upload;
  };

  // What a request that failed had last said and heard.
  struct Failure {
    CURLcode code = CURLE_OK;
    std::string command;  // the first word of the SMTP command that was refused
    std::string answer;
  };

  Connection(const Account& account, const Account::Server& server, std::stop_token stop);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // The data that came back. The trouble is never permanent: that is for the caller to say, from `failure`.
  OrTrouble<std::string> perform(const Request& request);
  const Failure& failure() const { return failure_; }

  // The path of the URL, without its first slash.
  const std::string& folder() const { return folder_; }

 private:
  void open();
  void close();
  void overhear(curl_infotype kind, std::string_view line);
  std::string without_secrets(std::string_view words) const;
  std::string explained(std::string_view detail) const;

  Account account_;
  Account::Tls tls_;
  std::string origin_;  // "smtps://host:465"
  std::string folder_;
  std::stop_token stop_;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_{nullptr, libcurl().easy_cleanup};

  // Of the request in hand.
  std::string_view unsent_;
  std::string received_;
  std::string said_;
  std::string last_command_;
  bool greeted_ = false;
  Failure failure_;
};

}  // namespace starshell::letter
