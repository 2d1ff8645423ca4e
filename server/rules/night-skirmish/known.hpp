// What one viewer knows of a night game.
#pragma once

#include <span>

#include "engine/known.hpp"
#include "night/table.hpp"

namespace starshell::night {

enum class Wound : std::uint8_t { none, light, heavy, killed };

std::string_view in_words(Wound wound);  // "lightly wounded"

// What only a piece's own side knows of it.
struct Secrets {
  const Skills* skills = nullptr;  // none for a false marker
  const std::string* section = nullptr;
  bool loaded = false;
  int reloading = 0;  // turns spent on it so far
  bool evading = false;
  bool hiding = false;  // evading, and until it moves
  bool in_command = true;
  bool fixed_place = false;     // by the scenario, during deployment
  bool fixed_contents = false;  // likewise
  bool phantom = false;

  bool operator==(const Secrets&) const = default;
};

using Badges = std::vector<std::string>;

// They lie in the state.
struct BadgesShown : std::span<const std::string> {
  bool operator==(const BadgesShown& other) const { return std::ranges::equal(*this, other); }
};

struct Details {
  SideId side{};
  int number = 0;            // or, for an enemy in a blind game,
  std::uint32_t letter = 0;  // this viewer's letter
  bool spotted = false;
  const Likeness* figure = nullptr;  // if it is known to be one
  Wound wound = Wound::none;
  bool leads = false;
  std::optional<Secrets> secrets;
  int men = 0;            // left in a unit; 0 for a lone man, and on a mark
  BadgesShown badges;     // that players have given it
  std::string_view note;  // the viewer's own; it lies in the state

  bool operator==(const Details&) const = default;
};

using Shown = Seen<Details>;

struct KnownScene {
  Scene scene;
  std::optional<SideId> zone;  // the viewer's own, while it deploys

  bool operator==(const KnownScene&) const = default;
};

struct Tally {
  struct Own {
    int figures = 0;
    int lost = 0;
    int carcass = 0;
    bool carcass_fired = false;
    bool all_acted = false;

    bool operator==(const Own&) const = default;
  };
  SideId side{};
  int kills = 0;
  std::optional<Own> own;

  bool operator==(const Tally&) const = default;
};

// The first and last turns with which a game may end. Both are 0 where its length is fixed.
struct TurnSpan {
  int earliest = 0;
  int latest = 0;

  bool operator==(const TurnSpan&) const = default;
};
BOOST_DESCRIBE_STRUCT(TurnSpan, (), (earliest, latest))

// A result that not every side has yet agreed to.
struct Proposal {
  SideId winner{};
  std::vector<SideId> agreed;  // the proposer first

  bool operator==(const Proposal&) const = default;
};
BOOST_DESCRIBE_STRUCT(Proposal, (), (winner, agreed))

// What a side has made of things that it saw, in a game with markers. Only the computer player uses it.
struct Clues {
  int false_markers_found = 0;
  std::vector<int> thought_real;  // the numbers of enemy markers
  std::vector<int> proved_false;

  bool operator==(const Clues&) const = default;
};
BOOST_DESCRIBE_STRUCT(Clues, (), (false_markers_found, thought_real, proved_false))

struct Situation {
  Night night = Night::half_moon;
  std::vector<Tally> tallies;
  TurnSpan may_end;
  std::optional<Proposal> proposal;
  Clues clues;
  // For the umpire alone.
  int last_turn = 0;
  std::optional<int> next_event;  // its turn

  bool operator==(const Situation&) const = default;
};

using Known = Knowledge<Details, KnownScene, Situation>;

std::string label_of(const Details& piece);  // "7", "C"
std::string name_of(const Details& piece);   // "Odo (7)", "marker 21", "false marker 3"
inline std::string label_of(const Shown& piece) { return label_of(piece.details); }
inline std::string name_of(const Shown& piece) { return name_of(piece.details); }

// One side's view of the table, with its pieces sorted into friends and enemies. It refers to what it is made from.
class Outlook : public Table {
 public:
  Outlook(const Setting& setting, const Known& known);

  SideId side() const { return side_of(known_.viewer); }
  const Known& known() const { return known_; }
  const Progress& progress() const { return known_.progress; }
  const Tally::Own& tally() const;
  // The turns that are sure to follow this one. `progress().turns` is 0 where the last turn is a secret.
  int turns_left() const {
    return std::max(std::max(progress().turns, known_.situation.may_end.earliest) - progress().turn, 0);
  }

  const std::vector<const Shown*>& friends() const { return friends_; }  // in order of number
  const std::vector<const Shown*>& enemies() const;                      // shown now; not marks
  const std::vector<const Shown*>& spotted_enemies() const { return spotted_enemies_; }
  const Shown& piece(ContactId id) const { return piece_with(known_.pieces, id); }

  // Odds may be asked between turns, when every piece will be fresh.
  bool may_act(const Shown& piece) const { return piece.ready || !progress().awaits(known_.viewer); }

  // A spotted enemy that keeps this place from being out of sight.
  const Shown* watcher_of(Point point) const;
  const Shown* enemy_touching(Point point) const;

 private:
  const Known& known_;
  std::vector<const Shown*> friends_;
  mutable std::optional<std::vector<const Shown*>> enemies_;  // most orders never ask
  std::vector<const Shown*> spotted_enemies_;
};

}  // namespace starshell::night
