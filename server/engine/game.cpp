#include "engine/game.hpp"

#include "common/choosing.hpp"
#include "common/era.hpp"
#include "common/text.hpp"
#include "engine/act.hpp"
#include "engine/patch.hpp"
#include "engine/random.hpp"
#include "engine/to_wire.hpp"
#include "engine/witness.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell {
namespace {

constexpr int saved_format = 1;

std::vector<Verb> players_verbs(const Opening& opening, bool umpired) {
  auto verbs = opening.verbs();
  std::ranges::move(table_talk_verbs(umpired), std::back_inserter(verbs));
  return verbs;
}

std::vector<Verb> verbs_for_the_umpire(const Opening& opening) {
  auto verbs = umpires_verbs();
  std::ranges::copy_if(opening.verbs(), std::back_inserter(verbs), &Verb::umpire_too);
  return verbs;
}

// A reason is free text, so it is cut off before the rest is read.
OrRefusal<std::vector<Phrase>> read_ruling(const Grammar& grammar, std::string_view text) {
  const std::string line = printable(text);
  const auto words = split(line);
  const auto because = std::ranges::find(words, "because", fold);
  const bool is_talk = !words.empty() && (fold(words.front()) == "say" || fold(words.front()) == "tell");
  if (is_talk || because == words.begin() || words.end() - because < 2 || text.size() > max_order_bytes)
    return grammar.read(text);
  std::string_view head(line.data(), because[-1].end());
  if (head.ends_with(',')) head.remove_suffix(1);
  auto readings = grammar.read(head);
  if (readings) {
    for (auto& phrase : *readings)
      phrase.slots.emplace_back("REASON", std::string(because[1].begin(), words.back().end()));
  }
  return readings;
}

// The umpire's patterns run words together ("set Young Pike wound heavy"), so each reading is tried. The refusal that
// says most is one that got past finding a piece or a side.
OrRefusal<Step> obey_the_umpire(const Game& game, std::string_view text, const Past* past, Faces* recorded) {
  const auto readings = read_ruling(game.scenario().grammar(Viewer::umpire, true), text);
  if (!readings) return refuse(readings);
  std::optional<Refusal> refusal;
  for (const auto& phrase : *readings) {
    Act act(game, past, recorded);
    const auto obeyed = obey_umpire(act, text, phrase);
    if (obeyed) return std::move(act).finish();
    const auto is_vague = [](const Refusal& no) { return no.reason.starts_with("There is no such"); };
    const bool fuller_name = !phrase["FIELD"].empty() && !is_vague(obeyed.error());
    if (!refusal || is_vague(*refusal) || fuller_name) refusal = obeyed.error();
  }
  return tl::unexpected(*refusal);
}

OrRefusal<Step> obey(const Game& game, Viewer viewer, std::string_view text, std::optional<std::uint32_t> go,
                     const Past* past, Faces* recorded) {
  if (const auto first_go = game.ledger().first_go; go && first_go != 0) {
    if (era_of(*go) != era_of(game.standing(viewer).go)) {
      return refuse("That order was written before the game was restored from a saved copy. See how things stand now.");
    }
    *go -= first_go;
  }
  const bool umpired = game.ledger().umpire;
  if (viewer == Viewer::umpire && umpired) return obey_the_umpire(game, text, past, recorded);
  if (!is_side(viewer)) return refuse("A spectator cannot give orders.");
  const Grammar& grammar = game.scenario().grammar(viewer, umpired);
  const auto readings = grammar.read(text);
  if (!readings) {
    if (umpired && fold(text).starts_with("undo"))
      return refuse("Only the umpire can take an order back. \"ask\" him.");
    const auto ruling = game.scenario().grammar(Viewer::umpire, true).read(text);
    const bool is_his_alone = ruling && std::ranges::count(grammar.verbs(), ruling->front().verb, &Verb::name) == 0;
    return is_his_alone ? refuse("Only an umpire can give that order.") : refuse(readings);
  }
  Act act(game, past, recorded);
  return obey_player(act, side_of(viewer), text, *readings, go).map([&] { return std::move(act).finish(); });
}

}  // namespace

LoadedScenario::LoadedScenario(Programme programme, std::shared_ptr<const Opening> opening)
    : programme_(std::move(programme)),
      opening_(std::move(opening)),
      alone_(players_verbs(*opening_, false)),
      umpired_(players_verbs(*opening_, true)),
      umpires_(verbs_for_the_umpire(*opening_)) {
  for (std::size_t side = 0; side < programme_.billing.sides.size(); ++side)
    viewers_.push_back(viewer_of(side_at(side)));
  viewers_.push_back(Viewer::spectator);
  viewers_.push_back(Viewer::umpire);
}

const Grammar& LoadedScenario::grammar(Viewer viewer, bool umpired) const {
  return viewer == Viewer::umpire ? umpires_ : umpired ? umpired_ : alone_;
}

bool LoadedScenario::is_any_time(std::string_view verb) const {
  return std::ranges::any_of(alone_.verbs(), [&](const Verb& one) { return one.any_time && one.name == verb; });
}

std::string LoadedScenario::name_of(Viewer viewer) const {
  if (is_side(viewer)) return billing().sides[index(viewer)].name;
  return viewer == Viewer::umpire ? "Umpire" : "Spectator";
}

std::string LoadedScenario::names_of(std::span<const SideId> sides) const {
  std::vector<std::string> names;
  for (const auto side : sides) names.push_back(name_of(side));
  return listing(names, "and");
}

OrRefusal<SideId> LoadedScenario::side_called(std::string_view words) const {
  if (words.ends_with(':') || words.ends_with(',')) words.remove_suffix(1);
  std::vector<Choice> choices;
  for (const auto& side : billing().sides) choices.push_back({side.id, side.name});
  return choose(words, choices, "side").map(side_at);
}

Step LoadedScenario::start(GameOptions options, const Seed& seed, bool witnessed) const {
  const Game unborn(
      shared_from_this(),
      {.umpire = options.umpire, .silent = options.silent, .dice = {.seed = seed}, .witnessed = witnessed}, nullptr);
  Act act(unborn);
  act.change(Viewer::umpire, "",
             [&](Referee& referee) { return opening_->start(options, viewers(options.umpire || witnessed), referee); },
             {});
  return std::move(act).finish();
}

std::shared_ptr<const Match> LoadedScenario::resume(std::string_view saved) const { return restore(saved); }

std::shared_ptr<const Game> LoadedScenario::restore(std::string_view saved) const {
  Decoder in(saved);
  ensure(in.list() == 3 && in.number() == saved_format, "the game was stored by a newer version");
  Ledger ledger;
  codec::read(in, ledger);
  auto position = opening_->restore(in, [&] {
    if (in.finished()) return false;
    codec::read_patch(in, ledger);
    return true;
  });
  ensure(ledger.sequences.size() == max_viewers && ledger.rolls_shown.size() == max_viewers,
         "a stored game is damaged");
  return std::make_shared<const Game>(shared_from_this(), std::move(ledger), std::move(position));
}

std::string Game::save() const {
  Encoder out;
  out.list(3);
  out.number(saved_format);
  codec::write(out, ledger_);
  position_->save(out);
  return std::move(out).finish();
}

std::string Game::save_since(const Match& earlier) const {
  const auto* const before = dynamic_cast<const Game*>(&earlier);
  if (before == nullptr) return {};
  Encoder out;
  codec::write_patch(out, before->ledger_, ledger_);
  position_->save_since(*before->position_, out);
  return std::move(out).finish();
}

OrRefusal<Step> Game::order(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go) const {
  return obey(*this, viewer, text, go, nullptr, nullptr);
}

OrRefusal<Step> Game::order_with(const Past& past, Viewer viewer, std::string_view text,
                                 std::optional<std::uint32_t> go) const {
  return obey(*this, viewer, text, go, &past, nullptr);
}

Step Game::claim(Viewer viewer, std::string_view contribution) const {
  Act act(*this);
  act.ledger().dice.contribute(contribution);
  act.tell(Audience::everyone(), News::notice, fmt::format("Seat taken: {}.", scenario_->name_of(viewer)));
  return std::move(act).finish();
}

Step Game::announce(Audience audience, std::string_view text) const {
  Act act(*this);
  act.tell(audience, News::notice, printable(text));
  return std::move(act).finish();
}

std::vector<SideId> Game::awaited(Viewer viewer) const {
  if (ledger_.paused || ledger_.timeline.verdict) return {};
  auto sides = progress().awaited;
  std::erase_if(
      sides, [&](SideId side) { return Audience::only(side).includes(viewer) && ledger_.holds_for(viewer_of(side)); });
  return sides;
}

bool Game::awaits(Viewer viewer) const {
  return is_side(viewer) && std::ranges::count(awaited(viewer), side_of(viewer)) > 0;
}

Standing Game::standing(Viewer viewer) const {
  const auto& result = progress().result;
  return {ledger_.first_go + progress().go, awaited(viewer), result.has_value(),
          result ? result->winners : std::vector<SideId>{}};
}

// Empty where the rule set's own stands.
std::string Game::prompt(Viewer viewer) const {
  const bool umpire = viewer == Viewer::umpire;
  if (progress().result) return progress().result->text;
  if (const auto& verdict = ledger_.timeline.verdict) {
    return umpire ? fmt::format("{} \"finish\" lets that stand and lays the secrets open.", verdict->text)
                  : "Play has ended. The result is with the umpire.";
  }
  if (ledger_.holds_for(viewer)) {
    if (!umpire) return "Your order is with the umpire.";
    const HeldOrder& order = ledger_.held.front();
    const std::string whose = scenario_->name_of(order.side);
    if (order.rolls.empty())
      return fmt::format("\"accept\" or \"reject\" this order. {}: {}", whose, quote(trim(order.text)));
    return fmt::format("\"accept\", \"reroll\" or \"set roll to N\". {}, {}", whose, order.roll_text);
  }
  if (ledger_.paused) return umpire ? "Paused. \"resume\" lets play go on." : "The umpire has paused the game.";
  return awaits(viewer) ? "" : fmt::format("Waiting for {}.", scenario_->names_of(progress().awaited));
}

void Game::show_status(Viewer viewer, wire::Status& out) const {
  Progress shown = progress();
  shown.awaited = awaited(viewer);
  shown.go += ledger_.first_go;
  to_wire(shown, out);
  for (const auto side : ledger_.draw_offers) out.add_draw_offers(static_cast<std::uint32_t>(side));
  position_->show_status(viewer, out);
  out.set_paused(ledger_.paused);
  out.set_held(ledger_.holds_for(viewer));
  if (ledger_.timeline.verdict) out.set_phase("judgement");
  if (progress().result) out.mutable_result()->set_dice_seed(ledger_.dice.seed.data(), ledger_.dice.seed.size());
  if (std::string own = prompt(viewer); !own.empty()) out.set_prompt(std::move(own));
}

void Game::show(Viewer viewer, wire::View& out) const {
  position_->show(viewer, out);
  show_status(viewer, *out.mutable_status());
}

void Game::view(Viewer viewer, wire::View& out) const {
  out.Clear();
  out.set_sequence(sequence(viewer));
  to_wire(scenario_->billing(), out);
  to_wire(viewer, scenario_->name_of(viewer), *out.mutable_seat());
  if (is_side(viewer)) out.set_briefing(scenario_->briefing(side_of(viewer)));
  out.set_has_umpire(ledger_.umpire);
  out.set_dice_commitment(dice_commitment());
  for (const auto& verb : scenario_->grammar(viewer, ledger_.umpire).verbs()) to_wire(verb, *out.add_verbs());
  show(viewer, out);
  for (const auto& offer : on_offer(viewer)) to_wire(offer, *out.add_offers());
}

std::vector<Offer> Game::on_offer(Viewer viewer) const {
  std::vector<Offer> all;
  const auto offer = [&](std::string example) {
    all.push_back({example.substr(0, example.find(' ')), example, {}, {}});
  };
  if (viewer == Viewer::spectator) return all;
  const auto& verbs = scenario_->grammar(viewer, ledger_.umpire).verbs();
  if (awaits(viewer)) {
    all = position_->on_offer(side_of(viewer));
  } else if (std::ranges::any_of(verbs, &Verb::any_time) && !ledger_.paused && !progress().result &&
             !ledger_.timeline.verdict) {
    const SideId side = is_side(viewer) ? side_of(viewer) : progress().playing.front();
    if (progress().plays(side) && !ledger_.holds_for(viewer)) all = position_->on_offer(side);
    std::erase_if(all, [&](const Offer& one) {
      return std::ranges::none_of(verbs, [&](const Verb& verb) { return verb.any_time && verb.name == one.verb; });
    });
  }
  offer("say Good luck");
  if (is_side(viewer)) {
    offer("team Keep out of the light");
    if (ledger_.umpire) offer("ask May I take that back?");
    if (!may_play(*scenario_, ledger_, progress(), side_of(viewer))) return all;
    if (ledger_.take_back && std::ranges::count(ledger_.take_back->allowed_by, side_of(viewer)) == 0) offer("allow");
    if (ledger_.take_back) offer("deny");
    if (std::ranges::count(ledger_.draw_offers, side_of(viewer)) == 0) offer("draw");
    offer("resign");
    return all;
  }
  offer(fmt::format("tell {} You hear a twig snap", scenario_->billing().sides.front().id));
  if (progress().result) return all;
  if (ledger_.timeline.verdict) offer("finish");
  if (!ledger_.held.empty()) {
    for (const auto* example : {"accept", "reject"}) offer(example);
    if (!ledger_.held.front().rolls.empty()) offer("reroll");
  }
  if (ledger_.timeline.last.number != 0) offer(fmt::format("rewind {}", ledger_.timeline.last.number));
  for (const auto* example : {"hold all", "rulings", ledger_.paused ? "resume" : "pause", "declare draw"})
    offer(example);
  return all;
}

void Game::offers(Viewer viewer, wire::Offers& out) const {
  out.Clear();
  out.set_sequence(sequence(viewer));
  for (const auto& offer : on_offer(viewer)) to_wire(offer, *out.add_offers());
}

OrRefusal<void> Game::odds(Viewer viewer, std::string_view text, wire::Odds& out) const {
  if (viewer == Viewer::spectator)
    return refuse("Odds are worked out from what a side knows, so a spectator cannot ask.");
  const auto readings = scenario_->grammar(viewer, ledger_.umpire).read(text);
  if (viewer == Viewer::umpire) {
    if (!readings || readings->front().verb != "for")
      return refuse("Ask for a side's odds, as in \"odds for SIDE ORDER\".");
    return scenario_->side_called(readings->front()["SIDE"]).and_then([&](SideId side) {
      return odds(viewer_of(side), readings->front()["ORDER"], out);
    });
  }
  if (!readings) return refuse(readings);
  if (is_table_talk(readings->front().verb)) return refuse("That order rolls no dice and moves nothing.");
  if (auto playing = may_play(*scenario_, ledger_, progress(), side_of(viewer)); !playing) return playing;
  const auto forecast = position_->foresee(side_of(viewer), *readings);
  if (!forecast) return refuse(forecast);
  const auto chances = forecast->contest ? odds_of(forecast->contest) : Odds{};
  if (!chances) return refuse(chances);
  out.Clear();
  to_wire(*forecast, *chances, out);
  return {};
}

std::optional<std::string> Game::advise_as(const Opponent& opponent, Viewer viewer, std::uint64_t random_seed) const {
  if (!awaits(viewer)) return std::nullopt;
  if (!scenario_->billing().no_computer.empty()) return idle_order(viewer);
  Random random(random_seed);
  return position_->advice(side_of(viewer), random, opponent);
}

std::optional<std::string> Game::idle_order(Viewer viewer) const {
  if (!awaits(viewer)) return std::nullopt;
  return position_->order_when_idle(side_of(viewer));
}

void Game::areas(Viewer viewer, std::optional<std::uint32_t> piece, wire::Areas& out) const {
  out.Clear();
  out.set_sequence(sequence(viewer));
  if (!is_side(viewer) || !may_play(*scenario_, ledger_, progress(), side_of(viewer))) return;
  wire::View shown;
  position_->show_areas(side_of(viewer), piece ? std::optional(ContactId{*piece}) : std::nullopt, shown);
  out.mutable_areas()->Swap(shown.mutable_features());
}

std::shared_ptr<const Scenario> make_scenario(Programme programme, std::shared_ptr<const Opening> opening) {
  return std::make_shared<const LoadedScenario>(std::move(programme), std::move(opening));
}

Step begin_witnessed(const Scenario& scenario, GameOptions options, const Seed& seed) {
  return dynamic_cast<const LoadedScenario&>(scenario).start(options, seed, true);
}

OrRefusal<Step> replay(const Match& match, Viewer viewer, std::string_view text, std::span<const int> faces,
                       const Past* past) {
  RecordedFaces recorded(faces);
  auto step = obey(dynamic_cast<const Game&>(match), viewer, text, std::nullopt, past, &recorded);
  ensure(!step || recorded.used_up(), "recorded faces were left over");
  return step;
}

}  // namespace starshell
