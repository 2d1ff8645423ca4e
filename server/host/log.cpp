#include "host/log.hpp"

#include <fmt/format.h>
#include <google/protobuf/stubs/logging.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <boost/json/serialize.hpp>
#include <cctype>
#include <cstdio>

#include "common/text.hpp"

namespace starshell {
namespace {

spdlog::level::level_enum level_of(LogLevel level) {
  using namespace spdlog::level;
  return std::array{debug, info, warn, err, off}.at(static_cast<std::size_t>(level));
}

spdlog::logger& logger() {
  static spdlog::logger the_logger = [] {
    spdlog::logger made("starshell", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_level(spdlog::level::trace);
    return made;
  }();
  return the_logger;
}

LogLevel lowest_logged = LogLevel::off;
LogFormat log_format = LogFormat::text;

std::string json_string(std::string_view text) {
  return boost::json::serialize(boost::json::string_view(printable(text)));
}

std::string event_in(std::string_view pattern) {
  std::string letters;
  bool in_braces = false;
  for (const char character : pattern) {
    if (character == '{' || character == '}') in_braces = character == '{';
    const auto byte = static_cast<unsigned char>(character);
    letters += !in_braces && std::isalpha(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  return fmt::format("{}", fmt::join(split(letters), "_"));
}

std::string fields_in(std::string_view pattern, fmt::format_args arguments) {
  std::string fields;
  int place = 0;
  for (auto brace = pattern.find('{'); brace != std::string_view::npos; brace = pattern.find('{', brace + 1), ++place) {
    for (const std::string_view name : {"game", "connection", "entry"}) {
      if (!trim(pattern.substr(0, brace)).ends_with(name)) continue;
      const std::string value = fmt::vformat(fmt::format("{{{}}}", place), arguments);
      const bool is_number = !value.empty() && value.find_first_not_of("0123456789") == std::string::npos &&
                             (value.size() == 1 || value.front() != '0');
      if (is_number) fields += fmt::format(R"("{}":{},)", name, value);
    }
  }
  return fields;
}

}  // namespace

void start_log(LogLevel lowest, LogFormat format) {
  lowest_logged = lowest;
  log_format = format;
  logger().set_pattern(format == LogFormat::json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                                                 : "%Y-%m-%dT%H:%M:%S.%eZ %l: %v",
                       spdlog::pattern_time_type::utc);
  // Protobuf would otherwise write a line of its own for each malformed message that anyone cared to send.
  google::protobuf::SetLogHandler(nullptr);
}

bool is_logged(LogLevel level) { return level >= lowest_logged; }

std::string json_log_members(fmt::string_view pattern, fmt::format_args arguments) {
  const std::string_view words(pattern.data(), pattern.size());
  return fmt::format(R"("event":"{}",{}"message":{})", event_in(words), fields_in(words, arguments),
                     json_string(fmt::vformat(pattern, arguments)));
}

// A mail server's words can get into a line, and must not be able to begin another.
void write_log(LogLevel level, fmt::string_view pattern, fmt::format_args arguments) {
  const std::string line = log_format == LogFormat::json ? json_log_members(pattern, arguments)
                                                         : printable(fmt::vformat(pattern, arguments));
  logger().log(level_of(level), spdlog::string_view_t(line));
}

void tell_operator(LogLevel level, std::string_view words) {
  if (log_format == LogFormat::json) {
    logger().log(level_of(level), R"("event":"notice","message":{})", json_string(words));
  } else {
    std::fputs(fmt::format("{}\n", words).c_str(), stderr);
  }
}

}  // namespace starshell
