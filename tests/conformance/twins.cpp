#include "twins.hpp"

#include <algorithm>

#include "engine/witness.hpp"
#include "player.hpp"

namespace starshell::conformance {
namespace {

constexpr int most_attempts = 500;
constexpr int most_attempts_in_vain = 40;

// An order that would disclose the secret is mostly taken back, so that a pair lives to reach close quarters.
constexpr int percent_disclosures_kept = 6;

// The umpire's record of a world, from which alone it is decided who is still compared.
struct Truth {
  std::shared_ptr<const wire::View> view = std::make_shared<const wire::View>();
  std::vector<Disclosures> disclosures;  // by seat
  std::vector<std::string> disclosed;    // by seat, at the last moment
  bool contact = false;
};

struct World {
  std::shared_ptr<const Match> match;
  Truth truth;
  std::vector<Player> players;  // by side
};

template <class Message>
std::string readable(const std::string& bytes) {
  Message message;
  return message.ParseFromString(bytes) ? message.DebugString() : bytes;
}

std::string as_it_is(const std::string& words) { return words; }

// Two long texts from a little before the first line in which they differ.
std::string side_by_side(const std::string& first, const std::string& second) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const auto from = same < 600 ? 0 : first.rfind('\n', same - 600) + 1;
  return fmt::format("--- first world\n{}\n--- second world\n{}\n", first.substr(from, 1500),
                     second.substr(from, 1500));
}

class Pair {
 public:
  Pair(const TwinKind& kind, Random& random, Comparison& result) : kind_(kind), random_(random), result_(result) {}

  void begin(const RuleSet& rules, const Seed& dice, const Tampering& tampering) {
    std::array<Step, 2> steps;
    for (std::size_t w = 0; w < 2; ++w) {
      const auto scenario = load(result_.twins.scenarios[w]);
      World& world = worlds_[w];
      if (w == 0) compared_ = seats_ = seats_at(*scenario);
      std::erase(compared_, keeper());
      steps[w] = begin_witnessed(*scenario, {.umpire = result_.umpired}, dice);
      world.match = steps[w].next;
      for (const auto seat : seats_) {
        if (is_side(seat)) world.match = world.match->claim(seat, contribution_of(seat)).next;
      }
      if (tampering) world.match = tampering(world.match);
      for (const auto seat : seats_) {
        if (is_side(seat)) world.players.emplace_back(*world.match, seat);
      }
      auto whole = view_of(*world.match, Viewer::umpire);
      whole.clear_verbs();
      world.truth.disclosures.assign(seats_.size(), rules.disclosures);
      world.truth = truth_after(world.truth, std::move(whole), update_for(steps[w], Viewer::umpire), {}, {});
    }
    differ_ = worlds_[0].truth.view->SerializeAsString() != worlds_[1].truth.view->SerializeAsString();
    result_.compared_at_first = compared_ = none_the_wiser(worlds_[0].truth, worlds_[1].truth);
    compare_updates(steps);
    compare_views();
  }

  void play() {
    for (int attempt = 0, in_vain = 0; attempt < most_attempts && in_vain < most_attempts_in_vain; ++attempt) {
      if (compared_.empty() || !is_side(compared_.front())) return;
      if (random_.percent(30)) pry();
      in_vain = try_an_order() ? 0 : in_vain + 1;
    }
    compare_views();
  }

 private:
  Viewer keeper() const { return viewer_of(result_.twins.keeper); }
  bool is_compared(Viewer seat) const { return std::ranges::find(compared_, seat) != compared_.end(); }
  std::size_t place_of(Viewer seat) const { return is_side(seat) ? index(seat) : seats_.size() - 1; }
  std::size_t either_world() { return static_cast<std::size_t>(random_.below(2)); }
  void count(int& what) const { what += differ_ ? 1 : 0; }

  Truth truth_after(const Truth& before, wire::View view, const wire::Update& update, std::optional<SideId> by,
                    std::string_view order) const {
    Truth after{std::make_shared<const wire::View>(std::move(view)), before.disclosures,
                std::vector<std::string>(seats_.size())};
    const Moment moment{*before.view, *after.view, update, by, order};
    for (const auto seat : compared_) after.disclosed[place_of(seat)] = after.disclosures[place_of(seat)](moment, seat);
    for (const auto& report : update.reports()) {
      after.contact |= report.kind() == wire::Report::SIGHTING || report.kind() == wire::Report::COMBAT;
    }
    return after;
  }

  std::vector<Viewer> none_the_wiser(const Truth& first, const Truth& second) const {
    const bool play_has_ended = first.view->status().awaited().empty() || second.view->status().awaited().empty();
    if (play_has_ended) return {};
    auto seats = compared_;
    std::erase_if(seats,
                  [&](Viewer seat) { return first.disclosed[place_of(seat)] != second.disclosed[place_of(seat)]; });
    return seats;
  }

  // `bytes_in` gives the seat's bytes in one world. A difference ends the pair.
  template <class Bytes>
  void compare(const char* what, Viewer seat, std::string (*show)(const std::string&), Bytes bytes_in,
               std::string_view asked = {}) const {
    const std::string first = bytes_in(0);
    const std::string second = bytes_in(1);
    if (first == second) return;
    throw Difference{what, fmt::format("Seat {} can tell the worlds apart by its {}. {}\n{}--- disclosed in both\n{}\n",
                                       index(seat), what, asked, side_by_side(show(first), show(second)),
                                       worlds_[0].truth.disclosed[place_of(seat)])};
  }

  void compare_updates(const std::array<Step, 2>& steps) const {
    for (const auto seat : compared_) {
      compare("update", seat, readable<wire::Response>,
              [&](std::size_t w) { return std::string(bytes_for(steps[w], seat)); });
    }
  }

  void compare_views() {
    for (const auto seat : compared_) {
      compare("view", seat, readable<wire::View>,
              [&](std::size_t w) { return view_of(*worlds_[w].match, seat).SerializeAsString(); });
      count(result_.tally.rejoins);
    }
  }

  void compare_guidance(Viewer seat) {
    wire::Offers offers;
    compare("offers", seat, readable<wire::Offers>, [&](std::size_t w) {
      worlds_[w].match->offers(seat, offers);
      return offers.SerializeAsString();
    });
    for (const auto& offer : offers.offers()) {
      if (!offer.targets().empty()) compare_odds(seat, worlds_[0].players[index(seat)].order_from(offer, random_));
    }
    const auto seed = random_.next();
    compare("advice", seat, as_it_is, [&](std::size_t w) { return worlds_[w].match->advise(seat, seed).value_or(""); });
    compare("advice", seat, as_it_is,
            [&](std::size_t w) { return worlds_[w].match->advise_as({Level::hard}, seat, seed).value_or(""); });
    compare("idle order", seat, as_it_is,
            [&](std::size_t w) { return worlds_[w].match->idle_order(seat).value_or(""); });
    if (seed % 8 == 0) compare_areas(seat, seed / 8);
  }

  // The side's own, and those of any piece that it is shown, the enemy's too.
  void compare_areas(Viewer seat, std::uint64_t choice) {
    const auto& pieces = worlds_[0].players[index(seat)].view().pieces();
    const auto chosen = static_cast<int>(choice % static_cast<std::uint64_t>(pieces.size() + 1));
    const auto piece = chosen < pieces.size() ? std::optional(pieces[chosen].id()) : std::nullopt;
    compare("areas", seat, readable<wire::Areas>, [&](std::size_t w) {
      wire::Areas areas;
      worlds_[w].match->areas(seat, piece, areas);
      return areas.SerializeAsString();
    });
  }

  void compare_odds(Viewer seat, const std::string& order) {
    bool answered = false;
    const auto odds_in = [&](std::size_t w) {
      wire::Odds odds;
      const auto answer = worlds_[w].match->odds(seat, order, odds);
      answered = answer.has_value();
      return answer ? odds.SerializeAsString() : answer.error().reason;
    };
    compare("odds", seat, readable<wire::Odds>, odds_in, order);
    count(answered ? result_.tally.forecasts : result_.tally.refusals);
  }

  // A side that is compared tries the true name or number of another's piece, in or out of its turn.
  void pry() {
    const Viewer seat = any_of(compared_, random_);
    const World& world = worlds_[either_world()];
    if (!is_side(seat) || world.truth.view->pieces().empty()) return;
    const auto* piece = &any_of(world.truth.view->pieces(), random_);
    for (int tries = 0; tries < 4 && piece->side() != index(keeper()); ++tries) {
      piece = &any_of(world.truth.view->pieces(), random_);
    }
    const auto& name = piece->name().empty() || random_.percent(50) ? piece->label() : piece->name();
    const auto order = replaced(world.players[index(seat)].order_with_gap(random_), "{}", name);
    compare_odds(seat, order);
    answers_to({seat, {order, order}});
  }

  std::optional<Act> an_aside() {
    if (kind_.asides.empty() || !random_.percent(30)) return std::nullopt;
    const std::size_t w = either_world();
    const Aside& aside = any_of(kind_.asides, random_);
    wire::Offers offers;
    worlds_[w].match->offers(keeper(), offers);
    const auto offer = std::ranges::find(offers.offers(), aside.verb, &wire::Offer::verb);
    if (offer == offers.offers().end()) return std::nullopt;
    Act act{keeper()};
    const auto& order = act.orders[w] = worlds_[w].players[index(keeper())].order_from(*offer, random_);
    if (!aside.instead.empty())
      act.orders[1 - w] = aside.instead + order.substr(std::min(order.find(' '), order.size()));
    return act;
  }

  Act an_order() {
    const World& world = worlds_[either_world()];
    const Viewer side = viewer_of(any_of(world.match->standing(Viewer::umpire).awaited, random_));
    const auto order = world.players[index(side)].order(*world.match, random_);
    if (is_compared(side)) {
      if (random_.percent(50)) compare_guidance(side);
      compare_odds(side, order);
    }
    return {side, {order, order}};
  }

  // None if either world refuses its order. The order is then dropped from both, and only a refusal is put on record.
  std::optional<std::array<Step, 2>> answers_to(const Act& act) {
    std::array<Step, 2> steps;
    std::array<std::string, 2> refusals;
    Act refused{act.by, {}, compared_};
    for (std::size_t w = 0; w < 2; ++w) {
      const auto& match = worlds_[w].match;
      auto step = act.orders[w].empty() ? Step{match} : match->order(act.by, act.orders[w], {});
      if (step) {
        steps[w] = std::move(*step);
      } else {
        refusals[w] = step.error().reason;
        refused.orders[w] = act.orders[w];
      }
    }
    if (steps[0].next && steps[1].next) return steps;
    if (is_compared(act.by)) {
      compare("refusal", act.by, as_it_is, [&](std::size_t w) { return refusals[w]; }, act.orders[0]);
      count(result_.tally.refusals);
    }
    result_.acts.push_back(std::move(refused));
    return std::nullopt;
  }

  bool try_an_order() {
    auto aside = an_aside();
    Act act = aside ? std::move(*aside) : an_order();
    result_.last_tried = act;
    const auto steps = answers_to(act);
    if (!steps) return false;

    std::array<Truth, 2> truths;
    for (std::size_t w = 0; w < 2; ++w) {
      const auto update = update_for((*steps)[w], Viewer::umpire);
      wire::View view = *worlds_[w].truth.view;
      if (update.sequence() != 0) apply_update(update, view);
      truths[w] = truth_after(worlds_[w].truth, std::move(view), update, side_of(act.by), act.orders[w]);
    }
    act.compared = none_the_wiser(truths[0], truths[1]);
    if (act.compared != compared_) {
      if (!random_.percent(percent_disclosures_kept)) return false;
      compare_views();
    }

    for (std::size_t w = 0; w < 2; ++w) {
      worlds_[w].match = (*steps)[w].next;
      worlds_[w].truth = std::move(truths[w]);
      for (auto& player : worlds_[w].players) player.hear((*steps)[w]);
    }
    compared_ = act.compared;
    act.accepted = true;
    differ_ = differ_ || act.orders[0] != act.orders[1];
    result_.acts.push_back(std::move(act));
    compare_updates(*steps);
    if (random_.percent(10)) compare_views();
    if (!compared_.empty() && is_side(compared_.front())) {
      count(result_.tally.orders);
      if (worlds_[0].truth.contact || worlds_[1].truth.contact) count(result_.tally.in_contact);
    }
    return true;
  }

  const TwinKind& kind_;
  Random& random_;
  Comparison& result_;
  std::array<World, 2> worlds_;
  std::vector<Viewer> seats_;
  std::vector<Viewer> compared_;  // sides first
  bool differ_ = false;
};

std::string history_of(const Comparison& comparison) {
  std::string text = "--- the last orders, refused ones among them\n";
  auto acts = comparison.acts;
  if (acts.empty() || acts.back().orders != comparison.last_tried.orders) acts.push_back(comparison.last_tried);
  for (const auto& act : std::span(acts).last(std::min<std::size_t>(acts.size(), 12))) {
    text += fmt::format("side {}: {}", index(act.by), act.orders[0]);
    text += act.orders[0] == act.orders[1] ? "\n" : fmt::format(" | {}\n", act.orders[1]);
  }
  const auto& [scenarios, keeper] = comparison.twins;
  return text + fmt::format("--- the scenarios; side {} keeps the secret\n{}", index(keeper),
                            side_by_side(scenarios[0], scenarios[1]));
}

}  // namespace

Tally& Tally::operator+=(const Tally& more) {
  pairs += more.pairs;
  orders += more.orders;
  in_contact += more.in_contact;
  refusals += more.refusals;
  forecasts += more.forecasts;
  rejoins += more.rejoins;
  return *this;
}

Comparison compare_twins(const RuleSet& rules, const TwinKind& kind, const Seed& dice, Random& random,
                         const Tampering& tampering) {
  Comparison result{.tally = {.pairs = 1}, .twins = kind.make(random), .umpired = random.percent(50)};
  try {
    Pair pair(kind, random, result);
    pair.begin(rules, dice, tampering);
    pair.play();
  } catch (const Difference& difference) {
    result.difference = {difference.in, difference.account + history_of(result)};
  } catch (const std::exception& broken) {
    throw std::runtime_error(fmt::format("{}\n{}", broken.what(), history_of(result)));
  }
  return result;
}

Comparison compare_orders(const RuleSet& rules, const TwinKind& kind, int orders, const Tampering& tampering) {
  Comparison all;
  const int most_pairs = 30 + orders / 5;
  while (all.tally.orders < orders && all.tally.pairs < most_pairs && !all.difference) {
    Random random = random_for(rules.name + kind.name, all.tally.pairs);
    const Seed dice = seed_from(random);
    auto one = compare_twins(rules, kind, dice, random, tampering);
    all.tally += one.tally;
    all.difference = std::move(one.difference);
  }
  return all;
}

}  // namespace starshell::conformance
