#include <gmock/gmock.h>

#include "engine/referee.hpp"

namespace starshell {
namespace {

using testing::ElementsAre;

constexpr Viewer watcher = viewer_of(side_at(1));
constexpr PieceId first = piece_at(0);
constexpr PieceId second = piece_at(1);

Contacts two_pieces() { return {watcher, std::vector<Contact>(2)}; }

TEST(Contacts, PiecesSightedTogetherAreNumberedByPlaceNotByTheirTrueOrder) {
  auto contacts = two_pieces();
  contacts.update(std::array{Sighting{first, Grade::present, {90, 0}}, Sighting{second, Grade::present, {10, 0}}}, 1);
  EXPECT_EQ(contacts[second].letter, 1);
  EXPECT_EQ(contacts[first].letter, 2);
}

TEST(Contacts, ALostPieceLeavesAMarkWhereItWasLastShownAndComesBackAsAStranger) {
  auto contacts = two_pieces();
  contacts.see(first, Grade::present, {10, 10});
  const auto old_id = contacts[first].id;
  contacts.update(std::array{Sighting{first, Grade::unseen, {50, 50}}}, 3);
  contacts.see(first, Grade::identified, {60, 60});
  EXPECT_NE(contacts[first].id, old_id);
  ASSERT_EQ(contacts.marks.size(), 1);
  EXPECT_EQ(contacts.marks[0].contact.at, (Point{10, 10}));
  EXPECT_EQ(contacts.marks[0].turn, 3);
}

TEST(Contacts, AnIdentifiedMarkGoesWhenTheSameManIsIdentifiedAgain) {
  auto contacts = two_pieces();
  contacts.see(first, Grade::identified, {10, 10});
  contacts.lose(first, 1);
  contacts.see(first, Grade::present, {20, 20});
  EXPECT_EQ(contacts.marks.size(), 1);
  contacts.see(first, Grade::identified, {20, 20});
  EXPECT_TRUE(contacts.marks.empty());
}

TEST(Contacts, LettersRunOnPastZ) {
  EXPECT_THAT((std::array{letter_label(1), letter_label(26), letter_label(27), letter_label(703)}),
              ElementsAre("A", "Z", "AA", "AAA"));
}

TEST(Walk, AViewerIsToldOnlyOfTheStretchesThatItSaw) {
  AllContacts all{{two_pieces()}};
  RecordedFaces no_dice({});
  const std::array listening{watcher};
  Referee referee(no_dice, listening);
  referee.attend(all, [](PieceId, const Contact& contact) { return letter_label(contact.letter); });

  Walk walk{first, side_at(0), {0, 0}, {}};
  for (int x = 10; x <= 100; x += 10) walk.strides.push_back({{x, 0}});
  EXPECT_TRUE(referee.walk(walk, [&](Point at) {
    const bool visible = (at.x >= 20 && at.x <= 40) || at.x >= 90;
    all[watcher].update(std::array{Sighting{first, visible ? Grade::present : Grade::unseen, at}}, 1);
    return true;
  }));

  const auto reports = std::move(referee).reports()[index(watcher)];
  ASSERT_EQ(reports.size(), 2);
  EXPECT_EQ(reports[0].text, "A moves from 2,0 to 4,0.");
  EXPECT_THAT(reports[0].track->points, ElementsAre(Point{20, 0}, Point{40, 0}));
  EXPECT_EQ(reports[1].text, "B moves from 9,0 to 10,0.");
}

}  // namespace
}  // namespace starshell
