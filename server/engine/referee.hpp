// What the rules have to hand while they resolve one order: dice, reports, and the walk that every move takes.
#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/contacts.hpp"
#include "engine/dice.hpp"
#include "engine/faces.hpp"
#include "engine/touched.hpp"

namespace starshell {

// The values are those of the wire's Report.Kind.
enum class News { event, move, sighting, combat, turn, result, chat, notice };

// One report as one viewer gets it.
struct Report {
  News kind = News::event;
  std::string text;
  std::vector<Roll> rolls;
  std::optional<Track> track;
  std::vector<ContactId> pieces;  // those that it names
};

using Reports = std::array<std::vector<Report>, max_viewers>;

// Fills one "{}" of a report. A piece is named for each reader from that reader's contacts.
struct Argument {
  Argument(PieceId id) : piece(id) {}
  Argument(std::string words) : text(std::move(words)) {}
  Argument(std::string_view words) : text(words) {}
  Argument(const char* words) : text(words) {}
  Argument(int number) : text(std::to_string(number)) {}

  std::optional<PieceId> piece;
  std::string text;
};

struct Stride {
  Point at;
  bool corner = false;  // a track passes through it
};

struct Walk {
  PieceId piece{};
  SideId side{};
  Point from;
  std::vector<Stride> strides;
  std::string_view own_verb = "moves";
  std::string_view seen_verb = "moves";
  std::string (*name_of_place)(Point) = to_text;
  std::optional<Unit> measured;  // each stretch is reported with its length
};

struct PlayEnded : std::exception {};

class Referee final : private Dice {
 public:
  // What a viewer calls a piece that it is shown.
  using Naming = std::function<std::string(PieceId, const Contact&)>;

  // `listening` is who is told anything at all. A `provisional` result waits for the umpire.
  Referee(Faces& faces, std::span<const Viewer> listening, bool provisional = false)
      : faces_(faces), listening_(listening), provisional_(provisional) {}

  // The engine calls this with the state being changed, before it calls the rules.
  void attend(const AllContacts& contacts, Naming naming);

  Dice& dice() { return *this; }

  // From 0 to one less than `count`, unreported: for dealing numbers and places in secret.
  std::size_t pick(Audience audience, std::size_t count);

  template <class T>
  void shuffle(Audience audience, std::vector<T>& items) {
    for (auto left = items.size(); left > 1; --left) std::swap(items[left - 1], items[pick(audience, left)]);
  }

  // Pieces are named as each reader knows them at this moment.
  void tell(Audience audience, News kind, std::string_view pattern, std::initializer_list<Argument> arguments = {});

  // The same, and hands each reader the rolls so far that it may see.
  void tell_with_rolls(Audience audience, News kind, std::string_view pattern,
                       std::initializer_list<Argument> arguments = {});

  // Takes a piece along its strides. At each, `step` moves it there, brings contacts up to date, lets others react,
  // and says whether it goes on. Each viewer is told of the stretches that it saw. True if it went all the way.
  bool walk(const Walk& walk, const std::function<bool(Point)>& step);

  // Ends the game and tells everyone. If the result is provisional it throws PlayEnded instead, and the state is kept
  // as it is at that moment, with nothing laid open: so call it last, and not from inside a walk.
  void finish(Progress& progress, Result result);
  const std::optional<Result>& verdict() const { return verdict_; }

  // Rolls that were never handed out go with each viewer's last report.
  Reports reports() &&;

 private:
  class Sightline;

  int answer(const Question& question) override;
  std::string name_for(Viewer viewer, PieceId piece) const;
  void hand_out_rolls(Viewer viewer);

  Faces& faces_;
  std::span<const Viewer> listening_;
  bool provisional_;
  std::optional<Result> verdict_;
  const AllContacts* contacts_ = nullptr;
  Naming naming_;
  Reports reports_;
  std::array<std::vector<Roll>, max_viewers> unshown_rolls_;
};

}  // namespace starshell
