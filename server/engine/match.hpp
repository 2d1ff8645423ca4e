// A game as the host sees it: an immutable value with the rule set's types erased and no way to read the true state.
// Any thread may use one.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol.hpp"
#include "common/refusal.hpp"
#include "engine/invariant.hpp"
#include "engine/opponent.hpp"
#include "engine/viewer.hpp"

namespace starshell::v1 {
class View;
class Odds;
class Offers;
class Areas;
}  // namespace starshell::v1

namespace starshell {

class Match;

using Seed = std::array<std::uint8_t, 32>;

// One update for one viewer.
struct Told {
  Viewer viewer{};
  std::uint64_t sequence = 0;
  std::string response;  // a serialised wire::Response that holds the update and nothing else
};

// What an order would lead to. Nothing has happened until the host commits it and adopts `next`.
struct Step {
  std::shared_ptr<const Match> next;
  std::vector<Told> told;  // none for a viewer to whom nothing changed
  std::string dice;        // every face drawn, encoded for the record; empty if none was
};

// Where the game stands, as far as one viewer knows.
struct Standing {
  std::uint32_t go = 0;
  std::vector<SideId> awaited;
  bool over = false;
  std::vector<SideId> winners;  // none for a draw
};

// A game's earlier steps, as they were stored. They are numbered from 1, which is the game's beginning.
class Past {
 public:
  struct Recalled {
    std::string saved;  // what resumes the step's `next`
    std::vector<Told> told;
  };

  virtual ~Past() = default;
  virtual Recalled step(std::uint64_t number) const = 0;
};

// Thrown by Match::order for an order that goes back in time. Give it again with Match::order_with.
class PastNeeded : public std::exception {};

class Match {
 public:
  virtual ~Match() = default;

  // Reads and plays one typed order, chat, resignation and draws included. `go` is the go it was written for.
  // Throws BrokenInvariant if the state that it leads to is unsound.
  virtual OrRefusal<Step> order(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go) const = 0;

  // The same, for an order that may read the past, and so may be slow.
  virtual OrRefusal<Step> order_with(const Past& /*past*/, Viewer viewer, std::string_view text,
                                     std::optional<std::uint32_t> go) const {
    return order(viewer, text, go);
  }

  // A seat is taken for the first time: everyone is told, and the contribution counts from the next roll.
  virtual Step claim(Viewer viewer, std::string_view contribution) const = 0;

  // A notice from the host.
  virtual Step announce(Audience audience, std::string_view text) const = 0;

  virtual Standing standing(Viewer viewer) const = 0;
  virtual std::uint64_t sequence(Viewer viewer) const = 0;
  virtual std::string dice_commitment() const = 0;

  // These may be slow.
  virtual void view(Viewer viewer, wire::View& out) const = 0;
  virtual void offers(Viewer viewer, wire::Offers& out) const = 0;
  virtual OrRefusal<void> odds(Viewer viewer, std::string_view text, wire::Odds& out) const = 0;
  // The computer's next order, from what the viewer knows; none if it is not awaited.
  virtual std::optional<std::string> advise(Viewer viewer, std::uint64_t random_seed) const = 0;
  // The same at a chosen level; that one is the easy.
  virtual std::optional<std::string> advise_as(const Opponent& /*opponent*/, Viewer viewer,
                                               std::uint64_t random_seed) const {
    return advise(viewer, random_seed);
  }
  // The next order for a side whose time has run out; none if it is not awaited.
  virtual std::optional<std::string> idle_order(Viewer viewer) const = 0;
  // What a side can see, or what one of its pieces can see and reach.
  virtual void areas(Viewer viewer, std::optional<std::uint32_t> piece, wire::Areas& out) const = 0;

  // Everything that Scenario::resume needs, the dice seed included. For the store alone.
  virtual std::string save() const = 0;
  // What to append to the saved form of an earlier match of this game to make it this one's. If there is nothing, this
  // one must be saved whole.
  virtual std::string save_since(const Match& /*earlier*/) const { return {}; }
};

struct SideName {
  std::string id;
  std::string name;
};

// What a scenario says of itself.
struct Billing {
  std::string title;
  std::string rules;
  std::vector<SideName> sides;
  int revision = 1;         // of the rule set and engine: goes up when an old order would no longer play out the same
  std::string_view manual;  // the rule set's page, in Markdown
  std::string backdrop;     // a picture to lie under the whole board, or nothing
  std::string no_computer;  // why the computer cannot play it; empty if it can
};

// A game keeps all three, so that it outlives a change to any.
struct ScenarioFiles {
  std::string scenario;
  std::string tables;  // empty to use the tables that ship with the rule set
  std::string house_rules;
  std::string house_rules_name;  // for mistakes, and not kept
};

struct GameOptions {
  bool umpire = false;
  bool shuffle = false;
  bool silent = false;  // tell nobody anything, for simulation
};

// A scenario that has been read and found sound. Any number of games may share one.
class Scenario {
 public:
  virtual ~Scenario() = default;

  virtual const Billing& billing() const = 0;
  virtual const ScenarioFiles& files() const = 0;  // with the tables filled in

  virtual Step begin(GameOptions options, const Seed& seed) const = 0;
  // Throws BrokenInvariant if the bytes are not a sound game of this scenario.
  virtual std::shared_ptr<const Match> resume(std::string_view saved) const = 0;
};

// A file from a map-making program.
struct MapToImport {
  std::string_view file;
  std::string file_name;
  std::string scale;  // the length of a grid square, as typed; empty to have one chosen
  // Makes a picture fit in so many bytes. Without it, one that is too large is left out.
  std::function<OrRefusal<std::string>(std::string_view, std::size_t)> shrink;
};

struct ImportedMap {
  std::string scenario;
  std::vector<std::string> notes;  // what was chosen, changed or left out
};

// The rule sets and scenarios that a server has. The host is given one, and so names none of them.
class Library {
 public:
  virtual ~Library() = default;

  // A refusal has a line for each mistake, "FILE:LINE: cause".
  virtual OrRefusal<std::shared_ptr<const Scenario>> load(ScenarioFiles files, std::string_view file_name) const = 0;

  // The scenario is sound.
  virtual OrRefusal<ImportedMap> import_map(const MapToImport& /*map*/) const {
    return refuse("None of this server's rule sets can be played on an imported map.");
  }

  virtual std::vector<std::string> shipped_names() const = 0;
  // The text of a shipped scenario. Forgives case, spaces for hyphens and a ".toml" ending.
  virtual OrRefusal<std::string> shipped(std::string_view name) const = 0;
};

}  // namespace starshell
