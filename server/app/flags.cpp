#include "app/flags.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <map>
#include <regex>

#include "common/document.hpp"
#include "common/duration.hpp"
#include "common/file.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t longest_config_file = 64 << 10;
constexpr std::int64_t largest_toml_number = 1'000'000'000;  // a Document cuts any larger down to this
constexpr std::int64_t seconds_in_a_day = 86'400;

struct SizeUnit {
  std::int64_t bytes;
  std::string_view spellings;
};

// A letter alone is a power of 1,024, as it is to nginx and systemd.
constexpr std::array<SizeUnit, 7> size_units{{{1, "b byte bytes"},
                                              {1'000, "kb"},
                                              {1'000'000, "mb"},
                                              {1'000'000'000, "gb"},
                                              {1 << 10, "kib k"},
                                              {1 << 20, "mib m"},
                                              {1 << 30, "gib g"}}};

// A number that is too large for the type comes out as its largest.
std::optional<std::int64_t> read_count(std::string text) {
  static const std::regex form(R"(\d+|\d{1,3}([,_ ]\d{3})+)");
  if (text.size() > 64 || !std::regex_match(text, form)) return std::nullopt;
  std::erase_if(text, [](char character) { return character < '0' || character > '9'; });
  std::int64_t count = std::numeric_limits<std::int64_t>::max();
  std::from_chars(text.data(), text.data() + text.size(), count);
  return count;
}

// Three figures after a comma or a point could be a thousand, so two is the most.
std::optional<std::int64_t> read_size(const std::string& text) {
  if (const auto plain = read_count(text)) return plain;
  static const std::regex form(R"((\d{1,9})(?:[.,](\d{1,2}))? ?([a-z]+))");
  std::smatch parts;
  if (text.size() > 64 || !std::regex_match(text, parts, form)) return std::nullopt;
  const auto* const unit = std::ranges::find_if(
      size_units, [&](const SizeUnit& one) { return std::ranges::count(split(one.spellings), parts.str(3)) > 0; });
  if (unit == size_units.end()) return std::nullopt;
  const int hundredths = std::stoi((parts.str(2) + "00").substr(0, 2));
  return std::stoll(parts.str(1)) * unit->bytes + hundredths * unit->bytes / 100;
}

std::optional<std::int64_t> read_seconds(const std::string& text) {
  const auto plain = read_count(text);
  return plain ? plain : read_duration(text);
}

CLI::Validator number_within(std::optional<std::int64_t> (*read)(const std::string&), std::int64_t least,
                             std::int64_t most, std::string wanted) {
  const auto check = [=, wanted = std::move(wanted)](std::string& text) -> std::string {
    const auto number = read(fold(printable(text)));
    if (!number || *number < least || *number > most) return fmt::format("{} is not {}.", quote(text), wanted);
    text = std::to_string(*number);
    return "";
  };
  return {check, ""};
}

bool is_switch(const CLI::Option& flag) { return flag.get_items_expected_max() == 0; }

bool is_path(const CLI::Option& flag) {
  const std::string type = flag.get_type_name();
  return type == "FILE" || type == "DIR" || type == "CONFIG";
}

// A shell would have put the home folder for the tilde.
std::string path_from(const std::filesystem::path& folder, const std::string& path) {
  const char* const home = std::getenv("HOME");
  if (path.starts_with("~/") && home != nullptr) return home + path.substr(1);
  return path.empty() ? path : (folder / path).string();
}

// As it would be typed after the flag.
OrRefusal<std::string> as_argument(const Node& value, const CLI::Option& flag, const std::filesystem::path& folder) {
  if (is_switch(flag) != (value.kind == Node::Kind::flag)) {
    return is_switch(flag) ? refuse("Write true or false, without quotes.")
                           : refuse("It needs a value, not true or false.");
  }
  switch (value.kind) {
    case Node::Kind::flag: return value.thousandths != 0 ? "true" : "false";
    case Node::Kind::text:
      if (value.text.find('\0') != std::string::npos) return refuse("It may not hold a zero byte.");
      return is_path(flag) ? path_from(folder, value.text) : std::string(trim(value.text));
    case Node::Kind::number:
      if (is_path(flag)) return refuse("A file's name needs quotes around it.");
      if (value.thousandths >= largest_toml_number * 1000) return refuse("Here, a number so large needs quotes.");
      return fmt::format("{}", static_cast<double>(value.thousandths) / 1000);
    default: return refuse("It takes text in quotes, or a number.");
  }
}

OrRefusal<void> apply_value(const Node& value, CLI::Option& flag, const std::filesystem::path& folder) {
  const bool is_list = value.kind == Node::Kind::list;
  if (is_list && flag.get_items_expected_max() <= 1) return refuse("It takes one value, not a list.");
  flag.clear();
  for (const Node& item : is_list ? std::span(value.children) : std::span(&value, 1)) {
    const auto argument = as_argument(item, flag, folder);
    if (!argument) return refuse(argument);
    flag.add_result(*argument);
  }
  try {
    if (flag.count() > 0) flag.run_callback();
  } catch (const CLI::ParseError& error) {
    std::string cause = error.what();
    boost::replace_first(cause, flag.get_name() + ": ", "");
    return refuse("{}", printable(cause));
  }
  return {};
}

// Those that say what to do with the file have no place in it.
std::vector<std::string> config_keys(CLI::App& command) {
  std::vector<std::string> keys;
  for (const auto* const flag : command.get_options()) {
    if (flag->get_configurable() && !flag->get_lnames().empty()) keys.push_back(flag->get_lnames().front());
  }
  return keys;
}

std::string why_unknown(const Node& entry, const std::string& key, const std::vector<std::string>& keys) {
  if (entry.kind == Node::Kind::table) {
    return fmt::format("This file has no sections, so take out {} and leave its keys.", quote(entry.key));
  }
  const bool lacks_max = std::ranges::count(keys, "max-" + key) > 0;
  const std::string advice = suggestion(lacks_max ? "max-" + key : key, keys);
  return fmt::format("Unknown key {}.{}", quote(entry.key),
                     advice.empty() ? fmt::format(" The keys are {}.", listing(keys, "and")) : advice);
}

}  // namespace

CLI::Validator count_from(std::int64_t least, std::int64_t most) {
  return number_within([](const std::string& text) { return read_count(text); }, least, most,
                       fmt::format("a whole number from {} to {}", least, most));
}

CLI::Validator bytes_from(std::int64_t least, std::int64_t most) {
  const auto shown = [](std::int64_t bytes) { return size_text(static_cast<std::size_t>(bytes)); };
  return number_within(read_size, least, most, fmt::format("a size from {} to {}", shown(least), shown(most)));
}

CLI::Validator seconds_up_to_a_day() {
  return number_within(read_seconds, 1, seconds_in_a_day, R"(a time from 1 second to 1 day, such as "30s" or "2 min")");
}

CLI::Validator place_among(std::vector<std::string> choices) {
  const auto check = [choices = std::move(choices)](std::string& text) -> std::string {
    const auto found = std::ranges::find(choices, fold(printable(text)));
    if (found == choices.end()) {
      return fmt::format("{} is not {}.{}", quote(text), listing(choices, "or"), suggestion(text, choices));
    }
    text = std::to_string(found - choices.begin());
    return "";
  };
  return {check, ""};
}

std::string size_text(std::size_t bytes) {
  if (bytes % (1U << 20) == 0) return fmt::format("{} MiB", bytes >> 20);
  return bytes % (1U << 10) == 0 ? fmt::format("{} KiB", bytes >> 10) : fmt::format("{} bytes", bytes);
}

void add_size(CLI::App& command, const std::string& flag, std::size_t& value, std::size_t least, std::size_t most,
              const std::string& help) {
  command.add_option(flag, value, help)
      ->transform(bytes_from(static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)))
      ->type_name("SIZE")
      ->default_str(size_text(value));
}

void add_seconds(CLI::App& command, const std::string& flag, std::chrono::seconds& value, const std::string& help) {
  command.add_option_function<int>(
             flag, [&value](int seconds) { value = std::chrono::seconds(seconds); }, help)
      ->transform(seconds_up_to_a_day())
      ->type_name("TIME")
      ->default_str(fmt::format("{}s", value.count()));
}

OrRefusal<void> apply_config(CLI::App& command, const std::string& path, const Configuring& configuring) {
  const auto text = read_file(path, longest_config_file);
  if (!text) return refuse(text);
  Document document(*text, path);
  const auto keys = config_keys(command);
  std::vector<std::string> given;
  // A fault that outlasts the flags is laid to the line after which it was first found; 0 is the flags' own.
  std::map<std::string, int> faults;
  if (const auto sound = configuring.check(); !sound) faults[sound.error().reason] = 0;
  for (const Node& entry : document.root().children) {
    std::string key = entry.folded_key;
    std::ranges::replace(key, '_', '-');
    if (key.starts_with("--")) key.erase(0, 2);
    if (std::ranges::count(keys, key) == 0) {
      document.mistake(entry.line, why_unknown(entry, key, keys));
    } else if (std::ranges::count(given, key) > 0) {
      document.mistake(entry.line, fmt::format("{} is given twice.", quote(entry.key)));
    } else if (const auto applied =
                   apply_value(entry, *command.get_option("--" + key), std::filesystem::path(path).parent_path());
               !applied) {
      document.mistake(entry.line, fmt::format("{}: {}", key, applied.error().reason));
    }
    given.push_back(std::move(key));
    if (const auto sound = configuring.check(); !sound) faults.try_emplace(sound.error().reason, entry.line);
  }
  configuring.parse_flags();
  if (const auto sound = configuring.check(); !sound && faults[sound.error().reason] > 0)
    document.mistake(faults[sound.error().reason], sound.error().reason);
  if (document.sound()) return {};
  // The reader's hint is for scenarios, whose numbers have no units.
  return refuse("{}", boost::replace_all_copy(document.mistakes(), "Write the number alone, with no unit.",
                                              "Anything but a plain number needs quotes around it."));
}

}  // namespace starshell
