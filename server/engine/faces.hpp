// Where the faces of dice come from. docs/dice.md gives the derivation.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/described.hpp"
#include "engine/dice.hpp"

namespace starshell {

// The faces that answer one question.
struct Thrown {
  std::string purpose;
  std::uint32_t audience = 0;
  int sides = 0;
  std::size_t parts = 1;  // how many rolls it is shown as
  std::vector<int> faces;
  std::vector<int> natural;  // empty unless the umpire has overruled it
  std::string reason;

  // Replaces faces from the die `first` on.
  void overrule(std::size_t first, std::span<const int> with, std::string_view why);
};
BOOST_DESCRIBE_STRUCT(Thrown, (), (purpose, audience, sides, parts, faces, natural, reason))

// As viewers are shown them, with any ruling marked.
std::vector<Roll> rolls_of(const Question& question, const Thrown& thrown);

class Faces {
 public:
  virtual ~Faces() = default;
  // From 1 to `sides`.
  virtual int draw(Audience audience, int sides) = 0;
  virtual Thrown roll(const Question& question);
};

// How many faces one audience has drawn. Each has its own count, so that no viewer's dice depend on rolls that it
// cannot see.
struct DrawCount {
  std::uint32_t audience = 0;
  std::uint64_t drawn = 0;
};
BOOST_DESCRIBE_STRUCT(DrawCount, (), (audience, drawn))

// Kept outside the state: it never rewinds.
struct DiceKeys {
  std::array<std::uint8_t, 32> seed{};
  std::array<std::uint8_t, 32> contributions{};  // a hash chained over them
  std::vector<DrawCount> counts;

  std::string commitment() const;
  void contribute(std::string_view contribution);
};
BOOST_DESCRIBE_STRUCT(DiceKeys, (), (seed, contributions, counts))

// One face, as the record keeps it.
struct Draw {
  std::uint32_t audience = 0;
  int sides = 0;
  int face = 0;
};
BOOST_DESCRIBE_STRUCT(Draw, (), (audience, sides, face))

// The faces of play: a keyed hash of the seed, the contributions so far, the audience and its count.
class CommittedFaces final : public Faces {
 public:
  explicit CommittedFaces(DiceKeys& keys) : keys_(keys) {}

  int draw(Audience audience, int sides) override;
  const std::vector<Draw>& drawn() const { return drawn_; }

 private:
  DiceKeys& keys_;
  std::vector<Draw> drawn_;
};

// Faces that are already known, for replay and tests. Throws BrokenInvariant if they run out or do not fit.
class RecordedFaces final : public Faces {
 public:
  explicit RecordedFaces(std::span<const int> faces) : left_(faces) {}

  int draw(Audience audience, int sides) override;
  bool used_up() const { return left_.empty(); }

 private:
  std::span<const int> left_;
};

}  // namespace starshell
