// Scenario files, with house rules and with the tables that a record brings. One that is taken must be playable.
#include <algorithm>

#include "fuzzing/games.hpp"
#include "fuzzing/mutation.hpp"
#include "rules/library.hpp"

namespace starshell::fuzz {
namespace {

bool read_scenario(std::string_view input) {
  constexpr std::uint64_t orders_to_try = 3;
  const auto loaded = library().load(files_in(input), "fuzzed.toml");
  if (!granted(loaded)) return false;
  const Scenario& scenario = **loaded;
  Step step = scenario.begin({.umpire = true, .shuffle = input.size() % 2 == 0}, Seed{});
  check_step(scenario, step);
  check_view(*step.next, Viewer::umpire);
  for (std::uint64_t number = 0; number < orders_to_try; ++number) {
    const auto awaited = step.next->standing(Viewer::umpire).awaited;
    if (awaited.empty()) break;
    const Viewer side = viewer_of(awaited.front());
    if (number == 0) check_view(*step.next, side);
    const auto order =
        scenario.billing().no_computer.empty() ? step.next->advise(side, number) : step.next->idle_order(side);
    auto next = step.next->order(side, order.value_or("end"), {});
    if (!granted(next)) break;
    step = std::move(*next);
  }
  return true;
}

// A change to a comment would be a run wasted.
std::string without_comments(std::string_view text) {
  std::string bare;
  while (!text.empty()) {
    auto line = take_until(text, "\n");
    if (!line.empty() && !line.starts_with("# ")) bare.append(take_until(line, "  # ")).append("\n");
  }
  return bare;
}

Texts scenario_seeds() {
  Texts seeds = project_files("fuzz/seeds/scenario");
  seeds.push_back(project_file("tests/conformance/playthroughs/smugglers-cove.toml"));
  Texts rule_sets;
  for (const auto& name : library().shipped_names()) {
    const auto scenario = library().load({library().shipped(name).value()}, name).value();
    seeds.push_back(without_comments(scenario->files().scenario));
    if (std::ranges::count(rule_sets, scenario->billing().rules) > 0) continue;
    rule_sets.push_back(scenario->billing().rules);
    seeds.push_back(seeds.back() + "#=== tables\n" + without_comments(scenario->files().tables));
  }
  return seeds;
}

Texts scenario_dictionary() {
  Texts words = words_in(scenario_seeds());
  words.insert(words.end(),
               {"[[", "]]", " = ", "\"\"\"", "'''", "{}", "[]", "inf", "nan", "0x", "1979-05-27", "\\u0000", "\\u001b",
                "\ufeff", "\xFF\xFE", "\u00a0", "\u201c", "\r", "#=== house rules\n"});
  return words;
}

}  // namespace

const Target scenario_target{"scenario", read_scenario, scenario_seeds, scenario_dictionary, mutate_text};

}  // namespace starshell::fuzz
