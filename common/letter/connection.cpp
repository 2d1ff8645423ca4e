#include "letter/connection.hpp"

#include <sys/socket.h>

#include <array>
#include <new>

#include "common/text.hpp"
#include "letter/reading.hpp"

namespace starshell::letter {
namespace {

constexpr long connect_seconds = 20;
constexpr long silent_seconds = 60;
constexpr long request_seconds = 300;
constexpr std::size_t longest_answer = 300;

}  // namespace

Connection::Connection(const Account& account, const Account::Server& server, std::stop_token stop)
    : account_(account), tls_(server.tls), stop_(std::move(stop)) {
  const auto slash = server.url.find('/', server.url.find("://") + 3);
  origin_ = server.url.substr(0, slash);
  if (slash != std::string::npos) folder_ = server.url.substr(slash + 1);
}

// NOLINTNEXTLINE(bugprone-exception-escape): libcurl() throws only on loading, which the constructor has done
Connection::~Connection() { close(); }

void Connection::open() {
  curl_.reset(libcurl().easy_init());
  CURL* curl = curl_.get();
  if (curl == nullptr) throw std::bad_alloc();
  libcurl().easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "smtp,smtps,imap,imaps");
  // A proxy named in the environment is for the web.
  libcurl().easy_setopt(curl, CURLOPT_PROXY, "");
  libcurl().easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  libcurl().easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  libcurl().easy_setopt(curl, CURLOPT_SERVER_RESPONSE_TIMEOUT, silent_seconds);
  libcurl().easy_setopt(curl, CURLOPT_TIMEOUT, request_seconds);
  libcurl().easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  libcurl().easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, silent_seconds);
  const long use_tls = tls_ == Account::Tls::required   ? CURLUSESSL_ALL
                       : tls_ == Account::Tls::optional ? CURLUSESSL_TRY
                                                        : CURLUSESSL_NONE;
  libcurl().easy_setopt(curl, CURLOPT_USE_SSL, use_tls);
  if (!account_.ca_file.empty()) {
    libcurl().easy_setopt(curl, CURLOPT_CAINFO, account_.ca_file.c_str());
    libcurl().easy_setopt(curl, CURLOPT_CAPATH, nullptr);
  }
  if (!account_.password.empty()) {
    libcurl().easy_setopt(curl, CURLOPT_USERNAME, account_.user.c_str());
    libcurl().easy_setopt(curl, CURLOPT_PASSWORD, account_.password.c_str());
  }

  const curl_write_callback receive = [](char* bytes, std::size_t, std::size_t count, void* self) -> std::size_t {
    auto& received = static_cast<Connection*>(self)->received_;
    return received.append(bytes, count).size() > max_mail_bytes ? 0 : count;
  };
  const curl_read_callback supply = [](char* bytes, std::size_t, std::size_t room, void* self) {
    auto& unsent = static_cast<Connection*>(self)->unsent_;
    const auto count = unsent.copy(bytes, room);
    unsent.remove_prefix(count);
    return count;
  };
  const curl_xferinfo_callback gives_up = [](void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return static_cast<Connection*>(self)->stop_.stop_requested() ? 1 : 0;
  };
  // curl shows the server's own words to nothing else.
  const curl_debug_callback listen = [](CURL*, curl_infotype kind, char* bytes, std::size_t count, void* self) {
    static_cast<Connection*>(self)->overhear(kind, {bytes, count});
    return 0;
  };
  libcurl().easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  libcurl().easy_setopt(curl, CURLOPT_READFUNCTION, supply);
  libcurl().easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, gives_up);
  libcurl().easy_setopt(curl, CURLOPT_DEBUGFUNCTION, listen);
  for (const auto option : {CURLOPT_WRITEDATA, CURLOPT_READDATA, CURLOPT_XFERINFODATA, CURLOPT_DEBUGDATA}) {
    libcurl().easy_setopt(curl, option, this);
  }
  libcurl().easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  libcurl().easy_setopt(curl, CURLOPT_VERBOSE, 1L);
}

// curl says goodbye and waits for the answer, which a hung server never gives; so the socket is made deaf first.
void Connection::close() {
  if (curl_ == nullptr) return;
  curl_socket_t socket = CURL_SOCKET_BAD;
  libcurl().easy_getinfo(curl_.get(), CURLINFO_ACTIVESOCKET, &socket);
  if (socket != CURL_SOCKET_BAD) shutdown(socket, SHUT_RD);
  libcurl().easy_setopt(curl_.get(), CURLOPT_VERBOSE, 0L);
  curl_.reset();
}

OrTrouble<std::string> Connection::perform(const Request& request) {
  failure_ = {CURLE_ABORTED_BY_CALLBACK};
  if (stop_.stop_requested()) return tl::unexpected(Trouble{explained("")});
  greeted_ = curl_ != nullptr;
  if (curl_ == nullptr) open();
  CURL* curl = curl_.get();
  unsent_ = request.upload;
  received_.clear();
  said_.clear();

  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> recipients(
      request.recipient.empty() ? nullptr : libcurl().slist_append(nullptr, request.recipient.c_str()),
      libcurl().slist_free_all);
  std::array<char, CURL_ERROR_SIZE> detail{};
  libcurl().easy_setopt(curl, CURLOPT_URL, (origin_ + '/' + request.path).c_str());
  libcurl().easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.command.empty() ? nullptr : request.command.c_str());
  libcurl().easy_setopt(curl, CURLOPT_MAIL_FROM, request.sender.c_str());
  libcurl().easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients.get());
  libcurl().easy_setopt(curl, CURLOPT_UPLOAD, request.upload.empty() ? 0L : 1L);
  libcurl().easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  failure_.code = libcurl().easy_perform(curl);
  libcurl().easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  libcurl().easy_setopt(curl, CURLOPT_MAIL_RCPT, nullptr);
  if (failure_.code == CURLE_OK) return std::move(received_);
  close();
  return tl::unexpected(Trouble{explained(detail[0] == '\0' ? libcurl().easy_strerror(failure_.code) : detail.data())});
}

void Connection::overhear(curl_infotype kind, std::string_view line) {
  if (kind != CURLINFO_HEADER_IN && kind != CURLINFO_HEADER_OUT) return;
  const auto words = split(line.substr(0, longest_answer), " \r\n");
  if (words.empty()) return;
  if (kind == CURLINFO_HEADER_OUT) {
    said_ += line;
    last_command_ = words.front();
    return;
  }
  greeted_ = true;
  const bool smtp = origin_.starts_with("smtp");
  const bool refusal = smtp ? line.front() == '4' || line.front() == '5'
                            : words.size() > 1 && words[0] != "*" && (words[1] == "NO" || words[1] == "BAD");
  if (!refusal || last_command_ == "QUIT") return;
  if (failure_.command != last_command_) failure_.answer.clear();
  failure_.command = last_command_;
  if (failure_.answer.size() > longest_answer) return;
  // The lines of a long SMTP answer each repeat its code, and an IMAP answer begins with our tag.
  const auto skipped = !smtp ? words[0].size() : failure_.answer.empty() ? 0 : std::min<std::size_t>(4, line.size());
  failure_.answer += (failure_.answer.empty() ? "" : " ") + std::string(trim(line.substr(skipped)));
}

// A server may repeat what it was sent, the password in base64 included.
std::string Connection::without_secrets(std::string_view words) const {
  std::vector<std::string_view> secrets;
  if (!account_.password.empty()) secrets.emplace_back(account_.password);
  for (const auto word : split(said_, " \r\n")) {
    if (failure_.code == CURLE_LOGIN_DENIED && word.size() >= 8 && word != "AUTHENTICATE") secrets.push_back(word);
  }
  std::string safe(words);
  for (const auto secret : secrets) {
    for (auto at = safe.find(secret); at != std::string::npos; at = safe.find(secret, at + 3)) {
      safe.replace(at, secret.size(), "...");
    }
  }
  return printable(safe.substr(0, 2 * longest_answer));
}

std::string Connection::explained(std::string_view detail) const {
  const std::string key = origin_.substr(0, 4);
  const std::string server = origin_.substr(origin_.find("://") + 3);
  const std::string said = failure_.answer.empty() ? "" : fmt::format(" It said: {}", without_secrets(failure_.answer));
  const bool starts_with_tls = origin_[4] == 's';
  const std::string other_scheme =
      fmt::format("If that port {}, write {}{}://.", starts_with_tls ? "uses STARTTLS" : "begins with TLS", key,
                  starts_with_tls ? "" : "s");
  switch (failure_.code) {
    case CURLE_ABORTED_BY_CALLBACK: return fmt::format("Stopped while talking to {}.", server);
    case CURLE_COULDNT_RESOLVE_HOST:
      return fmt::format("Cannot find {}. Check the name in \"{}\", and the network.", server, key);
    case CURLE_COULDNT_CONNECT:
      return fmt::format("Cannot connect to {}. Check the name and port in \"{}\", and that it is running.", server,
                         key);
    case CURLE_OPERATION_TIMEDOUT:
      if (greeted_) return fmt::format("{} has stopped answering.", server);
      return fmt::format("{} does not answer. Check the port in \"{}\", and any firewall. {}", server, key,
                         other_scheme);
    case CURLE_USE_SSL_FAILED:
      return fmt::format(
          "{} offers no TLS, so nothing was sent to it. Use its TLS port or, on a network that you "
          "trust, set tls = \"off\".",
          server);
    case CURLE_PEER_FAILED_VERIFICATION:
      return fmt::format(
          "The certificate of {} is not trusted ({}). Use the name that is on it; if it is your own, "
          "name it or its authority as \"ca_file\".",
          server, without_secrets(detail));
    case CURLE_REMOTE_FILE_NOT_FOUND: return fmt::format("{} did not hand over a mail that it lists.{}", server, said);
    case CURLE_SSL_CACERT_BADFILE: return "The \"ca_file\" cannot be read as certificates in PEM form.";
    case CURLE_SSL_CONNECT_ERROR:
      return fmt::format("TLS with {} failed ({}). {}", server, without_secrets(detail), other_scheme);
    case CURLE_LOGIN_DENIED:
      if (failure_.answer.empty()) {
        return fmt::format("{} takes no password{}.", server,
                           tls_ == Account::Tls::off ? " without TLS. Take out tls = \"off\""
                                                     : ". The mailbox must allow a password or an app password");
      }
      return fmt::format(
          "{} refused the login of {}. Check \"user\" and the password; many providers want an app "
          "password.{}",
          server, quote(account_.user), said);
    default:
      if (failure_.answer.starts_with("530")) {
        return fmt::format("{} wants TLS and a login. Check \"tls\", \"user\" and \"password_file\".{}", server, said);
      }
      if (!said.empty()) return fmt::format("{} refused.{}", server, said);
      return fmt::format("The connection to {} failed ({}). If that goes on, check that \"{}\" names an {} server.",
                         server, without_secrets(detail), key, key == "smtp" ? "SMTP" : "IMAP");
  }
}

}  // namespace starshell::letter
