#include "fuzzing/games.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/random.hpp"
#include "rules/library.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::fuzz {
namespace {

Script read_script(std::string_view text, const std::string& folder) {
  Script script;
  for (auto line : split(text, "\n")) {
    if (line.starts_with('#')) continue;
    const std::string who(take_until(line, ": "));
    if (who == "scenario") {
      script.files = files_in(line.ends_with(".toml") ? project_file(fmt::format("{}/{}", folder, line))
                                                      : library().shipped(line).value());
    } else if (who == "dice") {
      Random random(static_cast<std::uint64_t>(read_whole_number(line).value()));
      for (auto& byte : script.dice) byte = static_cast<std::uint8_t>(random.next());
    } else {
      script.orders.emplace_back(who, line);
    }
  }
  return script;
}

}  // namespace

ScenarioFiles files_in(std::string_view input) {
  auto own = take_until(input, "#=== tables\n");
  const auto scenario = take_until(own, "#=== house rules\n");
  return {std::string(scenario), std::string(input), std::string(own), "club.toml"};
}

const std::vector<Script>& scripts() {
  static const auto all = [] {
    std::vector<Script> found;
    for (const std::string folder : {"fuzz/seeds/orders", "tests/conformance/playthroughs"}) {
      for (const auto& text : project_files(folder, ".orders")) found.push_back(read_script(text, folder));
    }
    return found;
  }();
  return all;
}

Viewer side_called(const Scenario& scenario, std::string_view id) {
  const auto& sides = scenario.billing().sides;
  const auto side = std::ranges::find(sides, id, &SideName::id);
  ensure(side != sides.end(), "a script names a side that its scenario lacks");
  return static_cast<Viewer>(side - sides.begin());
}

void check_step(const Scenario& scenario, const Step& step) {
  for (const auto& told : step.told) ensure(wire::Response().ParseFromString(told.response), "an update is malformed");
  const std::string saved = step.next->save();
  ensure(scenario.resume(saved)->save() == saved, "a game does not open as it was stored");
}

void check_view(const Match& match, Viewer viewer) {
  wire::View view;
  match.view(viewer, view);
  ensure(view.ParseFromString(view.SerializeAsString()), "a view is malformed");
}

}  // namespace starshell::fuzz
