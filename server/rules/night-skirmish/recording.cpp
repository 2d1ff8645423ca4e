#include "night/recording.hpp"

#include "common/text.hpp"
#include "night/turns.hpp"
#include "night/watch.hpp"

namespace starshell::night {
namespace {

class Recording {
 public:
  Recording(const Setup& setup, State& state, Referee& referee, SideId side)
      : setup_(setup), state_(state), referee_(referee), side_(side), watch_(setup, state, referee) {}

  void operator()(const RollDice& roll) {
    const Audience audience = roll.in_private ? Audience::only(side_) : Audience::everyone();
    const int result = roll.thrown(referee_.dice(), audience);
    referee_.tell_with_rolls(audience, News::combat, "{}: {}{}{}, {}.",
                             {name(side_), to_text(roll.dice), roll.in_private ? " in private" : "",
                              roll.label.empty() ? "" : " for " + roll.label,
                              roll.hitting_on ? count_of(result, "hit") : fmt::format("scoring {}", result)});
  }

  void operator()(const RecordWound& order) {
    const PieceId id = true_id(order.piece);
    state_[id].wound = order.wound;
    referee_.tell(shown_the_figure(id), News::combat, "{} is {}, as recorded by {}.",
                  {id, in_words(order.wound), name(side_)});
  }

  void operator()(const RecordDeaths& order) {
    const PieceId id = true_id(order.piece);
    Piece& piece = state_[id];
    // Otherwise the enemy's tally of kills would say that some marker is real.
    if (!piece.spotted) watch_.turn_over({{id, Audience::umpire_alone()}});
    const Audience onlookers = state_.contacts.shown(id);
    if (const auto killer = killer_of(piece); killer && onlookers.includes(viewer_of(*killer)))
      state_[*killer].kills += order.men;
    piece.men_lost += order.men;
    const int men = figure_of(setup_, piece).men;
    if (piece.men_lost < men) {
      referee_.tell(onlookers, News::combat, "{} loses {} and has {} left, as recorded by {}.",
                    {id, order.men, men - piece.men_lost, name(side_)});
      return;
    }
    referee_.tell(onlookers, News::combat, "{} is {}, as recorded by {}.",
                  {id, men > 1 ? "wiped out" : "killed", name(side_)});
    piece.wound = Wound::killed;
    watch_.take_off(id);
  }

  void operator()(const Reveal& order) { watch_.turn_over({{true_id(order.piece), Audience::umpire_alone()}}); }

  // A note is kept under the side's own id for the piece, so it cannot follow one that comes back under another.
  void operator()(const WriteNote& order) {
    const Known known = observe(setup_, state_, viewer_of(side_));
    auto& notes = state_[side_].notes;
    std::erase_if(notes, [&](const Note& note) {
      return note.piece == order.piece || !std::ranges::binary_search(known.pieces, note.piece, {}, &Shown::id);
    });
    if (!order.text.empty()) notes.push_back({order.piece, order.text});
    referee_.tell(Audience::only(side_), News::event,
                  order.text.empty() ? "{}: the note on {} is rubbed out.{}" : "{}: a private note on {}: {}",
                  {name(side_), name_of(piece_with(known.pieces, order.piece)), order.text});
  }

  void operator()(const ChangeBadges& order) {
    const PieceId id = true_id(order.piece);
    auto& place = state_[id].badges;
    if (!place) {
      place = static_cast<std::uint16_t>(state_.badges.size());
      state_.badges.emplace_back();
    }
    state_.badges[*place] = order.badges;
    referee_.tell(shown_the_figure(id), News::event, "{} is now marked {}, by {}.",
                  {id, order.badges.empty() ? "with no badge" : listing(order.badges, "and"), name(side_)});
  }

  void operator()(const GiveGo& order) {
    const std::string by = order.by_umpire ? "the umpire" : name(side_);
    if (order.side) {
      const bool taken = !order.by_umpire && *order.side == side_;
      referee_.tell(Audience::everyone(), News::event, "The go is {} by {}.",
                    {taken ? "taken" : "given to " + name(*order.side), by});
      begin_go(setup_, state_, referee_, *order.side);
    } else {
      referee_.tell(Audience::everyone(), News::event, "Turn {} is closed by {}.", {state_.progress.turn, by});
      close_free_turn(setup_, state_, referee_);
    }
  }

  void operator()(const Agree& order) {
    auto& proposal = state_.proposal;
    if (!proposal || proposal->winner != order.winner) proposal = Proposal{order.winner, {}};
    proposal->agreed.push_back(side_);
    const auto has_agreed = [&](SideId side) { return std::ranges::count(proposal->agreed, side) > 0; };
    if (std::ranges::all_of(state_.progress.playing, has_agreed)) {
      proposal.reset();
      referee_.finish(state_.progress,
                      {{order.winner}, fmt::format("Victory for {}, by agreement.", name(order.winner))});
      return;
    }
    referee_.tell(Audience::everyone(), News::notice,
                  "Victory for {} is proposed by {}. Every other side must answer \"agree {} wins\" to accept.",
                  {name(order.winner), name(side_), fold(setup_.setting.side(order.winner).id)});
  }

 private:
  const std::string& name(SideId side) const { return setup_.setting.side(side).name; }
  PieceId true_id(ContactId id) const { return state_.contacts[viewer_of(side_)].piece_with(id); }

  Audience shown_the_figure(PieceId id) const {
    return state_[id].spotted ? state_.contacts.shown(id) : Audience::only(state_[id].side);
  }

  // The side that says so, or else the last to attack it, or else the only other.
  std::optional<SideId> killer_of(const Piece& piece) const {
    if (piece.side != side_) return side_;
    if (piece.attacked_by) return piece.attacked_by;
    const auto& playing = state_.progress.playing;
    return playing.size() == 2 ? std::optional(playing[playing[0] == side_ ? 1 : 0]) : std::nullopt;
  }

  const Setup& setup_;
  State& state_;
  Referee& referee_;
  SideId side_;
  Watch watch_;
};

}  // namespace

void record(const Setup& setup, State& state, Referee& referee, SideId side, const Declaration& declaration) {
  std::visit(Recording(setup, state, referee, side), declaration);
}

}  // namespace starshell::night
