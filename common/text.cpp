#include "common/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <numeric>

namespace starshell {
namespace {

constexpr std::int32_t replacement_character = 0xFFFD;

// Takes one character off the front of the text; -1 for a byte that is not UTF-8.
std::int32_t take_character(std::string_view& text) {
  std::int32_t character = -1;
  const auto size = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &character);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? character : -1;
}

void append(std::string& text, std::int32_t character) {
  std::array<std::uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

bool is_blank(std::int32_t character) {
  const auto category = utf8proc_category(character);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

// The joiners are format characters too, but emoji and several scripts are spelt with them.
bool is_invisible(std::int32_t character) {
  return utf8proc_category(character) == UTF8PROC_CATEGORY_CF && character != 0x200C && character != 0x200D;
}

// What a plain keyboard types for the characters that Unicode does not decompose.
std::string_view keyboard_form(std::int32_t character) {
  switch (character) {
    case U'ø': return "o";
    case U'ł': return "l";
    case U'đ': return "d";
    case U'ı': return "i";
    case U'æ': return "ae";
    case U'œ': return "oe";
    case U'‘':
    case U'’': return "'";
    case U'“':
    case U'”':
    case U'„': return "\"";
    case U'‐':
    case U'–':
    case U'—':
    case U'−': return "-";
    default: return {};
  }
}

std::string without_case_or_accents(std::string_view text) {
  constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE |
                                                          UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  std::string plain;
  while (!text.empty()) {
    std::array<std::int32_t, 32> parts{};  // the longest decomposition has 18
    int boundary = 0;
    const auto count = utf8proc_decompose_char(take_character(text), parts.data(), parts.size(), options, &boundary);
    for (const auto part : std::span(parts).first(static_cast<std::size_t>(std::clamp<long>(count, 0, 32)))) {
      if (const auto typed = keyboard_form(part); !typed.empty()) {
        plain += typed;
      } else {
        append(plain, part);
      }
    }
  }
  return plain;
}

// Edits of one letter, a swap of two neighbours counting as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before_last(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) < 0) return false;
  }
  return true;
}

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string shown;
  while (!text.empty()) {
    const auto character = take_character(text);
    if (character < 0) {
      append(shown, replacement_character);
    } else if (is_blank(character)) {
      shown += ' ';
    } else if (!is_invisible(character)) {
      append(shown, character);
    }
  }
  return shown;
}

std::string fold(std::string_view text) {
  std::string unaccented;
  if (!is_plain_ascii(text)) text = unaccented = without_case_or_accents(printable(text));
  std::string folded(trim(text));
  std::size_t size = 0;
  for (const char c : std::string_view(folded)) {
    if (c == ' ' && folded[size - 1] == ' ') continue;
    folded[size++] = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  folded.resize(size);
  return folded;
}

int display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    const auto character = take_character(text);
    width += character < 0 ? 1 : utf8proc_charwidth(character);
  }
  return width;
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text.empty() ? std::string_view{} : text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  constexpr std::size_t usual_parts = 8;
  const auto parts_words = [&](char c) { return std::ranges::find(separators, c) != separators.end(); };
  for (auto start = std::ranges::find_if_not(text, parts_words); start != text.end();) {
    const auto end = std::find_if(start, text.end(), parts_words);
    if (parts.empty()) parts.reserve(usual_parts);
    parts.emplace_back(start, end);
    start = std::find_if_not(end, text.end(), parts_words);
  }
  return parts;
}

std::string quote(std::string_view text) {
  constexpr int most_characters = 60;
  std::string_view rest = text;
  for (int i = 0; i < most_characters && !rest.empty(); ++i) take_character(rest);
  return fmt::format("\"{}{}\"", printable(text.substr(0, text.size() - rest.size())), rest.empty() ? "" : "...");
}

std::string listing(std::span<const std::string> items, std::string_view last_joiner) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", last_joiner) : ", ";
    text += items[i];
  }
  return text;
}

std::string count_of(int count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::optional<std::string> closest(std::string_view typed, std::span<const std::string> choices) {
  const std::string word = fold(typed);
  const std::size_t tolerance = word.size() < 3 ? 0 : word.size() < 6 ? 1 : 2;
  std::optional<std::string> best;
  std::size_t best_distance = tolerance + 1;
  for (const auto& choice : choices) {
    const std::string whole = fold(choice);
    auto forms = split(whole);
    forms.emplace_back(whole);
    for (const auto form : forms) {
      if (word.size() > form.size() + tolerance) continue;
      const bool begins = word.size() >= 3 && form.starts_with(word);
      const auto distance = std::min(edit_distance(word, form), begins ? tolerance : tolerance + 1);
      if (distance < best_distance) {
        best = choice;
        best_distance = distance;
      }
    }
  }
  return best;
}

std::string suggestion(std::string_view typed, std::span<const std::string> choices) {
  const auto meant = closest(typed, choices);
  return meant ? fmt::format(" Did you mean {}?", quote(*meant)) : "";
}

std::optional<int> read_whole_number(std::string_view text) {
  if (text.empty() || text.front() == '-') return std::nullopt;
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace starshell
