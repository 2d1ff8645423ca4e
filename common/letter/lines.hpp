// A mail's text as lines, and the quote marks in front of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace starshell::letter {

// Blank ones too. The text's line ends are LF, and the last line need not have one.
std::vector<std::string_view> lines_in(std::string_view text);

// With LF for CRLF and for a lone CR.
std::string with_lf(std::string_view text);

std::string lower_ascii(std::string_view text);

// Printable, trimmed, and with single spaces.
std::string tidied(std::string_view line);

bool is_quoted(std::string_view tidy_line);
std::string_view without_quote_marks(std::string_view tidy_line);

// Joins the lines that RFC 3676's format=flowed has broken.
std::string unflowed(std::string_view text, bool delete_spaces);

// Joins the lines of a plain part that are one line in the HTML part's text. Gmail and Outlook wrap the plain part
// without saying where.
std::string rejoined(std::string_view plain, std::string_view from_html);

}  // namespace starshell::letter
