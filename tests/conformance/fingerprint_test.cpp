// Seeded games boiled down to a line each, so that a change made for speed can show that it changed no outcome.
//
// A line covers every update that every viewer is sent, every die, and a sample of views, odds, areas and refusals. It
// leaves out the stored state, whose form is free to change. STARSHELL_REWRITE=1 renews fingerprints.txt.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "common/text.hpp"
#include "game.hpp"
#include "host/secrets.hpp"
#include "record/chain.hpp"

namespace starshell::conformance {
namespace {

constexpr const char* file_name = STARSHELL_SOURCE_DIR "/tests/conformance/fingerprints.txt";
constexpr int orders_between_questions = 16;

class Digest {
 public:
  void add(std::string_view bytes) { chain_ = hash_of(chain_ + std::string(bytes)); }
  void add(const google::protobuf::MessageLite& message) { add(message.SerializeAsString()); }

  std::string text(std::size_t bytes) const {
    std::string hex;
    for (const char byte : chain_.substr(0, bytes)) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    return hex;
  }

 private:
  std::string chain_ = hash_of("");
};

// Forty markers a side among sixty huts, each with a door and most with a window, hedge or light.
std::string village(std::string_view night, std::string_view concealment, Random& random) {
  std::string terrain = R"({ kind = "wood", points = [[62, 30], [88, 34], [84, 58], [66, 52]] },)";
  std::string lights;
  for (int hut = 0; hut < 60; ++hut) {
    const int x = 3 + 15 * (hut % 10);
    const int y = 3 + 15 * (hut / 10);
    const int right = x + random.between(4, 8);
    const int bottom = y + random.between(4, 8);
    terrain +=
        fmt::format(R"({{ kind = "wall", points = [[{0}, {3}], [{0}, {1}], [{2}, {1}]] }},
      {{ kind = "{4}", points = [[{2}, {1}], [{2}, {3}]] }},
      {{ kind = "door", open = {5}, points = [[{0}, {3}], [{2}, {3}]] }},)",
                    x, y, right, bottom, std::array{"wall", "window", "hedge"}.at(static_cast<unsigned>(hut % 3)),
                    random.percent(50));
    if (hut % 5 == 0) lights += fmt::format("{{ radius = {}, at = [{}, {}] }},", random.between(3, 12), x + 2, y + 2);
  }
  std::string text = fmt::format(
      "title = \"The Village\"\nrules = \"night-skirmish\"\nturns = 6\ntable = {{ width = 153, height = 93 }}\n"
      "conditions = {{ night = \"{}\", concealment = \"{}\" }}\nterrain = [{}]\nlights = [{}]\n",
      night, concealment, terrain, lights);
  for (const int side : {0, 1}) {
    std::string figures;
    std::string false_markers;
    for (int marker = 0; marker < 40; ++marker) {
      // In the lanes between the huts.
      const auto at = fmt::format("at = [{}, {}]", 15 + 75 * side + 15 * (marker % 4), 2 + 9 * (marker / 4));
      if (random.percent(40)) {
        figures += fmt::format(R"({{ name = "Man {}x", weapon = "musket", evade = 2, {} }},)", marker, at);
      } else {
        false_markers += fmt::format("{{ {} }},", at);
      }
    }
    text += fmt::format(
        "[[sides]]\nid = \"side{}\"\ncarcass = 2\nfalse_markers = [{}]\nsections = [{{ figures = [{}] }}]\n", side,
        false_markers, figures);
  }
  return text;
}

struct Case {
  Fixture fixture;
  int most_orders = 0;
};

std::vector<Case> cases() {
  std::vector<Case> all;
  for (const auto& fixture : fixtures()) {
    const bool night = fixture.rules == "night-skirmish";
    if (fixture.shipped || night) all.push_back({fixture, !night ? 100 : fixture.shipped ? 250 : 120});
  }
  for (const char* night : {"full-moon", "half-moon", "no-moon"}) {
    for (const char* concealment : {"markers", "blind"}) {
      const auto scenario = [=](Random& random) { return village(night, concealment, random); };
      all.push_back({{"night-skirmish", fmt::format("village, {}, {}", concealment, night), scenario}, 120});
    }
  }
  return all;
}

// From the name alone: STARSHELL_SEED must not move it, nor a new case the others.
Random random_of(std::string_view name) {
  std::uint64_t seed = 0;
  for (const char letter : name) seed = Random(seed ^ static_cast<unsigned char>(letter)).next();
  return Random(seed);
}

void add_step(const Turn& turn, Digest& digest) {
  digest.add(turn.order);
  for (std::size_t viewer = 0; viewer < max_viewers; ++viewer)
    digest.add(update_for(turn.step, static_cast<Viewer>(viewer)));
  for (const auto& die : faces_in(turn.step.dice)) {
    digest.add(fmt::format("{} {} {}", die.audience, die.sides, die.face));
  }
}

// What the side that gave an order could have asked just before.
void add_questions(const Turn& turn, const Player& player, Random& random, Digest& digest) {
  const Match& match = *turn.before;
  digest.add(view_of(match, turn.by));
  wire::Odds odds;
  const auto answered = match.odds(turn.by, turn.order, odds);
  digest.add(answered ? odds.SerializeAsString() : answered.error().reason);
  const auto careless = match.order(turn.by, replaced(player.order_with_gap(random), "{}", "1"), {});
  digest.add(careless ? "accepted" : careless.error().reason);
  if (player.view().pieces().empty()) return;
  wire::Areas areas;
  match.areas(turn.by, any_of(player.view().pieces(), random).id(), areas);
  digest.add(areas);
}

struct Fingerprint {
  std::string input;  // of the scenario and its tables, to tell a new scenario from a new behaviour
  std::string outcome;
};

Fingerprint fingerprint_of(const Case& one, const std::string& name, int dice_number = 0) {
  Random random = random_of(name);
  const auto scenario = load(one.fixture.scenario(random));
  Random dice = random_of(fmt::format("{} dice {}", name, dice_number));
  Game game(scenario, {.umpire = random.percent(30)}, seed_from(dice), random);
  Digest digest;
  int orders = 0;
  for (; orders < one.most_orders && !game.over(); ++orders) {
    const Turn turn = game.play_one();
    add_step(turn, digest);
    if (is_side(turn.by) && orders % orders_between_questions == 1) {
      add_questions(turn, game.players().at(index(turn.by)), random, digest);
    }
  }
  for (const auto& player : game.players()) digest.add(view_of(game.match(), player.seat()));
  Digest input;
  input.add(scenario->files().scenario);
  input.add(scenario->files().tables);
  return {input.text(4), fmt::format("{}:{}", digest.text(8), orders)};
}

std::string name_of(const Case& one) { return test_name(one.fixture.rules + " " + one.fixture.name); }

std::map<std::string, Fingerprint> on_file() {
  std::map<std::string, Fingerprint> all;
  std::ifstream file(file_name);
  Fingerprint print;
  for (std::string name; file >> print.outcome >> print.input >> name;) all[name] = print;
  return all;
}

TEST(Fingerprints, SeededGamesPlayOutAsOnFile) {
  std::map<std::string, Fingerprint> played;
  for (const auto& one : cases()) played[name_of(one)] = fingerprint_of(one, name_of(one));
  if (std::getenv("STARSHELL_REWRITE") != nullptr) {
    std::ofstream file(file_name);
    for (const auto& [name, print] : played) file << fmt::format("{:21} {} {}\n", print.outcome, print.input, name);
  }
  auto expected = on_file();
  EXPECT_EQ(played.size(), expected.size()) << "A scenario has come or gone. Run this with STARSHELL_REWRITE=1.";
  for (const auto& [name, print] : played) {
    if (print.input != expected[name].input) {
      ADD_FAILURE() << name << ": its file or tables are new. Run this with STARSHELL_REWRITE=1.";
    } else {
      EXPECT_EQ(print.outcome, expected[name].outcome)
          << name << ": the same scenario now plays otherwise. If that is meant, run this with STARSHELL_REWRITE=1.";
    }
  }
}

TEST(Fingerprints, OtherDiceGiveAnotherFingerprint) {
  const Case one{{"night-skirmish", "old-mill", [](Random&) { return shipped("old-mill"); }}, 20};
  EXPECT_EQ(fingerprint_of(one, "mill").outcome, fingerprint_of(one, "mill").outcome);
  EXPECT_NE(fingerprint_of(one, "mill").outcome, fingerprint_of(one, "mill", 1).outcome);
}

}  // namespace
}  // namespace starshell::conformance
