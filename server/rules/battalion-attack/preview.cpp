// What a side could do now, and what an order would come to.
#include "battalion/orders.hpp"
#include "common/text.hpp"
#include "engine/overloaded.hpp"

namespace starshell::battalion {
namespace {

// The outcome of a hit, as far as the viewer knows the track of the side that takes it.
std::string effect_of_hit(const Outlook& outlook, SideId side, int range) {
  const auto& track = outlook.known.situation[side].track;
  if (!track) return "hit";
  return *track + outlook.rules.losses_at(range) >= outlook.rules.loss_track ? "hit and removed" : "hit and spent";
}

Forecast forecast_move(const Outlook& outlook, const Move& move) {
  Forecast forecast;
  for (const auto& [id, to] : move.steps) {
    const Shown& piece = outlook[id];
    const std::string name = capitalised(name_of(piece.details));
    forecast.summary += fmt::format("{}{} {} {} ({}).", forecast.summary.empty() ? "" : " ", name,
                                    piece.at ? "moves to" : "enters at", cell_name(to), in_words(outlook.map[to]));
    if (piece.at) forecast.tracks.push_back({id, {*piece.at, to}});
    if (piece.details.hidden && (outlook.seen_by_enemy(*piece.at) || outlook.seen_by_enemy(to))) {
      forecast.dangers.push_back(name + " would move in sight, and be turned over.");
    }
    std::vector<std::string> threats;
    for (const auto* enemy : outlook.enemies) {
      const Aim aim = outlook.aim(enemy->details, *enemy->at, to);
      if (aim.sixths() > 0) threats.push_back(fmt::format("{} on {}", name_of(enemy->details), aim.needs()));
    }
    if (!threats.empty())
      forecast.dangers.push_back(fmt::format("{} could be hit by {}.", cell_name(to), listing(threats, "or")));
  }
  return forecast;
}

Forecast forecast_fire(const Outlook& outlook, const Fire& fire) {
  const Shown& target = outlook[fire.target];
  const Shown* firer = fire.firer ? &outlook[*fire.firer] : nullptr;
  const std::string name = firer != nullptr ? capitalised(name_of(firer->details)) : "The mortar";
  Forecast forecast{fmt::format("{} fires on {} in {}, and hits on {}.", name, name_of(target.details),
                                cell_name(*target.at), fire.aim.needs())};
  if (target.details.hidden) forecast.assumptions.emplace_back("a hit does nothing if the marker is false");
  if (firer != nullptr && firer->details.hidden) forecast.dangers.push_back(name + " would be turned over.");
  if (firer != nullptr && firer->details.kind == Kind::rifles && outlook.side == attacker &&
      outlook.tally.shots + 1 == outlook.rules.ammunition_track) {
    forecast.dangers.push_back(name + " would run out of ammunition, and be withdrawn.");
  }
  const int range = firer != nullptr ? hexes::range(*firer->at, *target.at) : 0;
  forecast.contest = [test = fire.aim.test(firer != nullptr ? "fire" : "mortar", Audience::only(outlook.side)),
                      hit = effect_of_hit(outlook, target.details.side, range)](Dice& dice) {
    return dice.test(test) ? hit : "miss";
  };
  return forecast;
}

Forecast forecast_assault(const Outlook& outlook, const Assault& assault) {
  const Shown& target = outlook[assault.target];
  return {.summary = capitalised(fmt::format("{} assaults {} in {}.", name_of(outlook[assault.piece].details),
                                             name_of(target.details), cell_name(*target.at))),
          .contest = [test = assault_test(outlook.rules),
                      failure = "thrown back, " + effect_of_hit(outlook, outlook.side, 1)](Dice& dice) {
            return dice.test(test) ? "enemy removed" : failure;
          }};
}

}  // namespace

std::string Option::text() const {
  if (target == nullptr) return fmt::format("move {} to {}", piece->details.label, cell_name(to));
  if (piece == nullptr) return "mortar " + target->details.label;
  return fmt::format("{} {} with {}", verb, target->details.label, piece->details.label);
}

std::vector<Option> options_of(const Outlook& outlook) {
  std::vector<Option> options;
  for (const auto* enemy : outlook.enemies) {
    const int sixths = outlook.mortar_ready() ? outlook.aim_mortar(*enemy->at).sixths() : 0;
    if (sixths > 0) options.push_back({"mortar", nullptr, enemy, *enemy->at, sixths});
  }
  for (const auto* piece : outlook.friends) {
    if (piece->details.spent) continue;
    for (const Point hex : outlook.moves_of(*piece)) options.push_back({"move", piece, nullptr, hex});
    if (!piece->at || !piece->details.platoon()) continue;
    for (const auto* enemy : outlook.enemies) {
      const int sixths = outlook.aim(piece->details, *piece->at, *enemy->at).sixths();
      if (sixths > 0) options.push_back({"fire", piece, enemy, *enemy->at, sixths});
      if (enemy->details.hit && hexes::range(*piece->at, *enemy->at) == 1)
        options.push_back({"assault", piece, enemy, *enemy->at});
    }
  }
  return options;
}

std::vector<Offer> offers(const Setting& setting, const Known& known) {
  const Outlook outlook(setting, known);
  std::vector<Offer> all;
  const auto add_once = [](std::vector<std::string>& labels, const Shown* piece) {
    if (piece != nullptr && std::ranges::count(labels, piece->details.label) == 0)
      labels.push_back(piece->details.label);
  };
  if (known.progress.deploying()) {
    all.push_back({"deploy", "deploy auto"});
    for (const auto* piece : outlook.friends) add_once(all.back().pieces, piece);
  } else {
    for (const auto& option : options_of(outlook)) {
      auto offer = std::ranges::find(all, option.verb, &Offer::verb);
      if (offer == all.end()) offer = all.insert(offer, {std::string(option.verb), option.text()});
      add_once(offer->pieces, option.piece);
      add_once(offer->targets, option.target);
    }
  }
  if (parse(setting, known, {"end"})) all.push_back({"end", "end"});
  return all;
}

Forecast forecast(const Setting& setting, const Known& known, const Order& order) {
  const Outlook outlook(setting, known);
  return std::visit(Overloaded{
                        [](const Deploy&) { return Forecast{"You deploy, unseen by the enemy."}; },
                        [&](const Move& move) { return forecast_move(outlook, move); },
                        [&](const Fire& fire) { return forecast_fire(outlook, fire); },
                        [&](const Assault& assault) { return forecast_assault(outlook, assault); },
                        [](const End&) { return Forecast{"Your turn ends, and your spent platoons recover."}; },
                    },
                    order);
}

}  // namespace starshell::battalion
