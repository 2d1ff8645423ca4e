// Text as people type it: comparing it forgivingly, and showing it safely.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace starshell {

bool is_utf8(std::string_view text);

// The form in which names are compared: lower case, no accents, plain quotes and dashes, single spaces, trimmed.
std::string fold(std::string_view text);

// The text with nothing in it that a terminal would obey: control characters, line breaks and odd spaces become
// spaces, invisible direction marks are dropped, and bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);

// The number of terminal columns that printable text takes.
int display_width(std::string_view text);

std::string_view trim(std::string_view text);

// The runs of text between any of the separators; none is empty.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " ");

// A user's words in quotes, printable and cut to a sensible length, for a message.
std::string quote(std::string_view text);

// "a", "a or b", "a, b or c".
std::string listing(std::span<const std::string> items, std::string_view last_joiner);

template <class Things>
std::vector<std::string> names_of(const Things& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.emplace_back(thing.name);
  return names;
}

// "1 turn", "2 turns".
std::string count_of(int count, std::string_view noun);

std::string capitalised(std::string text);

// The choice that a mistyped word most likely meant, if any is close.
std::optional<std::string> closest(std::string_view typed, std::span<const std::string> choices);

// ` Did you mean "move"?`, or nothing.
std::string suggestion(std::string_view typed, std::span<const std::string> choices);

// A whole number written in digits and nothing else.
std::optional<int> read_whole_number(std::string_view text);

}  // namespace starshell
