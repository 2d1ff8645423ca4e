#include "letter/lines.hpp"

#include <algorithm>
#include <set>

#include "common/text.hpp"

namespace starshell::letter {

std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::string with_lf(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

std::string lower_ascii(std::string_view text) {
  std::string lower;
  for (const char c : text) lower += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string tidied(std::string_view line) {
  const std::string shown = printable(line);
  std::string tidy;
  for (const auto word : split(shown)) tidy.append(tidy.empty() ? "" : " ").append(word);
  return tidy;
}

bool is_quoted(std::string_view tidy_line) { return tidy_line.starts_with('>') || tidy_line.starts_with('|'); }

std::string_view without_quote_marks(std::string_view tidy_line) {
  return tidy_line.substr(std::min(tidy_line.find_first_not_of(">| "), tidy_line.size()));
}

std::string unflowed(std::string_view text, bool delete_spaces) {
  std::string joined;
  bool flowing = false;
  std::size_t last_depth = 0;
  for (auto line : lines_in(text)) {
    const auto depth = std::min(line.find_first_not_of('>'), line.size());
    line.remove_prefix(depth);
    if (line.starts_with(' ')) line.remove_prefix(1);
    const bool signature = line == "-- ";
    if (flowing && (depth != last_depth || signature)) {
      joined += '\n';
      flowing = false;
    }
    if (!flowing && depth > 0) joined += std::string(depth, '>') + ' ';
    flowing = line.ends_with(' ') && !signature;
    if (flowing && delete_spaces) line.remove_suffix(1);
    joined.append(line).append(flowing ? "" : "\n");
    last_depth = depth;
  }
  return joined;
}

std::string rejoined(std::string_view plain, std::string_view from_html) {
  constexpr std::size_t most_pieces = 40;
  std::set<std::string> whole;
  for (const auto line : lines_in(from_html)) whole.insert(tidied(line));
  const auto begins_one = [&](const std::string& start) {
    const auto next = whole.lower_bound(start);
    return next != whole.end() && next->starts_with(start);
  };

  const auto lines = lines_in(plain);
  std::string joined;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::string line = tidied(lines[i]);
    std::size_t last = i;
    while (!whole.contains(line) && last + 1 < std::min(lines.size(), i + most_pieces) && begins_one(line + ' ')) {
      line += ' ' + tidied(lines[++last]);
    }
    if (last > i && whole.contains(line)) {
      joined += line;
      i = last;
    } else {
      joined += lines[i];
    }
    joined += '\n';
  }
  return joined;
}

}  // namespace starshell::letter
