#include "webhook/message.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"

namespace starshell::webhook {
namespace {

// Discord takes 2,000 characters, and ntfy makes an attachment of anything over 4,096 bytes.
constexpr std::size_t longest_title_bytes = 200;

std::string short_title(std::string_view title) {
  std::string text(trim(printable(title)));
  if (text.size() <= longest_title_bytes) return text;
  text.resize(longest_title_bytes);
  while (!is_utf8(text)) text.pop_back();
  return text + "...";
}

// Printable text has no control characters, which leaves these two.
std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) json += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return json + '"';
}

// Slack makes mentions and links of what stands in angle brackets.
std::string slack_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string{c};
  return escaped;
}

}  // namespace

Message message_for(Service service, std::string_view title, std::string_view news, const std::string& link) {
  constexpr const char* json = "Content-Type: application/json";
  std::string name = short_title(title);
  switch (service) {
    case Service::discord:
      // Between backticks nothing is markup. Flag 4 leaves out the link's preview.
      std::ranges::replace(name, '`', '\'');
      return {{json},
              fmt::format(R"({{"content":{},"allowed_mentions":{{"parse":[]}},"flags":4}})",
                          json_string(fmt::format("`{}`: {} {}", name, news, link)))};
    case Service::slack:
      return {{json},
              fmt::format(R"({{"text":{},"mrkdwn":false,"unfurl_links":false}})",
                          json_string(fmt::format("{}: {} {}", slack_escaped(name), news, link)))};
    case Service::ntfy: break;
  }
  return {{"Content-Type: text/plain; charset=utf-8", "Click: " + link}, fmt::format("{}: {} {}", name, news, link)};
}

}  // namespace starshell::webhook
