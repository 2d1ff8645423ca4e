// Scripted games, and what each seat was told in them. A change to a rule or a report shows as a change to a story.
//
// playthroughs/RULES-NAME.orders is the script:
//
//   scenario: old-mill        a shipped scenario, or a file beside the script
//   dice: 1                   any number
//   raiders: deploy auto      a side's id and its order; it may be one that is refused
//
// With STARSHELL_REWRITE=1 the test writes RULES-NAME.txt afresh. If the script stops before the game does, the
// computer then plays to the end and its orders are added to the script.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "common/text.hpp"
#include "suite.hpp"

namespace starshell::conformance {
namespace {

namespace fs = std::filesystem;

fs::path in_folder(const std::string& file) {
  return fs::path(STARSHELL_SOURCE_DIR) / "tests/conformance/playthroughs" / file;
}

std::string text_of(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::vector<std::string> script_names() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(in_folder(""))) {
    if (entry.path().extension() == ".orders") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

class Story {
 public:
  explicit Story(const std::string& script) {
    for (const auto line : split(script, "\r\n")) {
      if (line.starts_with('#')) continue;
      const auto colon = line.find(':');
      ensure(colon != std::string_view::npos, "a line of the script has no colon");
      follow(std::string(line.substr(0, colon)), std::string(trim(line.substr(colon + 1))));
    }
    ensure(match_ != nullptr, "a script begins with its scenario and its dice");
  }

  bool over() const { return match_->standing(Viewer::spectator).over; }

  // Returns the lines to add to the script.
  std::string let_the_computer_finish() {
    std::string lines;
    for (std::uint64_t number = 0; !over() && number < 10'000; ++number) {
      const SideId side = match_->standing(Viewer::spectator).awaited.front();
      const std::string order = match_->advise(viewer_of(side), number).value();
      const std::string& id = scenario_->billing().sides[index(side)].id;
      follow(id, order);
      lines += fmt::format("{}: {}\n", id, order);
    }
    return lines;
  }

  std::string text() const {
    std::string all = scenario_->billing().title + "\n";
    for (const auto seat : seats_at(*scenario_)) {
      const auto name = is_side(seat) ? scenario_->billing().sides[index(seat)].name : "Spectators";
      all += fmt::format("\n{:=^100}\n\n{}", " " + name + " ", told_[index(seat)]);
    }
    return all;
  }

 private:
  void follow(const std::string& who, const std::string& words) {
    if (who == "scenario") {
      scenario_ = load(words.ends_with(".toml") ? text_of(in_folder(words)) : shipped(words));
      return;
    }
    ensure(scenario_ && (match_ || who == "dice"), "a script begins with its scenario and its dice");
    if (who == "dice") {
      Random random(static_cast<std::uint64_t>(read_whole_number(words).value()));
      return adopt(scenario_->begin({}, seed_from(random)));
    }
    const auto& sides = scenario_->billing().sides;
    const auto side = static_cast<std::size_t>(std::ranges::find(sides, who, &SideName::id) - sides.begin());
    ensure(side < sides.size(), "the script names a side that the scenario lacks");
    told_[side] += fmt::format("> {}\n", words);
    const auto step = match_->order(viewer_of(side_at(side)), words, {});
    if (step) return adopt(*step);
    told_[side] += fmt::format("  Refused: {}\n", step.error().reason);
  }

  void adopt(const Step& step) {
    match_ = step.next;
    for (const auto& told : step.told) {
      std::string& page = told_[index(told.viewer)];
      const auto update = update_for(step, told.viewer);
      for (const auto& report : update.reports()) {
        page += fmt::format("{}{}\n", report.kind() == wire::Report::TURN ? "\n" : "  ", report.text());
        for (const auto& roll : report.rolls()) page += fmt::format("      [{}]\n", roll.text());
      }
    }
  }

  std::shared_ptr<const Scenario> scenario_;
  std::shared_ptr<const Match> match_;
  std::array<std::string, max_viewers> told_;
};

class Playthrough : public testing::TestWithParam<std::string> {};

TEST_P(Playthrough, EachSeatIsToldTheStoryOnFile) {
  const auto script = in_folder(GetParam() + ".orders");
  const auto transcript = in_folder(GetParam() + ".txt");
  Story story(text_of(script));
  if (std::getenv("STARSHELL_REWRITE") != nullptr) {
    std::ofstream(script, std::ios::app) << story.let_the_computer_finish();
    std::ofstream(transcript) << story.text();
  }
  EXPECT_TRUE(story.over()) << "The script stops before the game does.";

  std::istringstream told(story.text());
  std::istringstream on_file(text_of(transcript));
  for (int number = 1; told || on_file; ++number) {
    std::string line;
    std::string expected;
    std::getline(told, line);
    std::getline(on_file, expected);
    ASSERT_EQ(line, expected) << transcript.string() << ":" << number
                              << "\nIf the change is meant, run this test with STARSHELL_REWRITE=1 and read the diff.";
  }
}

INSTANTIATE_TEST_SUITE_P(Every, Playthrough, testing::ValuesIn(script_names()),
                         [](const auto& one) { return test_name(one.param); });

TEST(Suite, EveryRuleSetHasAPlaythrough) {
  for (const auto& rules : rule_sets()) {
    EXPECT_TRUE(std::ranges::any_of(script_names(), [&](const auto& name) { return name.starts_with(rules.name); }))
        << "There is no playthroughs/" << rules.name << "-NAME.orders.";
  }
}

}  // namespace
}  // namespace starshell::conformance
