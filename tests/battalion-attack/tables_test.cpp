// Every printed cell of the to-hit tables for Fire and Movement, by giving the order and trying each face of the die.
#include "common/text.hpp"
#include "field.hpp"

namespace starshell::battalion {
namespace {

enum Penalties : unsigned { none = 0, terrain = 1, obscured = 2, friendly = 4, own_company = 8 };

constexpr int miss = 7;
constexpr int check_fire = 0;

// One heading of the tables, with the lowest face that hits in each of its cells.
struct Heading {
  std::string name;
  unsigned penalties = none;
  std::array<int, 5> rifles{};  // by range
  int machine_gun = 0;
  int ranged_mortar = 0;  // also the German
  int first_shot = 0;

  friend void PrintTo(const Heading& heading, std::ostream* out) { *out << heading.name; }
};

// Under "one penalty" the mortars are printed at 3 and 4, beside a note that they ignore terrain. The note wins.
// Their other printed figures under two and three penalties need a friend next to the target, and so are check fire.
std::vector<Heading> headings() {
  return {
      {"Open", none, {2, 3, 4, 5, 6}, 2, 2, 3},
      {"NextToOwnCompany", own_company, {2, 3, 4, 5, 6}, 3, check_fire, check_fire},
      {"Obscured", obscured, {3, 4, 5, 6, miss}, 3, 3, 4},
      {"NextToFriends", friendly, {3, 4, 5, 6, miss}, 3, check_fire, check_fire},
      {"Terrain", terrain, {3, 4, 5, 6, miss}, 3, 2, 3},
      {"ObscuredAndNextToFriends", obscured | friendly, {4, 5, 6, miss, miss}, 4, check_fire, check_fire},
      {"TerrainAndObscured", terrain | obscured, {4, 5, 6, miss, miss}, 4, 3, 4},
      {"TerrainAndNextToFriends", terrain | friendly, {4, 5, 6, miss, miss}, 4, check_fire, check_fire},
      {"AllThree", terrain | obscured | friendly, {5, 6, miss, miss, miss}, 5, check_fire, check_fire},
  };
}

// The lowest face that hits, having checked that all above it do, and that the odds say the same.
int lowest_hit(const Battle& battle, Viewer side, const std::string& order) {
  const std::string refusal = battle.refusal(side, order);
  if (refusal.starts_with("Check fire")) return check_fire;
  if (refusal.find("cannot hit") != std::string::npos) return miss;
  int lowest = miss;
  for (int face = 6; face >= 1; --face) {
    Battle after = battle;
    after.play(side, order, {face});
    if (std::ranges::count(after.in(side, "C1").value().badges(), "hit") == 0) continue;
    EXPECT_EQ(face, lowest - 1) << order;
    lowest = face;
  }
  constexpr std::array misses{"", "", "1/6", "1/3", "1/2", "2/3", "5/6", "1/1"};
  EXPECT_EQ(battle.chances(side, order)["miss"], misses.at(static_cast<std::size_t>(lowest))) << order;
  return lowest;
}

class ToHit : public testing::TestWithParam<Heading> {
 protected:
  static bool has(Penalties penalty) { return (GetParam().penalties & penalty) != 0; }

  // The target is in C1, and any friend in B1. Straight down from it, the line runs along the edge of C2.
  static Ground ground(const std::string& firer, Viewer side = british, const std::string& other_target = "H1") {
    std::vector<std::string> own{firer + (has(own_company) ? " B1" : "")};
    if (has(friendly)) own.emplace_back("B1");
    const std::vector<std::string> enemy{"C1 " + other_target};
    return {.attackers = side == british ? own : enemy,
            .defenders = side == british ? enemy : own,
            .woods = std::string(has(terrain) ? "C1 " : "") + (has(obscured) ? "C2" : "")};
  }

  static Battle turn_of(Viewer side, const Ground& ground) {
    Battle battle(ground);
    if (side == germans) battle.play(british, "end");
    return battle;
  }
};

// A line runs along edges only at ranges 2, 4 and 6, so no map can show "obscured" at 1, 3 or 5. Those cells are
// played with the penalty's worth moved to the terrain or, when that is in use, added to it.
TEST_P(ToHit, RiflesHitAsPrintedAtEachRange) {
  constexpr std::array firers{"D1", "C3", "F1", "C5", "H1"};
  for (const Viewer side : {british, germans}) {
    for (std::size_t i = 0; i < firers.size(); ++i) {
      Ground field = ground(firers.at(i), side, "H6");
      if (has(obscured) && i % 2 == 0) {
        field.woods = "C1";
        field.conditions = fmt::format("terrain_penalty = {}", has(terrain) ? 2 : 1);
      }
      EXPECT_EQ(lowest_hit(turn_of(side, field), side, fmt::format("fire {} at C1", firers.at(i))),
                GetParam().rifles.at(i))
          << "range " << i + 1;
    }
  }
}

TEST_P(ToHit, TheMachineGunHitsAsPrintedAtAnyRangeAndIsOfNoCompany) {
  for (const char* hex : {"C3", "C5"}) {
    Ground field = ground("H6");
    field.machine_gun = hex;
    EXPECT_EQ(lowest_hit(Battle(field), british, "fire MG at C1"), GetParam().machine_gun) << hex;
  }
}

TEST_P(ToHit, TheBritishMortarHitsAsPrintedOnAFirstShotAndOnceRangedIn) {
  Battle battle(ground("C5", british, "H5"));
  EXPECT_EQ(lowest_hit(battle, british, "mortar C1"), GetParam().ranged_mortar) << "on the first turn";
  battle.play(british, "mortar H5", {1});
  battle.next_turn(british);
  EXPECT_EQ(lowest_hit(battle, british, "mortar C1"), GetParam().first_shot);

  Battle fallow = battle;
  fallow.next_turn(british);
  EXPECT_EQ(lowest_hit(fallow, british, "mortar C1"), GetParam().ranged_mortar) << "after a turn without firing";

  if (GetParam().first_shot == check_fire) return;
  battle.play(british, "mortar C1", {1});
  battle.next_turn(british);
  EXPECT_EQ(lowest_hit(battle, british, "mortar C1"), GetParam().ranged_mortar);
}

TEST_P(ToHit, TheGermanMortarHitsAsPrintedWhereverItFiredLast) {
  Battle battle = turn_of(germans, ground("C5", germans, "H5"));
  battle.play(germans, "mortar H5", {1});
  battle.next_turn(germans);
  EXPECT_EQ(lowest_hit(battle, germans, "mortar C1"), GetParam().ranged_mortar);
}

INSTANTIATE_TEST_SUITE_P(Tables, ToHit, testing::ValuesIn(headings()), [](const auto& one) { return one.param.name; });

TEST(Tables, RidgeWoodAndFarmEachGiveCoverAndBlockSight) {
  for (const char sign : {'r', 'w', 'f'}) {
    const Battle battle({.attackers = {"E1"}, .defenders = {"C1 A1"}, .woods = "C1", .sign = sign});
    EXPECT_EQ(lowest_hit(battle, british, "fire 11 at C1"), 4) << sign;
    EXPECT_THAT(battle.refusal(british, "fire 11 at A1"), testing::StartsWith("Platoon 11 cannot see A1."));
  }
}

TEST(Tables, RiflesReachFiveHexesAndTheMachineGunSixAndNeitherFiresAtItsOwnHex) {
  const Battle battle({.attackers = {"A1"}, .defenders = {"G1 H1 G2"}, .machine_gun = "A2"});
  EXPECT_EQ(battle.refusal(british, "fire 11 at G1"), "Platoon 11 cannot reach G1, at range 6. It has no target.");
  EXPECT_EQ(battle.refusal(british, "fire MG at G2"), "");
  EXPECT_THAT(battle.refusal(british, "fire MG at H1"),
              testing::StartsWith("The machine gun cannot reach H1, at range 7."));
  EXPECT_THAT(battle.refusal(british, "fire 11 at A1"), testing::StartsWith("There is no such enemy"));
}

TEST(Tables, TheMachineGunIsAnotherCompanyToRiflesAndIsNotItsOwnFriend) {
  const Battle battle({.attackers = {"E1"}, .defenders = {"C1"}, .machine_gun = "B1"});
  EXPECT_EQ(lowest_hit(battle, british, "fire 11 at C1"), 4);
  EXPECT_EQ(lowest_hit(battle, british, "fire MG at C1"), 2);
}

TEST(Tables, TheMortarUsesItsBestFreshObserverAndDoesNotSpendHim) {
  Battle battle({.attackers = {"C3 F1"}, .defenders = {"C1"}, .woods = "C2"});
  EXPECT_EQ(lowest_hit(battle, british, "mortar C1"), 2);
  battle.play(british, "move 12 e");
  EXPECT_EQ(lowest_hit(battle, british, "mortar C1"), 3);

  Battle blind = battle;
  blind.play(british, "move 11 se");
  EXPECT_THAT(blind.refusal(british, "mortar C1"),
              testing::StartsWith("The mortar needs a fresh platoon that can see C1."));

  battle.play(british, "fire mortar at C1", {1});
  EXPECT_TRUE(battle.piece(british, "11")->ready());
  EXPECT_EQ(battle.refusal(british, "mortar C1"), "The mortar fires once a turn, and has fired.");
}

}  // namespace
}  // namespace starshell::battalion
