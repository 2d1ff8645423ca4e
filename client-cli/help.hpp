// Help with typing: what the orders are, and what may come next on a line. All of it is made from the view's verbs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/line.hpp"
#include "common/view_words.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::cli {

// The commands that `play` answers by itself.
const std::vector<Verb>& local_verbs();

// The verb that a line begins with, in any of its spellings; null if none.
const Verb* verb_of(const std::vector<Verb>& verbs, std::string_view line);

Page help_page(const wire::View& view, const wire::Offers& offers);
OrRefusal<Page> help_on(const wire::View& view, const wire::Offers& offers, std::string_view word);
Page how_to_start(const wire::View& view);

struct Completion {
  std::size_t from = 0;  // where in the line the unfinished words begin
  std::vector<std::string> choices;

  // What to put in their place: the only choice and a space, or as much as all the choices share.
  std::string shared() const;
};

Completion complete(const wire::View& view, std::string_view line);

}  // namespace starshell::cli
