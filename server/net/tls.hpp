// The server's certificate, and one connection's TLS as a change of bytes in memory. OpenSSL is behind this header.
#pragma once

#include <ctime>
#include <memory>
#include <string>
#include <string_view>

#include "common/refusal.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace starshell {

struct CertificateFiles {
  std::string chain;  // PEM, the server's own certificate first
  std::string key;
};

class Certificate {
 public:
  static OrRefusal<Certificate> read(const CertificateFiles& files);

  const CertificateFiles& files() const { return files_; }
  // Refused if it has expired or is not yet good.
  OrRefusal<void> check_dates() const;
  std::string good_until() const;
  std::time_t expiry() const;
  // `host` is a name or an address.
  bool is_for(const std::string& host) const;
  // The first name in it that has no wildcard, or nothing.
  std::string first_name() const;

 private:
  friend class TlsSession;

  CertificateFiles files_;
  std::shared_ptr<ssl_ctx_st> context_;
};

// It keeps the certificate with which it began.
class TlsSession {
 public:
  // What TLS itself has to say, and whatever is encrypted, is appended to `wire`.
  TlsSession(const Certificate& certificate, std::string& wire);
  ~TlsSession();
  TlsSession(const TlsSession&) = delete;
  TlsSession& operator=(const TlsSession&) = delete;

  // Appends to `clear`. False once the other end has said goodbye or broken the protocol.
  bool decrypt(std::string_view received, std::string& clear);
  bool encrypt(std::string_view clear);
  void say_goodbye();

  struct Ends {
    std::string_view in;
    std::string* out;
  };

 private:
  Ends ends_;
  ssl_st* ssl_;
};

}  // namespace starshell
