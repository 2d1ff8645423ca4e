#include "common/duration.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "common/text.hpp"

namespace starshell {
namespace {

struct TimeUnit {
  std::int64_t seconds;
  std::string_view spellings;  // the one that is shown comes first
};

constexpr std::array<TimeUnit, 5> time_units{{{604'800, "week weeks w wk wks"},
                                              {86'400, "day days d"},
                                              {3'600, "hour hours h hr hrs"},
                                              {60, "minute minutes m min mins"},
                                              {1, "second seconds s sec secs"}}};

// The run of these characters at the front of the text. The spaces after it are taken too.
std::string_view take_run(std::string_view& text, std::string_view characters) {
  const auto run = text.substr(0, text.find_first_not_of(characters));
  text = trim(text.substr(run.size()));
  return run;
}

// Three figures after a comma or a point could be a thousand, so two is the most.
std::optional<std::int64_t> hundredths_in(std::string_view number) {
  const auto point = std::min(number.find_first_of(".,"), number.size());
  std::string decimals(number.substr(std::min(point + 1, number.size())));
  if (number.empty() || decimals.size() > 2) return std::nullopt;
  decimals.resize(2, '0');
  const auto whole = point == 0 ? 0 : read_whole_number(number.substr(0, point));
  const auto part = read_whole_number(decimals);
  if (!whole || !part) return std::nullopt;
  return std::int64_t{*whole} * 100 + *part;
}

}  // namespace

OrRefusal<void> check_turn_time(std::int64_t seconds) {
  if (seconds >= shortest_turn_seconds && seconds <= longest_turn_seconds) return {};
  return refuse("The time for a turn may be from {} to {}.", duration_text(shortest_turn_seconds),
                duration_text(longest_turn_seconds));
}

std::optional<std::int64_t> read_duration(std::string_view text) {
  std::string plain = fold(text);
  if (plain.starts_with("a ") || plain.starts_with("an ")) plain.replace(0, plain.find(' '), "1");
  std::int64_t seconds = 0;
  std::string_view rest = plain;
  do {
    const auto hundredths = hundredths_in(take_run(rest, "0123456789.,"));
    const auto word = take_run(rest, "abcdefghijklmnopqrstuvwxyz");
    const auto* const unit = std::ranges::find_if(
        time_units, [&](const TimeUnit& one) { return std::ranges::count(split(one.spellings), word) > 0; });
    if (!hundredths || unit == time_units.end()) return std::nullopt;
    seconds = std::min(seconds + *hundredths * unit->seconds / 100, longest_turn_seconds + 1);
    take_run(rest, ",.");
    if (rest.starts_with("and ")) rest.remove_prefix(4);
  } while (!rest.empty());
  return seconds;
}

OrRefusal<std::int64_t> read_turn_time(std::string_view text) {
  const auto seconds = read_duration(text);
  if (!seconds) {
    return refuse(R"(Cannot read {} as a time. Give a number and its unit, as in "2d", "36h" or "90 minutes".)",
                  quote(text));
  }
  return check_turn_time(*seconds).map([&] { return *seconds; });
}

std::string duration_text(std::int64_t seconds) {
  const auto units = std::span(time_units).subspan(1);
  const auto count = [](std::int64_t amount, const TimeUnit& unit) {
    return count_of(static_cast<int>(amount / unit.seconds), split(unit.spellings).front());
  };
  for (std::size_t i = 0; i + 1 < units.size(); ++i) {
    if (seconds < units[i].seconds) continue;
    const std::int64_t rest = seconds % units[i].seconds;
    return count(seconds, units[i]) + (rest < units[i + 1].seconds ? "" : ' ' + count(rest, units[i + 1]));
  }
  return count(seconds, units.back());
}

}  // namespace starshell
