#include "field.hpp"

namespace starshell::indochina_test {

std::string Field::file() const {
  return fmt::format(R"(title = "Test"
rules = "indochina"
start = "06:00"
end = "07:00"
table = {{ width = 100, height = 100 }}
terrain = [
  {{ kind = "building", name = "Depot", points = [[0, 96], [4, 100]] }},
  {{ kind = "building", name = "Camp", points = [[96, 96], [100, 100]] }},
  {}
]
objectives = [{}]
[conditions]
{}
{}
[[sides]]
id = "us"
army = "{}"
edge = "west"
platoons = [
  {{ name = "Alpha", stands = [{}] }},
  {{ hidden = true, fire_within = 1, stands = [{{ type = "rifles", at = [2, 98] }}] }},
]
[[sides]]
id = "them"
army = "{}"
edge = "east"
{}
platoons = [
  {{ name = "Bravo", {} stands = [{}] }},
  {{ hidden = true, fire_within = 1, stands = [{{ type = "rifles", at = [98, 98] }}] }},
]
)",
                     terrain, objectives, conditions.find("wind") == std::string::npos ? "wind = \"east\"" : "",
                     conditions, we_are_viet_minh ? "viet-minh" : "french", ours,
                     we_are_viet_minh ? "french" : "viet-minh", their_works, they_react ? "" : "fire_within = 1,",
                     theirs);
}

std::string stand(std::string_view type, double x, double y, std::string_view more) {
  return fmt::format(R"({{ type = "{}", at = [{}, {}]{}{} }}, )", type, x, y, more.empty() ? "" : ", ", more);
}

std::string patch(std::string_view kind, int left, int top, int right, int bottom) {
  return fmt::format(R"({{ kind = "{}", points = [[{}, {}], [{}, {}]] }}, )", kind, left, top, right, bottom);
}

bool has_initiative(const TestGame& game, Viewer side) {
  return game.match().standing(side).awaited == std::vector{side_of(side)};
}

std::vector<wire::Feature> features(const TestGame& game, Viewer viewer, std::string_view kind) {
  std::vector<wire::Feature> found;
  const auto view = game.view(viewer);
  for (const auto& feature : view.features()) {
    if (feature.kind() == kind) found.push_back(feature);
  }
  return found;
}

std::map<std::string, std::string> percentages(const TestGame& game, Viewer side, std::string_view order) {
  std::map<std::string, std::string> percents;
  const auto odds = game.odds(side, order);
  for (const auto* list : {&odds.chances(), &odds.totals()}) {
    for (const auto& chance : *list) percents[chance.outcome()] = chance.percent();
  }
  return percents;
}

}  // namespace starshell::indochina_test
