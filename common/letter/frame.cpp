// The marker lines around our own mails, and keeping anything else from passing for them.
#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "letter/lines.hpp"
#include "letter/token.hpp"
#include "letter/writing.hpp"

namespace starshell::letter {
namespace {

// Printable, with a semicolon for the colon of anything like a marker or a code line. Only letters and colons are
// compared, so that no spacing, wrapping or decoration can hide one from here and yet show it to the reader.
std::string defused(std::string_view text, bool html) {
  const std::string plain = with_lf(text);
  std::string safe;
  for (const auto line : lines_in(plain)) safe += printable(line) + '\n';
  if (!plain.empty() && !plain.ends_with('\n')) safe.pop_back();

  const std::string lower = lower_ascii(safe);
  std::string letters;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    if (html && (lower[i] == '<' || lower[i] == '&')) {
      i = std::min(lower.find(lower[i] == '<' ? '>' : ';', i), lower.size());
      continue;
    }
    if (lower[i] != ':' && (lower[i] < 'a' || lower[i] > 'z')) continue;
    letters += lower[i];
    places.push_back(i);
  }
  for (const std::string_view phrase : {"starshell:replyabove", "starshell:endofmessage", "starshellcode:"}) {
    for (auto at = letters.find(phrase); at != std::string::npos; at = letters.find(phrase, at + 1)) {
      safe[places[at + phrase.find(':')]] = ';';
    }
  }
  return safe;
}

std::string small_print(std::string_view line) {
  return fmt::format("<div style=\"margin:8px 0;color:#767676;font:12px sans-serif\">{}</div>\n", line);
}

}  // namespace

std::string framed_text(std::string_view text, std::string_view token) {
  std::string body = defused(text, false);
  body.erase(body.find_last_not_of(" \n") + 1);
  const std::string code = token.empty() ? "" : code_line(token) + '\n';
  return fmt::format("{}\n\n{}\n\n{}{}\n", opening_marker, body, code, closing_marker);
}

std::string framed_html(std::string_view body, std::string_view token) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n</head>\n<body>\n{}{}\n{}{}</body>\n"
      "</html>\n",
      small_print(opening_marker), defused(body, true), token.empty() ? "" : small_print(code_line(token)),
      small_print(closing_marker));
}

}  // namespace starshell::letter
