#include "suite.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <stdexcept>

#include "common/text.hpp"
#include "rules/library.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::conformance {
namespace {

std::vector<RuleSet>& registry() {
  static std::vector<RuleSet> all;
  return all;
}

int setting(const char* variable, int usual) {
  const char* const text = std::getenv(variable);
  if (text == nullptr) return usual;
  const auto number = read_whole_number(text);
  if (!number || *number == 0) throw std::runtime_error(fmt::format("{} must be a whole number above 0.", variable));
  return *number;
}

template <class T>
T granted(OrRefusal<T> value) {
  if (!value) throw std::runtime_error(value.error().reason);
  return std::move(*value);
}

}  // namespace

bool join(RuleSet rules) {
  registry().push_back(std::move(rules));
  return true;
}

const std::vector<RuleSet>& rule_sets() { return registry(); }

std::vector<std::string> rule_set_names() {
  std::vector<std::string> names;
  for (const auto& rules : registry()) names.push_back(rules.name);
  return names;
}

const RuleSet& rule_set(std::string_view name) {
  const auto found = std::ranges::find(registry(), name, &RuleSet::name);
  if (found == registry().end()) throw std::runtime_error(fmt::format("{} has not joined: see suite.hpp.", name));
  return *found;
}

int twin_orders() { return setting("STARSHELL_TWIN_ORDERS", 20'000); }
int games_to_play() { return setting("STARSHELL_GAMES", 3); }

Random random_for(std::string_view purpose, int number) {
  Random random(static_cast<std::uint64_t>(setting("STARSHELL_SEED", 1)));
  for (const char letter : purpose) random = Random(random.next() ^ static_cast<unsigned char>(letter));
  return Random(Random(random.next() ^ static_cast<std::uint64_t>(number)).next());
}

Seed seed_from(Random& random) {
  Seed seed{};
  for (auto& byte : seed) byte = static_cast<std::uint8_t>(random.next());
  return seed;
}

std::string shipped(std::string_view name) { return granted(library().shipped(name)); }

std::shared_ptr<const Scenario> load(const std::string& scenario) {
  return granted(library().load({scenario, {}}, "scenario"));
}

std::vector<Viewer> seats_at(const Scenario& scenario) {
  std::vector<Viewer> seats(scenario.billing().sides.size() + 1, Viewer::spectator);
  for (std::size_t side = 0; side + 1 < seats.size(); ++side) seats[side] = viewer_of(side_at(side));
  return seats;
}

std::string contribution_of(Viewer viewer) { return fmt::format("{:32}", index(viewer)); }

std::string_view bytes_for(const Step& step, Viewer viewer) {
  for (const auto& told : step.told) {
    if (told.viewer == viewer) return told.response;
  }
  return {};
}

wire::Update update_for(const Step& step, Viewer viewer) {
  const auto bytes = bytes_for(step, viewer);
  wire::Response response;
  ensure(response.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())), "an update is malformed");
  return std::move(*response.mutable_update());
}

wire::View view_of(const Match& match, Viewer viewer) {
  wire::View view;
  match.view(viewer, view);
  return view;
}

std::string test_name(std::string words) {
  std::erase(words, ',');
  std::ranges::replace_if(words, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return words;
}

}  // namespace starshell::conformance
