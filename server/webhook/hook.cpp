#include "webhook/hook.hpp"

#include <curl/curl.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "common/text.hpp"

namespace starshell::webhook {
namespace {

constexpr long post_within_seconds = 10;

class Url {
 public:
  explicit Url(const std::string& text)
      : sound_(std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; }) &&
               curl_url_set(url_.get(), CURLUPART_URL, text.c_str(), CURLU_DISALLOW_USER) == CURLUE_OK) {}

  bool is_web() const { return sound_ && (part(CURLUPART_SCHEME) == "https" || part(CURLUPART_SCHEME) == "http"); }

  std::string part(CURLUPart which, unsigned flags = 0) const {
    char* text = nullptr;
    if (curl_url_get(url_.get(), which, &text, flags) != CURLUE_OK) return {};
    const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
    return text;
  }

  std::string host() const {
    const std::string port = part(CURLUPART_PORT, CURLU_NO_DEFAULT_PORT);
    return fold(part(CURLUPART_HOST)) + (port.empty() ? "" : ":" + port);
  }

 private:
  std::unique_ptr<CURLU, void (*)(CURLU*)> url_{curl_url(), curl_url_cleanup};
  bool sound_;
};

// By the path, so that a service's other names, and servers that imitate it, need no list.
Service service_at(std::string_view path) {
  if (path.starts_with("/api/") && path.find("/webhooks/") != path.npos) {
    return path.ends_with("/slack") ? Service::slack : Service::discord;
  }
  return path.starts_with("/services/") ? Service::slack : Service::ntfy;
}

std::size_t discard(char* /*bytes*/, std::size_t size, std::size_t count, void* /*unused*/) { return size * count; }

int stop_if_asked(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

}  // namespace

OrRefusal<AllowedHosts> AllowedHosts::from(std::span<const std::string> hosts) {
  AllowedHosts allowed;
  for (const auto& typed : hosts) {
    const std::string host(trim(typed));
    const Url url(host.find("://") == host.npos ? "https://" + host : host);
    const bool bare = url.is_web() && url.part(CURLUPART_PATH) == "/" && url.part(CURLUPART_QUERY).empty();
    if (!bare || host.find('*') != host.npos) {
      return refuse("--webhook-host takes one host's name, such as ntfy.sh or ntfy.example.org:8080, with no path.");
    }
    allowed.hosts_.push_back(url.host());
  }
  if (!hosts.empty() && curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) return refuse("libcurl cannot start.");
  return allowed;
}

OrRefusal<Hook> AllowedHosts::hook(std::string_view text) const {
  if (text.size() > longest_url) return refuse("A webhook's address may be {} bytes long at most.", longest_url);
  const Url url{std::string(trim(text))};
  if (!url.is_web()) {
    return refuse("A webhook's address begins with https:// or http://, and has no spaces, user name or password.");
  }
  if (std::ranges::count(hosts_, url.host()) == 0) {
    return refuse("This server sends webhooks only to {}.", listing(hosts_, "and"));
  }
  const std::string path = url.part(CURLUPART_PATH);
  if (path == "/") return refuse("That is only the host. Give the whole address, with the topic or the webhook's key.");
  return Hook{url.part(CURLUPART_URL), url.host(), service_at(path)};
}

Delivery post(const Hook& hook, const Message& message, const std::stop_token& stop) {
  using Outcome = Delivery::Outcome;
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const auto& header : message.headers) headers.reset(curl_slist_append(headers.release(), header.c_str()));
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  if (!curl) return {Outcome::unreached, "libcurl cannot start"};
  curl_easy_setopt(curl.get(), CURLOPT_URL, hook.url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT, post_within_seconds);
  curl_easy_setopt(curl.get(), CURLOPT_USERAGENT, "Starshell/" STARSHELL_VERSION);
  curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDS, message.body.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, discard);
  curl_easy_setopt(curl.get(), CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl.get(), CURLOPT_XFERINFOFUNCTION, stop_if_asked);
  curl_easy_setopt(curl.get(), CURLOPT_XFERINFODATA, &stop);
  const CURLcode result = curl_easy_perform(curl.get());
  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  if (status < 200) return {Outcome::unreached, curl_easy_strerror(result)};
  if (status < 300) return {};
  const bool may_pass = status == 408 || status == 429 || status >= 500;
  return {may_pass ? Outcome::put_off : Outcome::refused, fmt::format("HTTP {}", status)};
}

}  // namespace starshell::webhook
