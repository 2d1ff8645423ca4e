// Kinds of flag whose values are read as people write them, and the configuration file that stands in for flags.
#pragma once

#include <CLI/App.hpp>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "common/refusal.hpp"

namespace starshell {

// Each of these turns what was typed into a plain number, or says what is wrong with it.
CLI::Validator count_from(std::int64_t least, std::int64_t most);  // "1000", "16,000"
CLI::Validator bytes_from(std::int64_t least, std::int64_t most);  // "4096", "4 MiB", "500kB"
CLI::Validator seconds_up_to_a_day();                              // "30", "30s", "2 minutes"
CLI::Validator place_among(std::vector<std::string> choices);

// "4 MiB", or a number of bytes that is no round figure.
std::string size_text(std::size_t bytes);

template <class Number>
void add_count(CLI::App& command, const std::string& flag, Number& value, std::int64_t least, std::int64_t most,
               const std::string& help) {
  command.add_option(flag, value, help)->transform(count_from(least, most))->type_name("N")->capture_default_str();
}

void add_size(CLI::App& command, const std::string& flag, std::size_t& value, std::size_t least, std::size_t most,
              const std::string& help);
void add_seconds(CLI::App& command, const std::string& flag, std::chrono::seconds& value, const std::string& help);

// The names are in the order of the enumerators.
template <class Enum>
CLI::Option* add_choice(CLI::App& command, const std::string& flag, Enum& value, const std::vector<std::string>& names,
                        const std::string& help) {
  return command.add_option(flag, value, help)
      ->transform(place_among(names))
      ->default_str(names.at(static_cast<std::size_t>(value)));
}

struct Configuring {
  std::function<void()> parse_flags;       // the command line again, so that it prevails
  std::function<OrRefusal<void>()> check;  // the settings as they stand, taken together
};

// Gives each of the command's flags the value that a TOML file has under its long name. A flag whose type is FILE, DIR
// or CONFIG is taken from the file's own folder.
OrRefusal<void> apply_config(CLI::App& command, const std::string& path, const Configuring& configuring);

}  // namespace starshell
