// The benchmark's workload is what it says, and its checks catch a server that is wrong.
#include "bench/drill.hpp"

#include "support/test_game.hpp"

namespace starshell::bench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Viewer seat(std::size_t side) { return viewer_of(side_at(side)); }

wire::Piece& piece_in(wire::View& view, std::string_view label) {
  return *std::ranges::find(*view.mutable_pieces(), label, &wire::Piece::label);
}

auto complains(const char* words) { return ThrowsMessage<std::runtime_error>(HasSubstr(words)); }

struct Table {
  explicit Table(int turns) : drill(turns, 0), game(Drill::scenario(turns)) {}

  // Gives the next order, and returns its side without telling the drill what came of it.
  std::size_t give_order() {
    const auto order = drill.next_order();
    game.roll(seat(order.side), order.text);
    return order.side;
  }

  Drill drill;
  TestGame game;
};

TEST(Drill, EachSideHasThirtyMarkersOfWhichTwelveAreReal) {
  const Table table(1);
  for (const std::size_t side : {0U, 1U}) {
    const auto view = table.game.view(seat(side));
    const auto count = [&](auto symbol) { return std::ranges::count(view.pieces(), symbol, &wire::Piece::symbol); };
    EXPECT_EQ(count(wire::Piece::REAL_MARKER), 12);
    EXPECT_EQ(count(wire::Piece::FALSE_MARKER), 18);
    EXPECT_EQ(count(wire::Piece::MARKER), 30);
  }
}

TEST(Drill, AWholeGameIsLegalAndHasSpotting) {
  Table table(6);
  while (!table.drill.over()) {
    const auto side = table.give_order();
    EXPECT_EQ(table.drill.follow(table.game.view(seat(side))), !table.game.bytes(seat(1 - side)).empty());
    table.drill.check(1 - side, table.game.view(seat(1 - side)));
  }
  EXPECT_GT(table.drill.turned_over(), 0);
  EXPECT_EQ(table.game.view(first_side).pieces_size(), table.drill.on_table());
}

TEST(Drill, AWrongViewIsNoticed) {
  const Table table(1);
  const auto with = [&](auto change) {
    return [&table, change] {
      auto view = table.game.view(first_side);
      change(view);
      table.drill.check(0, view);
    };
  };
  using View = wire::View;
  EXPECT_NO_THROW(with([](View&) {})());
  EXPECT_THAT(with([](View& view) { piece_in(view, "51").set_name("Private A"); }), complains("gives something away"));
  EXPECT_THAT(with([](View& view) { piece_in(view, "52").set_symbol(wire::Piece::FALSE_MARKER); }),
              complains("gives something away"));
  EXPECT_THAT(with([](View& view) { piece_in(view, "1").clear_name(); }), complains("not shown for what it is"));
  EXPECT_THAT(with([](View& view) { piece_in(view, "53").mutable_at()->set_x(0); }), complains("wrong place"));
  EXPECT_THAT(with([](View& view) { view.mutable_pieces()->RemoveLast(); }), complains("missing"));
  EXPECT_THAT(with([](View& view) { view.mutable_status()->set_turn(2); }), complains("wrong turn"));
}

TEST(Drill, AMoveThatWasNotMadeIsNoticed) {
  Table table(1);
  table.drill.next_order();
  EXPECT_THAT([&] { table.drill.follow(table.game.view(first_side)); }, complains("not where it was sent"));
}

TEST(Drill, SpottingTooMuchIsNoticed) {
  Table table(1);
  auto view = table.game.view(seat(table.give_order()));
  for (auto& piece : *view.mutable_pieces()) piece.set_symbol(wire::Piece::FIGURE);
  EXPECT_THAT([&] { table.drill.follow(view); }, complains("out of range has been spotted"));
}

TEST(Drill, SpottingTooLittleIsNoticed) {
  Table table(6);
  bool noticed = false;
  while (!noticed && !table.drill.over()) {
    const TestGame before = table.game;
    const Viewer side = seat(table.give_order());
    const auto view = table.game.view(side);
    auto update = table.game.update(side);
    update.clear_pieces_gone();
    auto unspotted = before.view(side);
    apply_update(update, unspotted);
    try {
      Drill(table.drill).follow(unspotted);
    } catch (const std::runtime_error& fault) {
      noticed = std::string_view(fault.what()).ends_with("in range has not been spotted.");
    }
    table.drill.follow(view);
  }
  EXPECT_TRUE(noticed);
}

}  // namespace
}  // namespace starshell::bench
