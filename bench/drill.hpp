// The workload: a night-skirmish of 30 markers a side, 12 of them real, on an open table 120 cm square.
//
// The sides start in their own halves and wander, so markers come within the 10 cm spot radius and are turned over. The
// drill keeps its own account of the truth, by the rules page and with none of the server's code, to check views by.
#pragma once

#include <array>
#include <random>
#include <string>

#include "common/wire.hpp"

namespace starshell::bench {

class Drill {
 public:
  static constexpr std::size_t markers = 30;
  static constexpr std::size_t figures = 12;

  struct Order {
    std::size_t side = 0;
    std::string text;
  };

  // `seed` chooses the moves. Every drill has the same deployment.
  Drill(int turns, std::uint32_t seed);

  static std::string scenario(int turns);

  // Each piece in turn moves up to 16 cm, and then its side ends its turn.
  Order next_order();

  // These two throw std::runtime_error at anything that the rules do not allow.
  // Takes in what the last order led to, from its giver's view. Returns whether the other side is to hear of it.
  bool follow(const wire::View& own);
  void check(std::size_t side, const wire::View& view) const;

  bool over() const { return turn_ > turns_; }
  int on_table() const { return on_table_; }
  int turned_over() const { return turned_over_; }

 private:
  struct Piece {
    Point at;
    bool real = false;
    bool spotted = false;  // a false one has then left the table

    bool gone() const { return spotted && !real; }
  };
  using Force = std::array<Piece, markers>;
  using Shown = std::array<std::array<const wire::Piece*, markers>, 2>;

  static const std::array<Force, 2>& deployment();
  static Shown pieces_in(const wire::View& view);

  bool may_move(const Piece& piece, Point to) const;
  bool follow_move(const Shown& shown);
  void settle(Piece& marker, const wire::Piece* shown, double nearest_enemy);

  std::array<Force, 2> forces_ = deployment();
  std::minstd_rand random_;
  int turns_;
  int turn_ = 1;
  std::size_t side_ = 0;
  std::size_t mover_ = 0;  // `markers` for the order that ends the turn
  Point goal_;
  int on_table_ = 2 * markers;
  int turned_over_ = 0;
};

}  // namespace starshell::bench
