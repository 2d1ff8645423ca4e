#include "common/choosing.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t most_listed = 30;

std::string_view without_prefix(std::string_view words) {
  for (const std::string_view prefix : {"the ", "false ", "markers ", "marker ", "#"}) {
    if (words.starts_with(prefix)) words.remove_prefix(prefix.size());
  }
  return words;
}

std::string as_listed(const Choice& choice) {
  if (choice.label.empty() || choice.name.empty()) return choice.label + std::string(choice.name);
  return fmt::format("{} ({})", choice.name, choice.label);
}

// The choices that folded words fit best: a label, then a whole name, then whole words of a name.
std::vector<std::size_t> matches(std::string_view words, std::span<const Choice> choices) {
  if (words.size() > 2 && words.starts_with('"') && words.ends_with('"')) words = words.substr(1, words.size() - 2);
  const std::string_view bare = without_prefix(words);
  std::vector<std::size_t> found;
  const auto collect = [&](auto fits) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (fits(choices[i])) found.push_back(i);
    }
    return !found.empty();
  };
  if (bare.empty()) return found;
  const auto same_letter = [](char label, char typed) {
    return (label >= 'A' && label <= 'Z' ? label - 'A' + 'a' : label) == typed;
  };
  if (collect([&](const Choice& choice) { return std::ranges::equal(choice.label, bare, same_letter); })) return found;
  if (collect([&](const Choice& choice) { return fold(choice.name) == words || fold(as_listed(choice)) == words; }))
    return found;
  if (collect([&](const Choice& choice) { return without_prefix(fold(choice.name)) == bare; })) return found;
  // A bare number is a label: it must not find "Rifleman 2".
  if (read_whole_number(bare)) return found;
  const std::string padded = fmt::format(" {} ", bare);
  if (collect([&](const Choice& choice) { return (" " + fold(choice.name) + " ").find(padded) != std::string::npos; }))
    return found;
  const auto spaced = [](std::string name) {
    std::ranges::replace(name, '-', ' ');
    return name;
  };
  collect([&](const Choice& choice) { return spaced(fold(choice.name)) == spaced(std::string(bare)); });
  return found;
}

std::string listed(std::span<const Choice> choices, std::span<const std::size_t> which) {
  std::vector<std::string> items;
  for (const auto i : which.first(std::min(which.size(), most_listed))) items.push_back(as_listed(choices[i]));
  if (which.size() > most_listed) items.push_back(fmt::format("{} more", which.size() - most_listed));
  return listing(items, "or");
}

tl::unexpected<Refusal> no_such(std::string_view words, std::span<const Choice> choices, std::string_view what) {
  if (choices.empty()) return refuse("There is no {}.", what);
  std::vector<std::string> names;
  std::vector<std::size_t> all;
  for (const auto& choice : choices) {
    all.push_back(all.size());
    if (!choice.name.empty()) names.emplace_back(choice.name);
  }
  const std::string advice = suggestion(words, names);
  if (!advice.empty()) return refuse("There is no such {}.{}", what, advice);
  return refuse("There is no such {}. It may be {}.", what, listed(choices, all));
}

// "1 - 6 and 9" becomes "1-6,9".
std::string tidied(std::string words) {
  for (const auto& [loose, tight] : {std::pair{" and ", ","}, {" & ", ","}, {" -", "-"}, {"- ", "-"}}) {
    for (auto at = words.find(loose); at != std::string::npos; at = words.find(loose, at)) {
      words.replace(at, std::string_view(loose).size(), tight);
    }
  }
  return words;
}

void add(std::vector<Chosen>& chosen, std::size_t index, bool named) {
  auto found = std::ranges::find(chosen, index, &Chosen::index);
  if (found == chosen.end()) found = chosen.insert(found, {index});
  found->named = found->named || named;
}

// False if the words are not a range.
bool add_range(std::string_view words, std::span<const Choice> choices, std::vector<Chosen>& chosen) {
  const auto ends = split(words, "-");
  if (ends.size() != 2) return false;
  const auto first = read_whole_number(ends[0]);
  const auto last = read_whole_number(ends[1]);
  if (!first || !last) return false;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const auto number = read_whole_number(choices[i].label);
    if (number && *number >= std::min(*first, *last) && *number <= std::max(*first, *last)) add(chosen, i, false);
  }
  return true;
}

}  // namespace

OrRefusal<std::size_t> choose(std::string_view words, std::span<const Choice> choices, std::string_view what) {
  const auto found = matches(fold(words), choices);
  if (found.size() == 1) return found.front();
  if (found.empty()) return no_such(words, choices, what);
  return refuse("That could be {}. Say which.", listed(choices, found));
}

OrRefusal<std::vector<Chosen>> choose_in_order(std::string_view words, std::span<const Choice> choices,
                                               std::string_view what) {
  const std::string folded = fold(words);
  std::vector<Chosen> chosen;
  if (folded == "all") {
    for (std::size_t i = 0; i < choices.size(); ++i) add(chosen, i, false);
  } else if (const auto whole = matches(folded, choices); whole.size() == 1) {
    add(chosen, whole.front(), true);
  } else {
    const std::string list = tidied(folded);
    for (const auto loose_item : split(list, ",;")) {
      const auto item = trim(loose_item);
      const bool one_thing = !matches(item, choices).empty();
      for (const auto part : one_thing ? std::vector{item} : split(without_prefix(item))) {
        if (!one_thing && add_range(part, choices, chosen)) continue;
        const auto one = choose(part, choices, what);
        if (!one) return refuse(one);
        add(chosen, *one, true);
      }
    }
  }
  if (chosen.empty()) return no_such(words, choices, what);
  return chosen;
}

OrRefusal<std::vector<Chosen>> choose_several(std::string_view words, std::span<const Choice> choices,
                                              std::string_view what) {
  auto chosen = choose_in_order(words, choices, what);
  if (chosen) std::ranges::sort(*chosen, {}, &Chosen::index);
  return chosen;
}

}  // namespace starshell
