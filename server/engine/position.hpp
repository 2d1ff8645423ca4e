// One state of one rule set, with what each viewer knows of it, behind an interface that does not name its types.
// rule_set.hpp implements this for every rule set; game.cpp builds a Match on it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/grammar.hpp"
#include "engine/known.hpp"
#include "engine/match.hpp"
#include "engine/ruling.hpp"

namespace starshell::v1 {
class Update;
class Status;
}  // namespace starshell::v1

namespace starshell {

class Decoder;
class Encoder;
class Random;
class Referee;

class Position {
 public:
  using Pointer = std::shared_ptr<const Position>;

  virtual ~Position() = default;

  virtual const Progress& progress() const = 0;

  // Plays the first reading that is legal; the refusal is that of the first.
  virtual OrRefusal<Pointer> play(SideId side, std::span<const Phrase> readings, Referee& referee) const = 0;
  virtual Pointer without(SideId resigning, Referee& referee) const = 0;
  virtual Pointer ended(Result result, Referee& referee) const = 0;
  virtual OrRefusal<Pointer> ruled(const Ruling& ruling, Referee& referee) const = 0;
  virtual PieceId true_id(ContactId as_the_umpire_sees_it) const = 0;

  // Whether the order is legal, and sure to roll no die and to meet nothing that the side does not know of.
  virtual bool harmless(SideId side, std::span<const Phrase> readings) const = 0;
  virtual OrRefusal<Forecast> foresee(SideId side, std::span<const Phrase> readings) const = 0;
  virtual std::vector<Offer> on_offer(SideId side) const = 0;
  virtual std::string advice(SideId side, Random& random, const Opponent& opponent) const = 0;
  virtual std::string order_when_idle(SideId side) const = 0;
  // As the view's features. There are none for a piece that is not the side's own.
  virtual void show_areas(SideId side, std::optional<ContactId> piece, wire::View& out) const = 0;

  // The board, pieces and features.
  virtual void show(Viewer viewer, wire::View& out) const = 0;
  // The pieces and features that differ. True if the status may differ too.
  virtual bool show_changes(const Position& before, Viewer viewer, wire::Update& out) const = 0;
  // The rule set's part of the status.
  virtual void show_status(Viewer viewer, wire::Status& out) const = 0;

  virtual void save(Encoder& out) const = 0;
  virtual void save_since(const Position& earlier, Encoder& out) const = 0;
};

// A rule set with one scenario's setup.
class Opening {
 public:
  virtual ~Opening() = default;

  virtual std::vector<Verb> verbs() const = 0;
  virtual std::vector<std::string> purposes() const = 0;  // of its rolls
  virtual std::string why_no_computer() const = 0;        // empty if it can play
  virtual Position::Pointer start(const GameOptions& options, std::span<const Viewer> viewers,
                                  Referee& referee) const = 0;
  // Reads a position, and then one patch to it each time that `more` says so.
  virtual Position::Pointer restore(Decoder& in, const std::function<bool()>& more) const = 0;
};

// What the engine itself needs to know of a scenario.
struct Programme {
  ScenarioFiles files;
  Billing billing;
  std::vector<std::string> briefings;  // by side; each is for that side alone
};

std::shared_ptr<const Scenario> make_scenario(Programme programme, std::shared_ptr<const Opening> opening);

// Plays an order with faces that are already known, for replay and tests. The match must be one of make_scenario's.
// Throws BrokenInvariant unless the order uses exactly those faces.
OrRefusal<Step> replay(const Match& match, Viewer viewer, std::string_view text, std::span<const int> faces,
                       const Past* past = nullptr);

}  // namespace starshell
