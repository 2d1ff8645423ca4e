// The server's log, on standard error. It is given numbers and fixed text: never a name, an order, a key or a link.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace starshell {

enum class LogLevel { debug, info, warning, error, off };
enum class LogFormat { text, json };

// Nothing is logged until this is called. No other thread may be running yet.
void start_log(LogLevel lowest, LogFormat format = LogFormat::text);

bool is_logged(LogLevel level);
void write_log(LogLevel level, fmt::string_view pattern, fmt::format_args arguments);

// In JSON, the pattern's own words name the event, and a number that follows "game", "connection" or "entry" is also
// a field of that name.
template <class... Args>
void log(LogLevel level, fmt::format_string<Args...> pattern, Args&&... args) {
  if (is_logged(level)) write_log(level, pattern, fmt::make_format_args(args...));
}

// Words for whoever started the server, whatever the level: as they are, or in JSON as the event "notice".
void tell_operator(LogLevel level, std::string_view words);

// What follows the time and the level in a line of JSON: the event, the fields and the message.
std::string json_log_members(fmt::string_view pattern, fmt::format_args arguments);

}  // namespace starshell
