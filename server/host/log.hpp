// The server's log, on standard error. It is given numbers and fixed text: never a name, an order, a key or a link.
#pragma once

#include <fmt/core.h>

#include <string_view>

namespace starshell {

enum class LogLevel { debug, info, warning, error, off };

// Nothing is logged until this is called.
void start_log(LogLevel lowest);

bool is_logged(LogLevel level);
void write_log(LogLevel level, std::string_view line);

template <class... Args>
void log(LogLevel level, fmt::format_string<Args...> line, Args&&... args) {
  if (is_logged(level)) write_log(level, fmt::format(line, std::forward<Args>(args)...));
}

}  // namespace starshell
