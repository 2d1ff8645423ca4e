#include "support/test_game.hpp"

#include <stdexcept>

#include "engine/position.hpp"
#include "engine/random.hpp"
#include "rules/library.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell {
namespace {

template <class T>
T must(OrRefusal<T> value, std::string_view what) {
  if (!value) throw std::runtime_error(fmt::format("{}: {}", what, value.error().reason));
  if constexpr (!std::is_void_v<T>) return std::move(*value);
}

auto load_files(std::string_view scenario, std::string_view house_rules) {
  return library().load({std::string(scenario), {}, std::string(house_rules), "club.toml"}, "test.toml");
}

}  // namespace

std::string mistakes_in(std::string_view scenario, std::string_view house_rules) {
  const auto loaded = load_files(scenario, house_rules);
  return loaded ? "" : loaded.error().reason;
}

TestGame::TestGame(std::string_view scenario, GameOptions options, std::uint64_t seed, std::string_view house_rules) {
  Random random(seed);
  Seed bytes{};
  for (auto& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
  past_.steps.push_back(must(load_files(scenario, house_rules), "the scenario")->begin(options, bytes));
}

Past::Recalled TestGame::Steps::step(std::uint64_t number) const {
  return {steps.at(number - 1).next->save(), steps.at(number - 1).told};
}

std::string TestGame::adopt(Viewer side, std::string_view order, OrRefusal<Step> step) {
  past_.steps.push_back(must(std::move(step), order));
  return told(side);
}

std::string TestGame::play(Viewer side, std::string_view order, const std::vector<int>& faces) {
  try {
    return adopt(side, order, replay(match(), side, order, faces, &past_));
  } catch (const BrokenInvariant& broken) {
    throw std::runtime_error(fmt::format("{}: {}", order, broken.what()));
  }
}

std::string TestGame::roll(Viewer side, std::string_view order) {
  return adopt(side, order, match().order_with(past_, side, order, {}));
}

std::string TestGame::refusal(Viewer side, std::string_view order) const {
  const auto step = match().order_with(past_, side, order, {});
  return step ? "" : step.error().reason;
}

std::string TestGame::bytes(Viewer viewer) const {
  const auto found = std::ranges::find(last().told, viewer, &Told::viewer);
  return found == last().told.end() ? "" : found->response;
}

wire::Update TestGame::update(Viewer viewer) const {
  wire::Response response;
  response.ParseFromString(bytes(viewer));
  return response.update();
}

std::string TestGame::told(Viewer viewer) const {
  std::string text;
  const auto last = update(viewer);
  for (const auto& report : last.reports()) {
    text += report.text() + "\n";
    for (const auto& roll : report.rolls()) text += "  " + roll.text() + "\n";
  }
  return text;
}

wire::View TestGame::view(Viewer viewer) const {
  wire::View whole;
  match().view(viewer, whole);
  return whole;
}

std::optional<wire::Piece> TestGame::piece(Viewer viewer, std::string_view called) const {
  const auto whole = view(viewer);
  for (const auto& piece : whole.pieces()) {
    if (!piece.has_last_seen() && (piece.label() == called || piece.name() == called)) return piece;
  }
  return std::nullopt;
}

Point TestGame::place(Viewer viewer, std::string_view called) const {
  return from_wire(piece(viewer, called).value().at());
}

bool TestGame::has_badge(Viewer viewer, std::string_view called, std::string_view badge) const {
  return std::ranges::count(piece(viewer, called).value().badges(), badge) > 0;
}

wire::Odds TestGame::odds(Viewer side, std::string_view order) const {
  wire::Odds answer;
  must(match().odds(side, order, answer), order);
  return answer;
}

std::map<std::string, std::string> TestGame::chances(Viewer side, std::string_view order) const {
  std::map<std::string, std::string> fractions;
  const auto answer = odds(side, order);
  for (const auto* list : {&answer.chances(), &answer.totals()}) {
    for (const auto& chance : *list) fractions[chance.outcome()] = chance.fraction();
  }
  return fractions;
}

}  // namespace starshell
