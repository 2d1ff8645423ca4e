#include "letter/account.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>

#include "common/document.hpp"
#include "common/file.hpp"
#include "common/saved_text.hpp"
#include "common/text.hpp"
#include "letter/libcurl.hpp"
#include "letter/lines.hpp"
#include "letter/phrases.hpp"

namespace starshell::letter {
namespace {

constexpr std::size_t longest_account_file = 64 << 10;
constexpr std::size_t longest_password_file = 1 << 10;
constexpr std::size_t longest_ca_file = 4 << 20;

class Url {
 public:
  explicit Url(const std::string& text)
      : sound_(libcurl().url_set(url_.get(), CURLUPART_URL, text.c_str(),
                                 CURLU_URLENCODE * (text.find('%') == text.npos)) == CURLUE_OK) {}

  bool sound() const { return sound_; }

  std::string operator[](CURLUPart part) const {
    char* text = nullptr;
    libcurl().url_get(url_.get(), part, &text, 0);
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, libcurl().free);
    return text == nullptr ? "" : text;
  }

 private:
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url_{libcurl().url(), libcurl().url_cleanup};
  bool sound_;
};

bool is_loopback(const std::string& host) {
  return is_among(host, "localhost|[::1]") ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

class AccountFile {
 public:
  AccountFile(const std::string& path, std::string_view text)
      : folder_(std::filesystem::path(path).parent_path()), document_(text, path) {}

  OrRefusal<Account> read(AccountUse use) {
    if (!document_.sound()) return refuse("{}", document_.mistakes());
    Account account;
    if (const Node* address = text_at("address", true)) {
      const auto checked = read_address(address->text);
      if (!checked) document_.mistake(address->line, checked.error().reason);
      account.owner.address = checked.value_or("");
    }
    const Node* name = text_at("name");
    account.owner.name = name != nullptr ? tidied(name->text) : use == AccountUse::sending ? "" : "Starshell";
    const auto tls = read_tls();
    account.smtp = read_server("smtp", true, tls);
    account.imap = read_server("imap", use == AccountUse::sending_and_reading, tls);
    const Node* user = text_at("user");
    account.user = user == nullptr ? account.owner.address : tidied(user->text);
    account.password = read_password(!account.imap.url.empty() || user != nullptr);
    if (const Node* authorities = text_at("ca_file")) {
      account.ca_file = path_in(*authorities);
      contents_of(*authorities, longest_ca_file);
    }
    if (const Node* plus = at("plus_addressing", Node::Kind::flag, "true or false, without quotes")) {
      account.plus_addressing = plus->thousandths != 0;
    }
    if (const Node* poll = at("poll_seconds", Node::Kind::number, "a number of seconds, without quotes")) {
      account.poll_interval = std::chrono::milliseconds(poll->thousandths);
      if (poll->thousandths < 50 || poll->thousandths > 3'600'000) {
        document_.mistake(poll->line, "\"poll_seconds\" must be from 0.05 to 3600.");
      }
    }
    document_.reject_unread_keys();
    if (!document_.sound()) return refuse("{}", document_.mistakes());
    return account;
  }

 private:
  Node* find(std::string_view key) {
    auto& keys = document_.root().children;
    const auto found = std::ranges::find(keys, key, &Node::folded_key);
    if (found == keys.end()) return nullptr;
    found->read = true;
    return &*found;
  }

  const Node* at(std::string_view key, Node::Kind kind, std::string_view wanted, bool required = false) {
    document_.root().keys_asked.emplace_back(key);
    const Node* node = find(key);
    if (node == nullptr && required) document_.mistake(1, key_is_missing(key));
    if (node == nullptr || node->kind == kind) return node;
    document_.mistake(node->line, fmt::format("{} must be {}.", quote(key), wanted));
    return nullptr;
  }

  const Node* text_at(std::string_view key, bool required = false) {
    return at(key, Node::Kind::text, "text in quotes", required);
  }

  std::optional<Account::Tls> read_tls() {
    const Node* node = text_at("tls");
    if (node == nullptr) return std::nullopt;
    const std::string choice = fold(node->text);
    if (choice == "optional") return Account::Tls::optional;
    if (choice == "off") return Account::Tls::off;
    if (choice != "required") document_.mistake(node->line, R"("tls" may be "required", "optional" or "off".)");
    return Account::Tls::required;
  }

  // A mistake never repeats the URL, which may hold a password.
  Account::Server read_server(const std::string& protocol, bool required, std::optional<Account::Tls> tls) {
    const Node* node = text_at(protocol, required);
    if (node == nullptr) return {};
    const Url url(tidied(node->text));
    const std::string scheme = lower_ascii(url[CURLUPART_SCHEME]);
    const std::string host = lower_ascii(url[CURLUPART_HOST]);
    std::string folder = url[CURLUPART_PATH];
    folder.erase(folder.find_last_not_of('/') + 1);
    const bool smtp = protocol == "smtp";
    if (!url[CURLUPART_USER].empty() || !url[CURLUPART_PASSWORD].empty()) {
      document_.mistake(node->line,
                        R"(Take the name and password out of the URL, and give "user" and "password_file".)");
    } else if (!url.sound() || (scheme != protocol && scheme != protocol + 's') || !url[CURLUPART_QUERY].empty() ||
               folder.find(';') != std::string::npos || (smtp && !folder.empty())) {
      document_.mistake(node->line, fmt::format("\"{0}\" must be a URL such as \"{0}s://{0}.example.org\", or "
                                                "\"{0}://{0}.example.org:{1}\" for STARTTLS.",
                                                protocol, smtp ? 587 : 143));
    }
    std::string port = url[CURLUPART_PORT];
    if (port.empty()) port = scheme == "smtps" ? "465" : scheme == "imaps" ? "993" : smtp ? "587" : "143";
    if (scheme == protocol && port == (smtp ? "465" : "993")) {
      document_.mistake(node->line, fmt::format("Port {} begins with TLS, so write {}s://.", port, protocol));
    } else if (scheme == protocol + 's' && is_among(port, "25|587|143")) {
      document_.mistake(node->line, fmt::format("Port {} uses STARTTLS, so write {}://.", port, protocol));
    }
    return {fmt::format("{}://{}:{}{}", scheme, host, port, !smtp && folder.empty() ? "/INBOX" : folder),
            tls.value_or(is_loopback(host) ? Account::Tls::optional : Account::Tls::required)};
  }

  std::string read_password(bool required) {
    const Node* misplaced = find("password");
    if (misplaced != nullptr) {
      document_.mistake(misplaced->line, "Put the password in a file of its own, and name that as \"password_file\".");
    }
    const Node* node = text_at("password_file", required && misplaced == nullptr);
    const auto bytes = node == nullptr ? std::nullopt : contents_of(*node, longest_password_file);
    if (!bytes) return "";
    std::string password(trim(saved_text(*bytes)));
    if (password.empty() || std::ranges::any_of(password, [](unsigned char c) { return c < ' '; })) {
      document_.mistake(node->line, "The password's file must hold the password alone, on one line.");
    }
    return password;
  }

  std::filesystem::path path_in(const Node& node) const {
    const std::string given(trim(node.text));
    const char* home = std::getenv("HOME");
    if (given.starts_with("~/") && home != nullptr) return std::filesystem::path(home) / given.substr(2);
    return std::filesystem::absolute(folder_ / (given.empty() ? "." : given));
  }

  // The path is not repeated, in case it is the password itself.
  std::optional<std::string> contents_of(const Node& node, std::size_t most) {
    const std::string path = path_in(node);
    const auto bytes = read_file(path, most);
    if (bytes) return *bytes;
    std::string cause = bytes.error().reason;
    cause.replace(cause.find(printable(path)), printable(path).size(), "the " + quote(node.folded_key));
    document_.mistake(node.line, capitalised(cause) + " A relative path starts from this file's folder.");
    return std::nullopt;
  }

  std::filesystem::path folder_;
  Document document_;
};

}  // namespace

OrRefusal<Account> read_account(const std::string& path, AccountUse use) {
  const auto text = read_file(path, longest_account_file);
  if (!text) return refuse(text);
  return AccountFile(path, *text).read(use);
}

}  // namespace starshell::letter
