#include "host/log.hpp"

#include <google/protobuf/stubs/logging.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

namespace starshell {
namespace {

spdlog::level::level_enum level_of(LogLevel level) {
  using namespace spdlog::level;
  return std::array{debug, info, warn, err, off}.at(static_cast<std::size_t>(level));
}

spdlog::logger& logger() {
  static spdlog::logger the_logger = [] {
    spdlog::logger made("starshell", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l: %v", spdlog::pattern_time_type::utc);
    made.set_level(spdlog::level::off);
    return made;
  }();
  return the_logger;
}

}  // namespace

void start_log(LogLevel lowest) {
  logger().set_level(level_of(lowest));
  // Protobuf would otherwise write a line of its own for each malformed message that anyone cared to send.
  google::protobuf::SetLogHandler(nullptr);
}

bool is_logged(LogLevel level) { return logger().should_log(level_of(level)); }

void write_log(LogLevel level, std::string_view line) { logger().log(level_of(level), spdlog::string_view_t(line)); }

}  // namespace starshell
