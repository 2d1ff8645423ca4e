// What a reply asks for: orders for the game, and words that are for the mailbox itself.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/wire.hpp"
#include "store/outbox.hpp"

namespace starshell::mail {

struct Wishes {
  // How much of the game the orders need to be as the sender last saw it.
  enum class Need {
    nothing,  // they are all talk
    news,     // some answer or change things, but wait for no turn
    turn,
  };

  std::string sheet;  // the orders, a line each
  Need need = Need::nothing;
  std::vector<std::string> forecasts;  // orders whose odds are asked
  std::optional<Wants> wants;
  bool help = false;
  bool report = false;
  bool link = false;
  bool no = false;  // if it answers an invitation
  std::vector<std::string> set_aside;

  bool empty() const { return sheet.empty() && forecasts.empty() && !wants && !help && !report && !link; }
};

// `text` is a mail's, and the view gives the game's verbs.
Wishes read_wishes(std::string_view text, const wire::View& view);

Wishes::Need need_of(std::string_view order);

}  // namespace starshell::mail
