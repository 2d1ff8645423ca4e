// The map as a picture: what it writes and where, the colours of its pixels, and its bytes.
#include "picture/picture.hpp"

#include <cairo.h>

#include <algorithm>
#include <cstring>
#include <future>
#include <limits>
#include <memory>
#include <random>

#include "views.hpp"

namespace starshell::cli {
namespace {

using picture::Format;
using picture::Spot;
using testing::Contains;
using testing::IsSupersetOf;

wire::TurnReport report_of(const wire::View& view) {
  wire::TurnReport report;
  *report.mutable_view() = view;
  return report;
}

std::vector<std::string> words_in(const wire::View& view) {
  std::vector<std::string> words;
  for (const auto& lettering : picture::lettering_of(report_of(view))) words.push_back(lettering.text);
  return words;
}

// Where the text is first written.
Spot where_written(const wire::View& view, std::string_view text) {
  for (const auto& lettering : picture::lettering_of(report_of(view))) {
    if (lettering.text == text) return lettering.box.middle;
  }
  throw std::runtime_error("The picture lacks " + std::string(text));
}

std::vector<std::string> collisions_in(const wire::View& view) {
  const auto all = picture::lettering_of(report_of(view));
  std::vector<std::string> found;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto& a = all[i].box;
    if (a.left() < 0 || a.right() > picture::page_width) found.push_back(all[i].text + " is off the page");
    for (std::size_t k = 0; k < i; ++k) {
      const auto& b = all[k].box;
      if (a.left() < b.right() && b.left() < a.right() && a.top() < b.bottom() && b.top() < a.bottom()) {
        found.push_back(all[i].text + " covers " + all[k].text);
      }
    }
  }
  return found;
}

struct Rgb {
  int red = 0;
  int green = 0;
  int blue = 0;

  bool operator==(const Rgb&) const = default;
};

// A table's PNG, read as a player would: by the numbers on its edges.
class TablePicture {
 public:
  explicit TablePicture(const wire::TurnReport& report, const picture::Heat& heat = {}) {
    const std::string png = picture::draw(report, Format::png, heat);
    std::string_view rest = png;
    const cairo_read_func_t read = [](void* from, unsigned char* into, unsigned size) {
      auto& bytes = *static_cast<std::string_view*>(from);
      if (bytes.size() < size) return CAIRO_STATUS_READ_ERROR;
      std::memcpy(into, bytes.data(), size);
      bytes.remove_prefix(size);
      return CAIRO_STATUS_SUCCESS;
    };
    image_.reset(cairo_image_surface_create_from_png_stream(read, &rest));
    std::vector<Spot> twenties;  // above, below, left and right
    for (const auto& lettering : picture::lettering_of(report)) {
      if (lettering.text == "20") twenties.push_back(lettering.box.middle);
    }
    twenty_ = {twenties.at(0).x, twenties.at(2).y};
    millimetre_ = (twenty_.x - where_written(report.view(), "0").x) / 200;
  }

  Spot spot(Point place) const { return twenty_ + Spot{place.x - 200.0, place.y - 200.0} * millimetre_; }

  Rgb at(Point place) const {
    const Spot pixel = spot(place) * (cairo_image_surface_get_width(image_.get()) / picture::page_width);
    const auto offset = static_cast<std::ptrdiff_t>(pixel.y) * cairo_image_surface_get_stride(image_.get()) +
                        static_cast<std::ptrdiff_t>(pixel.x) * 4;
    std::uint32_t value = 0;
    std::memcpy(&value, cairo_image_surface_get_data(image_.get()) + offset, 4);
    return {static_cast<int>(value >> 16U & 0xFFU), static_cast<int>(value >> 8U & 0xFFU),
            static_cast<int>(value & 0xFFU)};
  }

 private:
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> image_{nullptr, cairo_surface_destroy};
  Spot twenty_;
  double millimetre_ = 0;
};

wire::View bare_table() { return empty_view(wire::Board::TABLE, 1200, 900); }

constexpr Point open_ground{1150, 850};

void give_footprint(Piece& piece, unsigned width, unsigned depth, unsigned facing) {
  piece.mutable_footprint()->set_width(width);
  piece.mutable_footprint()->set_depth(depth);
  piece.set_facing(facing);
}

TEST(Picture, ItHasATitleAScaleNamesAndALegend) {
  EXPECT_THAT(words_in(mill_view()),
              IsSupersetOf({"The Old Mill", "Raiders", "· turn 3 of 12 · your turn", "20 cm", "120", "Mill door",
                            "hedge", "wall", "yet to act", "Picket: marker"}));
}

TEST(Picture, ACounterStandsWhereTheNumbersOnTheEdgesSay) {
  auto view = bare_table();
  add_piece(view, 0, "7", Piece::FIGURE, {735, 412});
  EXPECT_LT(length(where_written(view, "7") - TablePicture(report_of(view)).spot({735, 412})), 0.5);
}

TEST(Picture, EvenRowsOfHexesLieHalfAHexToTheRight) {
  auto view = empty_view(wire::Board::HEXES, 8, 6);
  add_piece(view, 0, "71", Piece::FIGURE, {2, 3});
  EXPECT_NEAR(where_written(view, "71").x, (where_written(view, "C3").x + where_written(view, "D3").x) / 2, 0.5);
  EXPECT_NEAR(where_written(view, "71").x, where_written(view, "C4").x, 0.5);
  EXPECT_NEAR(where_written(view, "71").y, where_written(view, "4").y, 0.5);
}

TEST(Picture, LightFillsItsOutlineAndLeavesItsShadowDark) {
  auto view = bare_table();
  add_feature(view, Feature::LIGHT, Feature::POLYGON, {{450, 450}, {600, 300}, {300, 300}, {300, 600}, {600, 600}})
      .set_radius(220);
  const TablePicture seen(report_of(view));
  EXPECT_GT(seen.at({350, 450}).red, seen.at(open_ground).red + 50);
  EXPECT_EQ(seen.at({550, 450}), seen.at(open_ground));
}

TEST(Picture, SidesDifferInBlueAndARealMarkerIsBrighterThanAFalseOne) {
  auto view = bare_table();
  add_piece(view, 0, "", Piece::REAL_MARKER, {150, 150});
  add_piece(view, 0, "", Piece::FALSE_MARKER, {350, 150});
  add_piece(view, 1, "", Piece::FIGURE, {550, 150});
  add_piece(view, 1, "", Piece::FIGURE, {750, 150}).set_last_seen(2);
  const TablePicture seen(report_of(view));
  EXPECT_GT(seen.at({150, 150}).green, seen.at({350, 150}).green + 120);
  EXPECT_GT(seen.at({150, 150}).blue, seen.at({550, 150}).blue + 120);
  EXPECT_GT(seen.at({550, 150}).red, seen.at({750, 150}).red + 120);
}

TEST(Picture, AFootprintTurnsClockwiseWithItsFacingAndItsFrontIsWhite) {
  auto view = bare_table();
  give_footprint(add_piece(view, 1, "7", Piece::FIGURE, {550, 450}), 300, 60, 90);
  const TablePicture seen(report_of(view));
  EXPECT_GT(seen.at({550, 580}).red, 200);
  EXPECT_EQ(seen.at({680, 450}), seen.at(open_ground));
  EXPECT_GT(seen.at({580, 550}).blue, 200);
  EXPECT_LT(seen.at({520, 550}).blue, 100);
}

TEST(Picture, AMoveShowsUntilItIsTakenBack) {
  auto report = report_of(bare_table());
  auto& update = *report.add_updates();
  update.set_sequence(5);
  to_wire(std::vector<Point>{{150, 250}, {550, 250}}, update.add_reports()->mutable_track()->mutable_points());
  EXPECT_NE(TablePicture(report).at({350, 250}), TablePicture(report).at(open_ground));
  report.add_updates()->set_sequence(6);
  report.mutable_updates(1)->set_undone_from(5);
  EXPECT_EQ(picture::draw(report, Format::svg), picture::draw(report_of(bare_table()), Format::svg));
}

TEST(Picture, HeatIsStrongerWhereTheCountIsHigher) {
  const TablePicture seen(report_of(bare_table()), {{{150, 150}, 9}, {{450, 450}, 2}});
  EXPECT_GT(seen.at({150, 150}).red, seen.at({450, 450}).red);
  EXPECT_GT(seen.at({450, 450}).red, seen.at(open_ground).red);
}

TEST(Picture, EveryLookShowsInEveryShapeOnEveryBoard) {
  // The legend is the same wherever a feature lies, so only the board can show that it has moved.
  const auto drawn = [](wire::Board::Kind kind, int look, int shape, int shift) {
    const int unit = kind == wire::Board::TABLE ? 100 : 1;
    auto view = empty_view(kind, static_cast<unsigned>(30 * unit), static_cast<unsigned>(4 * unit));
    const auto place = [&](int x, int y) { return Point{(x + shift) * unit, y * unit}; };
    add_feature(view, static_cast<Feature::Look>(look), static_cast<Feature::Shape>(shape),
                {place(1, 1), place(2, 1), place(2, 2)})
        .set_radius(static_cast<unsigned>(unit));
    return picture::draw(report_of(view), Format::svg);
  };
  for (const auto kind : {wire::Board::TABLE, wire::Board::SQUARES, wire::Board::HEXES}) {
    for (int shape = 0; shape <= Feature::Shape_MAX; ++shape) {
      for (int look = 0; look <= Feature::Look_MAX; ++look) {
        EXPECT_TRUE(drawn(kind, look, shape, 0) != drawn(kind, look, shape, 3)) << kind << " " << look << " " << shape;
      }
    }
  }
}

TEST(Picture, EveryPieceOfACrowdIsLabelledAndNothingCollides) {
  std::seed_seq seed{1};
  std::mt19937 dice(seed);
  for (const int spread : {1, 60, 200, 600}) {
    auto view = mill_view();
    std::vector<std::string> labels;
    for (unsigned i = 0; i < 40; ++i) {
      const int x = 1200 - static_cast<int>(dice() % static_cast<unsigned>(spread));
      const int y = 450 - static_cast<int>(dice() % static_cast<unsigned>(spread)) / 2;
      labels.push_back(std::to_string(201 + i));
      auto& piece = add_piece(view, i % 2, labels.back(), static_cast<Piece::Symbol>(i % 6), {x, y});
      if (i % 5 == 0) give_footprint(piece, 100, 20 + 2 * i, 37 * i % 360);
    }
    EXPECT_THAT(words_in(view), IsSupersetOf(labels)) << spread;
    EXPECT_THAT(collisions_in(view), testing::IsEmpty()) << spread;
  }
}

TEST(Picture, EveryPieceOfAStackIsLabelledAndNothingCollides) {
  for (const auto kind : {wire::Board::SQUARES, wire::Board::HEXES}) {
    auto view = empty_view(kind, 8, 8);
    add_feature(view, Feature::OBJECTIVE, Feature::CELLS, {{3, 3}}, "The farmhouse");
    std::vector<std::string> labels{"The farmhouse"};
    for (int cell = 1; cell <= 12; ++cell) {
      for (int i = 0; i < cell; ++i) {
        labels.push_back(std::to_string(10 + labels.size()));
        add_piece(view, 0, labels.back(), static_cast<Piece::Symbol>(i % 6), {2 + cell % 4, 2 + cell / 4},
                  "light mortar");
      }
    }
    EXPECT_THAT(words_in(view), IsSupersetOf(labels));
    EXPECT_THAT(collisions_in(view), testing::IsEmpty());
  }
}

TEST(Picture, AStackTooDeepToShowSaysHowManyMoreThereAre) {
  auto view = empty_view(wire::Board::SQUARES, 24, 16);  // a cell has room for two by two
  for (int i = 0; i < 9; ++i) add_piece(view, 0, std::to_string(31 + i), Piece::FIGURE, {4, 4});
  EXPECT_THAT(words_in(view),
              IsSupersetOf({"31", "32", "33", "+6", "No room to label 6 pieces: see the list of forces."}));
}

TEST(Picture, UsersTextIsLetteredAsItStandsAndNeverReachesTheMarkup) {
  auto view = mill_view();
  view.set_title("Château <script>\n& Ёж\uFFFF");
  EXPECT_THAT(words_in(view), Contains("Château <script> & Ёж\uFFFD"));
  EXPECT_THAT(picture::draw(report_of(view), Format::svg), Not(HasSubstr("script")));
}

TEST(Picture, TheBytesAreTheSameOnEveryCallAndThread) {
  const auto report = report_of(mill_view());
  auto other = report_of(empty_view(wire::Board::HEXES, 5, 5));
  other.mutable_view()->set_title("Żółć");
  for (const auto format : {Format::png, Format::svg}) {
    const std::string first = picture::draw(report, format);
    std::vector<std::future<bool>> others;
    others.reserve(4);
    for (int i = 0; i < 4; ++i) {
      others.push_back(std::async(std::launch::async, [&] {
        return picture::draw(other, Format::svg) != first && picture::draw(report, format) == first;
      }));
    }
    for (auto& same : others) EXPECT_TRUE(same.get());
  }
}

TEST(Picture, AnAbsurdViewGivesAFileOfBoundedSize) {
  constexpr auto huge = std::numeric_limits<std::uint32_t>::max();
  constexpr auto far = std::numeric_limits<int>::max();
  for (const auto kind : {wire::Board::TABLE, wire::Board::HEXES}) {
    auto view = empty_view(kind, huge, huge);
    view.set_title(std::string(100'000, 'W'));
    for (int i = 0; i < 2000; ++i) {
      add_feature(view, static_cast<Feature::Look>(i % 30), static_cast<Feature::Shape>(i % 6),
                  {{i % 100, i / 20}, {far, -far}, {-far, far}, {i * 40, 7}}, std::string(300, 'n'))
          .set_radius(i % 7 == 0 ? huge : 3);
      const Point at = kind == wire::Board::TABLE ? Point{i * 997 % 100'000, i * 50} : Point{i % 100, i / 20};
      auto& piece =
          add_piece(view, static_cast<unsigned>(i % 3), std::to_string(i), static_cast<Piece::Symbol>(i % 7), at);
      piece.add_badges(std::to_string(i));
      if (i % 500 == 0) give_footprint(piece, huge, 0, huge);
    }
    for (const auto format : {Format::png, Format::svg}) {
      EXPECT_LT(picture::draw(report_of(view), format).size(), 6'000'000U);
    }
  }
  EXPECT_THAT(picture::draw({}, Format::png), testing::StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace starshell::cli
