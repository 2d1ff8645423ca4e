#include "engine/ruling.hpp"

#include "common/text.hpp"

namespace starshell {

OrRefusal<bool> read_yes_or_no(const Ruling& ruling) {
  const auto word = read_one_of(ruling.value, {"no", "yes", "false", "true", "off", "on"}, "");
  if (!word) return refuse("{} may be yes or no.", quote(ruling.what));
  return *word % 2 == 1;
}

OrRefusal<std::size_t> read_one_of(std::string_view text, std::initializer_list<std::string_view> words,
                                   std::string_view what) {
  const auto plain = [](std::string_view typed) {
    std::string folded = fold(typed);
    std::ranges::replace_if(folded, [](char c) { return c == '-' || c == '_'; }, ' ');
    return folded;
  };
  const auto* const found = std::ranges::find(words, plain(text), plain);
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  const std::vector<std::string> choices(words.begin(), words.end());
  return refuse("{} may be {}.{}", what, listing(choices, "or"), suggestion(text, choices));
}

}  // namespace starshell
