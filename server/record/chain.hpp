// The hash that is chained over a game's entries. docs/dice.md describes it byte by byte.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/faces.hpp"
#include "engine/match.hpp"

namespace starshell {

// The faces in a Step's `dice`.
std::vector<Draw> faces_in(std::string_view dice);

// What a game is played under. It stands in the chain as the first entry's input.
std::string terms_of(const ScenarioFiles& files, bool umpire, bool shuffle, std::string_view commitment);

// Hashes the updates of one entry.
class ToldHash {
 public:
  // `response` is as in Told.
  void add(std::size_t viewer, std::string_view response);
  std::string finish() const;

 private:
  std::string bytes_;
};

// What the chain holds of one entry. If its words are withheld, `input` is empty and `told_hash` is that of no updates,
// so that nobody can find the words by trying guesses against a hash.
struct Sealed {
  std::int64_t number = 0;
  std::int64_t at = 0;
  std::int64_t revision = 0;
  std::size_t seat = 0;
  bool withheld = false;
  std::string_view kind;
  std::string_view input;
  std::vector<Draw> faces;
  std::string told_hash;

  std::string digest() const;
};

// `previous` is empty at the start of the chain.
std::string chained(std::string_view previous, std::string_view digest);

}  // namespace starshell
