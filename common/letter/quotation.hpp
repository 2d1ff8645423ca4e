// Tells the lines that a reply's sender wrote from those that the mail program quoted.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace starshell::letter {

struct ReplyLine {
  // A doubtful line may be either, so it is never played and never dropped in silence.
  enum class Author { sender, quoted, doubtful };
  std::string text;  // tidied
  std::string folded;
  Author author = Author::sender;
};

// `is_order` takes a folded line. An order is never taken for a part of "On Monday, Ann wrote:".
std::vector<ReplyLine> attributed_lines(std::string_view text, const std::function<bool(std::string_view)>& is_order);

// Whether a mail program that wraps lines could have broken one between these two.
bool could_be_wrapped(std::string_view line, std::string_view next);

}  // namespace starshell::letter
