// A Match made of a Position and what lies outside the rules: dice keys, sequence numbers, talk, resigning and draws.
#include <algorithm>

#include "common/text.hpp"
#include "engine/codec.hpp"
#include "engine/position.hpp"
#include "engine/random.hpp"
#include "engine/to_wire.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell {

// What a game keeps beside its state.
struct Ledger {
  bool umpire = false;
  bool silent = false;
  DiceKeys dice;
  std::vector<std::uint64_t> sequences = std::vector<std::uint64_t>(max_viewers);
  std::vector<std::uint32_t> rolls_shown = std::vector<std::uint32_t>(max_viewers);
  std::vector<SideId> draw_offers;
};
BOOST_DESCRIBE_STRUCT(Ledger, (), (umpire, silent, dice, sequences, rolls_shown, draw_offers))

namespace {

constexpr int saved_format = 1;

std::vector<Verb> with_table_talk(std::vector<Verb> verbs) {
  verbs.push_back({"say", {"say TEXT"}, "Speak to everyone at the table."});
  verbs.push_back({"team", {"team TEXT"}, "Speak to your own side alone."});
  verbs.push_back({"draw", {"draw"}, "Offer a draw, or accept one. An offer lapses when your next turn begins."});
  verbs.push_back({"resign", {"resign"}, "Give up the game."});
  return verbs;
}

class LoadedScenario final : public Scenario, public std::enable_shared_from_this<LoadedScenario> {
 public:
  LoadedScenario(Programme programme, std::shared_ptr<const Opening> opening)
      : programme_(std::move(programme)), grammar_(with_table_talk(opening->verbs())), opening_(std::move(opening)) {
    for (std::size_t side = 0; side < billing().sides.size(); ++side) viewers_.push_back(viewer_of(side_at(side)));
    viewers_.push_back(Viewer::spectator);
    viewers_.push_back(Viewer::umpire);
  }

  const Billing& billing() const override { return programme_.billing; }
  const ScenarioFiles& files() const override { return programme_.files; }
  Step begin(GameOptions options, const Seed& seed) const override;
  std::shared_ptr<const Match> resume(std::string_view saved) const override;

  const Grammar& grammar() const { return grammar_; }
  const std::string& briefing(SideId side) const { return programme_.briefings[index(side)]; }

  std::span<const Viewer> viewers(bool umpire) const {
    return std::span(viewers_).first(viewers_.size() - (umpire ? 0 : 1));
  }

  std::span<const Viewer> listening(const Ledger& ledger) const {
    return ledger.silent ? std::span<const Viewer>{} : viewers(ledger.umpire);
  }

  std::string name_of(Viewer viewer) const {
    if (is_side(viewer)) return billing().sides[index(viewer)].name;
    return viewer == Viewer::umpire ? "Umpire" : "Spectator";
  }

  std::string names_of(std::span<const SideId> sides) const {
    std::vector<std::string> names;
    for (const auto side : sides) names.push_back(name_of(viewer_of(side)));
    return listing(names, "and");
  }

 private:
  Programme programme_;
  Grammar grammar_;
  std::shared_ptr<const Opening> opening_;
  std::vector<Viewer> viewers_;
};

class Game final : public Match {
 public:
  Game(std::shared_ptr<const LoadedScenario> scenario, Ledger ledger, Position::Pointer position)
      : scenario_(std::move(scenario)), ledger_(std::move(ledger)), position_(std::move(position)) {}

  // The step to the position that `change` makes, with any faces that it needs taken from `recorded` if that is given.
  template <class Change>
  OrRefusal<Step> step(Change change, Faces* recorded = nullptr) const {
    Ledger ledger = ledger_;
    CommittedFaces committed(ledger.dice);
    Referee referee(recorded != nullptr ? *recorded : committed, scenario_->listening(ledger));
    const OrRefusal<Position::Pointer> position = change(ledger, referee);
    if (!position) return refuse(position);

    auto next = std::make_shared<Game>(scenario_, std::move(ledger), *position);
    next->lapse_draw_offers(*this);
    Step result{next, next->tell(*this, std::move(referee).reports()), {}};
    if (!committed.drawn().empty()) {
      Encoder dice;
      codec::write(dice, committed.drawn());
      result.dice = std::move(dice).finish();
    }
    return result;
  }

  OrRefusal<Step> play(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go, Faces* recorded) const {
    if (viewer == Viewer::spectator) return refuse("A spectator cannot give orders.");
    const auto readings = scenario_->grammar().read(text);
    if (!readings) return refuse(readings);
    return step([&](Ledger& ledger, Referee& referee) { return obey(viewer, *readings, go, ledger, referee); },
                recorded);
  }

  OrRefusal<Step> order(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go) const override {
    return play(viewer, text, go, nullptr);
  }

  Step claim(Viewer viewer, std::string_view contribution) const override {
    return *step([&](Ledger& ledger, Referee& referee) {
      ledger.dice.contribute(contribution);
      referee.tell(Audience::everyone(), News::notice, "Seat taken: {}.", {scenario_->name_of(viewer)});
      return position_;
    });
  }

  Step announce(Audience audience, std::string_view text) const override {
    return *step([&](Ledger&, Referee& referee) {
      referee.tell(audience, News::notice, "{}", {printable(text)});
      return position_;
    });
  }

  Standing standing(Viewer /*viewer*/) const override {
    const auto& result = progress().result;
    return {progress().go, progress().awaited, result.has_value(), result ? result->winners : std::vector<SideId>{}};
  }

  std::uint64_t sequence(Viewer viewer) const override { return ledger_.sequences[index(viewer)]; }

  std::string dice_commitment() const override { return ledger_.dice.commitment(); }

  void view(Viewer viewer, wire::View& out) const override {
    out.Clear();
    out.set_sequence(sequence(viewer));
    to_wire(scenario_->billing(), out);
    to_wire(viewer, scenario_->name_of(viewer), *out.mutable_seat());
    if (is_side(viewer)) out.set_briefing(scenario_->briefing(side_of(viewer)));
    out.set_has_umpire(ledger_.umpire);
    out.set_dice_commitment(dice_commitment());
    for (const auto& verb : scenario_->grammar().verbs()) to_wire(verb, *out.add_verbs());
    position_->show(viewer, out);
    show_status(viewer, *out.mutable_status());
    for (const auto& offer : on_offer(viewer)) to_wire(offer, *out.add_offers());
  }

  void offers(Viewer viewer, wire::Offers& out) const override {
    out.Clear();
    out.set_sequence(sequence(viewer));
    for (const auto& offer : on_offer(viewer)) to_wire(offer, *out.add_offers());
  }

  OrRefusal<void> odds(Viewer viewer, std::string_view text, wire::Odds& out) const override {
    if (!is_side(viewer)) return refuse("Odds are worked out from what a side knows, so only a player can ask.");
    const auto readings = scenario_->grammar().read(text);
    if (!readings) return refuse(readings);
    if (is_table_talk(readings->front().verb)) return refuse("That order rolls no dice and moves nothing.");
    if (auto playing = still_playing(side_of(viewer)); !playing) return playing;
    const auto forecast = position_->foresee(side_of(viewer), *readings);
    if (!forecast) return refuse(forecast);
    const auto chances = forecast->contest ? odds_of(forecast->contest) : Odds{};
    if (!chances) return refuse(chances);
    out.Clear();
    to_wire(*forecast, *chances, out);
    return {};
  }

  std::optional<std::string> advise(Viewer viewer, std::uint64_t random_seed) const override {
    if (!progress().awaits(viewer)) return std::nullopt;
    Random random(random_seed);
    return position_->advice(side_of(viewer), random);
  }

  std::string save() const override {
    Encoder out;
    out.list(3);
    out.number(saved_format);
    codec::write(out, ledger_);
    position_->save(out);
    return std::move(out).finish();
  }

 private:
  const Progress& progress() const { return position_->progress(); }

  static bool is_table_talk(std::string_view verb) {
    return verb == "say" || verb == "team" || verb == "draw" || verb == "resign";
  }

  OrRefusal<void> still_playing(SideId side) const {
    if (progress().result) return refuse("The game is over. {}", progress().result->text);
    if (!progress().plays(side)) return refuse("Your side is out of the game.");
    return {};
  }

  OrRefusal<Position::Pointer> obey(Viewer viewer, std::span<const Phrase> readings, std::optional<std::uint32_t> go,
                                    Ledger& ledger, Referee& referee) const {
    const Phrase& phrase = readings.front();
    const std::string speaker = scenario_->name_of(viewer);
    if (phrase.verb == "say") {
      referee.tell(Audience::everyone(), News::chat, "{}: {}", {speaker, phrase["TEXT"]});
      return position_;
    }
    if (!is_side(viewer)) return refuse("The umpire sees everything, and may speak with \"say\".");
    if (phrase.verb == "team") {
      referee.tell(Audience::only(viewer), News::chat, "{}, among themselves: {}", {speaker, phrase["TEXT"]});
      return position_;
    }
    const SideId side = side_of(viewer);
    if (const auto playing = still_playing(side); !playing) return refuse(playing);
    if (phrase.verb == "resign") return resign(side, referee);
    if (phrase.verb == "draw") return offer_draw(side, ledger, referee);
    if (!progress().awaits(viewer)) {
      return refuse("It is not your turn: the game is waiting for {}.", scenario_->names_of(progress().awaited));
    }
    if (go && *go != progress().go) return refuse("That order was written for a turn that has ended.");
    return position_->play(side, readings, referee);
  }

  Position::Pointer resign(SideId side, Referee& referee) const {
    const std::string name = scenario_->name_of(viewer_of(side));
    auto others = progress().playing;
    std::erase(others, side);
    if (others.size() == 1) {
      return position_->ended({others, fmt::format("Victory for {}: {} resigned.", scenario_->names_of(others), name)},
                              referee);
    }
    referee.tell(Audience::everyone(), News::notice, "{} resigned.", {name});
    return position_->without(side, referee);
  }

  OrRefusal<Position::Pointer> offer_draw(SideId side, Ledger& ledger, Referee& referee) const {
    auto& offered = ledger.draw_offers;
    const auto has_offered = [&](SideId other) { return std::ranges::binary_search(offered, other); };
    if (!has_offered(side)) offered.insert(std::ranges::upper_bound(offered, side), side);
    if (std::ranges::all_of(progress().playing, has_offered))
      return position_->ended({{}, "A draw, by agreement."}, referee);
    if (offered == ledger_.draw_offers) return refuse("Your offer of a draw already stands.");
    referee.tell(Audience::everyone(), News::notice,
                 "A draw is offered by {}. Every other side must answer \"draw\" to accept.",
                 {scenario_->name_of(viewer_of(side))});
    return position_;
  }

  void lapse_draw_offers(const Game& before) {
    std::erase_if(ledger_.draw_offers, [&](SideId side) {
      const bool turn_begins = progress().go != before.progress().go && progress().awaits(viewer_of(side));
      return turn_begins || progress().result || !progress().plays(side);
    });
  }

  std::vector<Offer> on_offer(Viewer viewer) const {
    std::vector<Offer> all;
    if (viewer == Viewer::spectator) return all;
    if (progress().awaits(viewer)) all = position_->on_offer(side_of(viewer));
    all.push_back({"say", "say Good luck", {}, {}});
    if (!is_side(viewer)) return all;
    all.push_back({"team", "team Keep out of the light", {}, {}});
    if (!still_playing(side_of(viewer))) return all;
    if (std::ranges::count(ledger_.draw_offers, side_of(viewer)) == 0) all.push_back({"draw", "draw", {}, {}});
    all.push_back({"resign", "resign", {}, {}});
    return all;
  }

  void show_status(Viewer viewer, wire::Status& out) const {
    to_wire(progress(), out);
    for (const auto side : ledger_.draw_offers) out.add_draw_offers(static_cast<std::uint32_t>(side));
    position_->show_status(viewer, out);
    if (progress().result) {
      out.mutable_result()->set_dice_seed(ledger_.dice.seed.data(), ledger_.dice.seed.size());
      out.set_prompt(progress().result->text);
    } else if (!progress().awaits(viewer)) {
      out.set_prompt(fmt::format("Waiting for {}.", scenario_->names_of(progress().awaited)));
    }
  }

  // Numbers and serialises each viewer's update. This game is still being made, so nobody else can see it change.
  std::vector<Told> tell(const Game& before, const Reports& reports) {
    std::vector<Told> told;
    for (const auto viewer : scenario_->listening(ledger_)) {
      wire::Response response;
      wire::Update& update = *response.mutable_update();
      for (const auto& report : reports[index(viewer)]) {
        to_wire(report, ledger_.rolls_shown[index(viewer)], *update.add_reports());
      }
      // A game's first update holds reports alone: a viewer starts from a whole view.
      if (before.position_) {
        const bool moved_on =
            position_ != before.position_ && position_->show_changes(*before.position_, viewer, update);
        if (moved_on || ledger_.draw_offers != before.ledger_.draw_offers)
          show_status(viewer, *update.mutable_status());
      }
      if (update.ByteSizeLong() == 0) continue;
      update.set_sequence(++ledger_.sequences[index(viewer)]);
      told.push_back({viewer, update.sequence(), response.SerializeAsString()});
    }
    return told;
  }

  std::shared_ptr<const LoadedScenario> scenario_;
  Ledger ledger_;
  Position::Pointer position_;  // null only in the game from which the first step is taken
};

Step LoadedScenario::begin(GameOptions options, const Seed& seed) const {
  const Game unborn(shared_from_this(), {.umpire = options.umpire, .silent = options.silent, .dice = {.seed = seed}},
                    nullptr);
  return *unborn.step(
      [&](Ledger&, Referee& referee) { return opening_->start(options, viewers(options.umpire), referee); });
}

std::shared_ptr<const Match> LoadedScenario::resume(std::string_view saved) const {
  Decoder in(saved);
  ensure(in.list() == 3 && in.number() == saved_format, "the game was stored by a newer version");
  Ledger ledger;
  codec::read(in, ledger);
  ensure(ledger.sequences.size() == max_viewers && ledger.rolls_shown.size() == max_viewers,
         "a stored game is damaged");
  auto position = opening_->restore(in);
  ensure(in.finished(), "a stored game is damaged");
  return std::make_shared<const Game>(shared_from_this(), std::move(ledger), std::move(position));
}

}  // namespace

std::shared_ptr<const Scenario> make_scenario(Programme programme, std::shared_ptr<const Opening> opening) {
  return std::make_shared<const LoadedScenario>(std::move(programme), std::move(opening));
}

OrRefusal<Step> replay(const Match& match, Viewer viewer, std::string_view text, std::span<const int> faces) {
  RecordedFaces recorded(faces);
  auto step = dynamic_cast<const Game&>(match).play(viewer, text, std::nullopt, &recorded);
  ensure(!step || recorded.used_up(), "recorded faces were left over");
  return step;
}

}  // namespace starshell
