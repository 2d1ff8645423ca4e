// The [[events]] of a scenario file.
#include "common/text.hpp"
#include "night/events.hpp"
#include "night/forces.hpp"

namespace starshell::night {
namespace {

// docs/scenarios.md lists these.
constexpr int most_turns = 500;
constexpr std::size_t most_events = 100;
constexpr std::size_t longest_message = 1000;

// One name, or a list of them.
std::vector<std::size_t> read_lamps_named(const Field& field, const Setting& setting) {
  std::vector<std::size_t> lamps;
  if (field && setting.lamps.empty()) {
    field.mistake(
        "This scenario has no [[lights]]. Give it one with a \"name\", and \"lit = false\" if it starts out.");
    return lamps;
  }
  const auto names = names_of(setting.lamps);
  for (const auto& item : field.is_text() ? std::vector{field} : field.items(names.size())) {
    if (const auto lamp = item.choice(names)) lamps.push_back(*lamp);
  }
  return lamps;
}

Event read_event(const Field& entry, std::span<const std::string> side_ids, const Setting& setting,
                 ForceReader& forces) {
  Event event;
  event.cue = entry["when"].one_of<Cue>({"acted", "enemy seen", "enemy spotted", "false marker found", "spotted",
                                         "false marker lost", "hiding", "sneaking", "in light", "unloaded", "wounded"});
  override_with(event.turn, read_turn(entry["turn"]));
  if (!entry["turn"] && !entry["when"]) entry.mistake("An event needs a \"turn\" or a \"when\".");
  const int latest = setting.turns_on(setting.night.value_or(Night::no_moon), setting.turns.most());
  if (entry["turn"] && entry.sound() && latest > 0 && event.turn.least() > latest) {
    entry["turn"].mistake("This would never happen: the game lasts {} at most.", count_of(latest, "turn"));
  }
  if (const auto side = entry["side"].choice(side_ids)) event.side = side_at(*side);
  event.message = entry["message"].text(longest_message).value_or("");
  event.night = entry["night"].one_of<Night>({"full-moon", "half-moon", "no-moon", "light-fog", "thick-fog"});
  event.lit = read_lamps_named(entry["light"], setting);
  event.doused = read_lamps_named(entry["douse"], setting);
  for (const auto lamp : event.doused) {
    if (std::ranges::count(event.lit, lamp) > 0)
      entry["douse"].mistake("{} is both lit and doused here.", quote(setting.lamps[lamp].name));
  }

  const bool reinforces = entry["sections"] || entry["false_markers"];
  if (entry["zone"] && !reinforces)
    entry["zone"].mistake("A zone is for \"sections\" or \"false_markers\" to arrive in.");
  if (reinforces && event.side) event.party = forces.read_reinforcements(entry, *event.side);
  if (reinforces && !entry["side"]) entry.mistake("Reinforcements need a \"side\".");
  const bool changes_the_table = reinforces || entry["night"] || entry["light"] || entry["douse"];
  if (entry["when"] && (changes_the_table || !entry["side"])) {
    entry["when"].mistake(
        "An event with \"when\" is a \"message\" for one \"side\" and nothing more, or the others would learn what it "
        "has done.");
  }
  if (!changes_the_table && event.message.empty() && entry.sound()) {
    entry.mistake("This event does nothing. Give it a \"message\", \"sections\", \"night\", \"light\" or \"douse\".");
  }
  return event;
}

}  // namespace

std::optional<Formula> read_turn(const Field& field) {
  if (!field.is_text()) {
    const auto turn = field.whole(1, most_turns);
    return turn ? std::optional(Formula{.add = *turn}) : std::nullopt;
  }
  const auto formula = read_formula(*field.verbatim());
  if (!formula) {
    field.mistake("{}", formula.error().reason);
  } else if (formula->least() < 1 || formula->most() > most_turns) {
    field.mistake("{} must be from 1 to {}, whatever the dice say.", quote(field.name()), most_turns);
  } else {
    return *formula;
  }
  return std::nullopt;
}

std::vector<Event> read_events(const Field& scenario, const Heading& heading, const Setting& setting,
                               ForceReader& forces) {
  std::vector<std::string> side_ids;
  side_ids.reserve(heading.sides.size());
  for (const auto& side : heading.sides) side_ids.push_back(side.id);
  std::vector<Event> events;
  for (const auto& entry : scenario["events"].tables(most_events)) {
    events.push_back(read_event(entry, side_ids, setting, forces));
  }
  return events;
}

}  // namespace starshell::night
