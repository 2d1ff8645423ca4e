// What a view says of its seat, sides and turn, in the words that the terminal, the picture and the mail share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/wire.hpp"

namespace starshell {

bool is_own(const wire::View& view, std::uint32_t side);
bool is_awaited(const wire::View& view);
bool is_umpire(const wire::View& view);
// It is the seat's turn, or the game is waiting for its ruling.
bool is_wanted(const wire::View& view);
std::string side_name(const wire::View& view, std::uint32_t side);

// "30,40" or "C4".
std::string place_name(const wire::Board& board, Point point);
// "deployment", "turn 3 of 12", "turn 3 of 12, paused", "over".
std::string turn_text(const wire::Status& status);
// "your turn", "waiting for Picket", or the result.
std::string standing_text(const wire::View& view);
// The name and value of each condition, and of each figure kept for a side. `own` goes before the seat's own.
std::vector<std::pair<std::string, std::string>> conditions_of(const wire::View& view, const std::string& own = "");
// The rule set's word for a feature, or failing that ours.
std::string kind_of(const wire::Feature& feature);

struct KnownForce {
  std::uint32_t side = 0;
  std::vector<const wire::Piece*> pieces;
};

// One's own side first. Labels are sorted as numbers are, and pieces that have dropped from sight come last.
std::vector<KnownForce> forces_of(const wire::View& view);
bool may_act(const wire::View& view, const wire::Piece& piece);
// A marker of which there is nothing to say but its label and place.
bool is_anonymous(const wire::Piece& piece);

// Whether a later one of the updates has taken back what each of them told.
std::vector<bool> undone_among(std::span<const wire::Update> updates);
// Talk and notices outlast a rewind.
bool can_be_undone(const wire::Report& report);

// A verb's patterns, with one spelling of each keyword.
std::vector<std::string> usages_of(const Verb& verb);

}  // namespace starshell
