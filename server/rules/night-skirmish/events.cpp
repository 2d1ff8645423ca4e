#include "night/events.hpp"

#include "common/text.hpp"
#include "night/deployment.hpp"

namespace starshell::night {
namespace {

constexpr int over_and_done = 0;

void deliver(const Setup& setup, Referee& referee, const Event& event) {
  if (event.message.empty()) return;
  if (!event.side) {
    referee.tell(Audience::everyone(), News::notice, "{}", {event.message});
    return;
  }
  referee.tell(Audience::only(*event.side).without(Audience::umpire_alone()), News::notice, "{}", {event.message});
  referee.tell(Audience::umpire_alone(), News::notice, "Message for {}: {}",
               {setup.setting.side(*event.side).name, event.message});
}

void change_the_light(const Setup& setup, Scene& scene, Referee& referee, const Event& event) {
  if (event.night && *event.night != scene.night) {
    scene.night = *event.night;
    referee.tell(Audience::everyone(), News::event, "Conditions change: {}.", {in_words(scene.night)});
  }
  for (const bool burning : {true, false}) {
    for (const auto lamp : burning ? event.lit : event.doused) {
      if (scene.burning[lamp] == burning) continue;
      scene.burning[lamp] = burning;
      referee.tell(Audience::everyone(), News::event, burning ? "{} is lit." : "{} goes out.",
                   {setup.setting.lamps[lamp].name});
    }
  }
}

void reinforce(const Setup& setup, State& state, Referee& referee, SideId side, const Party& party) {
  std::vector<std::string> numbers;
  for (const auto& piece : bring_on(setup, state, referee, side, party))
    numbers.push_back(std::to_string(piece.number));
  if (numbers.empty()) return;
  referee.tell(setup.setting.blind ? Audience::only(side) : Audience::everyone(), News::sighting,
               "Reinforcements for {}: {} {}.",
               {setup.setting.side(side).name, numbers.size() == 1 ? "marker" : "markers", listing(numbers, "and")});
}

// From the side's own view, and from what it has done or been told.
bool has_come_about(Cue cue, const Outlook& outlook, const State& state) {
  const SideState& side = state[outlook.side()];
  const auto any_friend = [&](auto test) {
    return std::ranges::any_of(outlook.friends(), [&](const Shown* piece) { return test(*piece); });
  };
  switch (cue) {
    case Cue::acted:
      return std::ranges::any_of(state.pieces,
                                 [&](const Piece& piece) { return piece.side == outlook.side() && piece.acted; });
    case Cue::enemy_seen: return !outlook.enemies().empty();
    case Cue::enemy_spotted: return side.found_a_figure;
    case Cue::false_marker_found: return side.found_a_false_marker;
    case Cue::spotted: return any_friend([](const Shown& piece) { return piece.details.spotted; });
    case Cue::false_marker_lost: return side.lost_a_false_marker;
    case Cue::hiding: return any_friend([](const Shown& piece) { return piece.details.secrets->hiding; });
    case Cue::sneaking:
      return any_friend(
          [](const Shown& piece) { return piece.details.secrets->evading && !piece.details.secrets->hiding; });
    case Cue::in_light: return any_friend([&](const Shown& piece) { return outlook.lit(*piece.at); });
    case Cue::unloaded:
      return any_friend([](const Shown& piece) { return piece.details.figure && !piece.details.secrets->loaded; });
    case Cue::wounded: return any_friend([](const Shown& piece) { return piece.details.wound != Wound::none; });
  }
  return false;
}

bool is_due(const State& state, std::size_t event) {
  return state.timetable[event] != over_and_done && state.timetable[event] <= state.progress.turn;
}

}  // namespace

void set_timetable(const Setup& setup, State& state, Referee& referee) {
  for (const auto& event : setup.events) {
    state.timetable.push_back(event.turn.thrown(referee.dice(), "timing", Audience::umpire_alone()));
    if (event.turn.count == 0) continue;
    referee.tell_with_rolls(Audience::umpire_alone(), News::event, "Event {} is due in turn {}.",
                            {static_cast<int>(state.timetable.size()), state.timetable.back()});
  }
}

void run_timetable(const Setup& setup, State& state, Referee& referee) {
  for (std::size_t i = 0; i < setup.events.size(); ++i) {
    const Event& event = setup.events[i];
    if (event.cue || !is_due(state, i)) continue;
    state.timetable[i] = over_and_done;
    const bool still_playing = !event.side || state.progress.plays(*event.side);
    if (still_playing) deliver(setup, referee, event);
    change_the_light(setup, state.scene, referee, event);
    if (event.party && still_playing) reinforce(setup, state, referee, *event.side, *event.party);
  }
}

void take_cues(const Setup& setup, State& state, Referee& referee) {
  if (state.progress.result) return;
  for (const auto side : state.progress.playing) {
    std::optional<Known> known;
    for (std::size_t i = 0; i < setup.events.size(); ++i) {
      const Event& event = setup.events[i];
      if (!event.cue || event.side != side || !is_due(state, i)) continue;
      if (!known) known = observe(setup, state, viewer_of(side));
      if (!has_come_about(*event.cue, Outlook(setup.setting, *known), state)) continue;
      state.timetable[i] = over_and_done;
      deliver(setup, referee, event);
    }
  }
}

}  // namespace starshell::night
