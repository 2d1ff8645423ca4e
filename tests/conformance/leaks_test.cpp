// Leaks planted on purpose in a real rule set. The twin worlds must catch each, and pass the same game without one.
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/position.hpp"
#include "player.hpp"
#include "twins.hpp"

namespace starshell::conformance {
namespace {

enum class Leak { none, field, field_in_update, list_order, id, refusal, sequence_gap, shared_dice, odds, advice };

// A game that gives away one thing that only the umpire should know.
class Leaky final : public Match {
 public:
  Leaky(std::shared_ptr<const Match> honest, Leak leak, std::uint64_t rolls)
      : honest_(std::move(honest)), leak_(leak), rolls_(rolls) {}

  OrRefusal<Step> order(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go) const override {
    auto step = honest_->order(viewer, text, go);
    if (!step) return leak_ == Leak::refusal && names_a_figure(text) ? refuse("You cannot see him.") : refuse(step);
    auto rolls = rolls_;
    if (leak_ == Leak::shared_dice && rolls_one_private_die(text, *step)) {
      step = replay(*honest_, viewer, text, std::array{Random(++rolls).between(1, 10)});
    }
    for (auto& told : step->told) {
      if (told.viewer != Viewer::umpire) spoil(*step->next, told);
    }
    step->next = std::make_shared<Leaky>(step->next, leak_, rolls);
    return step;
  }

  void view(Viewer viewer, wire::View& out) const override {
    honest_->view(viewer, out);
    if (viewer == Viewer::umpire || (leak_ != Leak::field && leak_ != Leak::id)) return;
    const auto truth = view_of(*honest_, Viewer::umpire);
    for (auto& piece : *out.mutable_pieces()) {
      const auto* really = piece_at(truth, piece.at());
      if (really != nullptr && leak_ == Leak::field) piece.set_group(really->group());
      if (really != nullptr && leak_ == Leak::id) piece.set_id(really->id());
    }
  }

  void offers(Viewer viewer, wire::Offers& out) const override {
    honest_->offers(viewer, out);
    if (leak_ != Leak::list_order) return;
    const auto truth = view_of(*honest_, Viewer::umpire);
    for (auto& offer : *out.mutable_offers()) {
      std::stable_partition(offer.mutable_targets()->begin(), offer.mutable_targets()->end(),
                            [&](const std::string& label) { return is_real(truth, label); });
    }
  }

  std::optional<std::string> idle_order(Viewer viewer) const override { return honest_->idle_order(viewer); }
  void areas(Viewer viewer, std::optional<std::uint32_t> piece, wire::Areas& out) const override {
    honest_->areas(viewer, piece, out);
  }

  OrRefusal<void> odds(Viewer viewer, std::string_view text, wire::Odds& out) const override {
    auto answer = honest_->odds(viewer, text, out);
    if (!answer || leak_ != Leak::odds || !text.starts_with("spot ")) return answer;
    const auto truth = view_of(*honest_, Viewer::umpire);
    const auto target = std::ranges::find(truth.pieces(), text.substr(5, text.find(' ', 5) - 5), &wire::Piece::label);
    const auto evades = [](const std::string& badge) { return badge == "hiding" || badge == "sneaking"; };
    if (target != truth.pieces().end() && std::ranges::any_of(target->badges(), evades)) out.clear_chances();
    return answer;
  }

  // A computer player that wastes no look on a false marker.
  std::optional<std::string> advise(Viewer viewer, std::uint64_t random_seed) const override {
    auto advice = honest_->advise(viewer, random_seed);
    if (leak_ != Leak::advice || !advice || !advice->starts_with("spot ")) return advice;
    return is_real(view_of(*honest_, Viewer::umpire), advice->substr(5, advice->find(' ', 5) - 5)) ? *advice : "end";
  }

  Step claim(Viewer viewer, std::string_view gift) const override { return honest_->claim(viewer, gift); }
  Step announce(Audience audience, std::string_view text) const override { return honest_->announce(audience, text); }
  Standing standing(Viewer viewer) const override { return honest_->standing(viewer); }
  std::uint64_t sequence(Viewer viewer) const override { return honest_->sequence(viewer); }
  std::string dice_commitment() const override { return honest_->dice_commitment(); }
  std::string save() const override { return honest_->save(); }

 private:
  static const wire::Piece* piece_at(const wire::View& truth, const wire::Point& at) {
    const auto found = std::ranges::find(truth.pieces(), from_wire(at), [](auto& one) { return from_wire(one.at()); });
    return found == truth.pieces().end() ? nullptr : &*found;
  }

  static bool is_real(const wire::View& truth, const std::string& label) {
    const auto found = std::ranges::find(truth.pieces(), label, &wire::Piece::label);
    return found != truth.pieces().end() && found->symbol() != wire::Piece::FALSE_MARKER;
  }

  static bool rolls_one_private_die(std::string_view text, const Step& step) {
    return (text.starts_with("spot ") || text.starts_with("hide ")) && !step.dice.empty();
  }

  bool names_a_figure(std::string_view text) const {
    return std::ranges::any_of(view_of(*honest_, Viewer::umpire).pieces(), [&](const wire::Piece& piece) {
      return !piece.name().empty() && text.find(piece.name()) != std::string_view::npos;
    });
  }

  void spoil(const Match& next, Told& told) const {
    if (leak_ != Leak::sequence_gap && leak_ != Leak::field_in_update) return;
    wire::Response response;
    ensure(response.ParseFromString(told.response), "an update is malformed");
    auto& update = *response.mutable_update();
    if (leak_ == Leak::sequence_gap) {
      update.set_sequence(next.sequence(Viewer::umpire));
    } else {
      const auto truth = view_of(next, Viewer::umpire);
      for (auto& shift : *update.mutable_shifts()) {
        const auto* really = piece_at(truth, shift.at());
        if (really != nullptr && std::ranges::count(really->badges(), "sneaking") > 0) shift.set_ready(true);
      }
    }
    told.response = response.SerializeAsString();
  }

  std::shared_ptr<const Match> honest_;
  Leak leak_;
  std::uint64_t rolls_;  // by everybody
};

struct Plant {
  std::string name;
  Leak leak = Leak::none;
  std::string twins;
  std::string shows_in;

  friend void PrintTo(const Plant& plant, std::ostream* out) { *out << plant.name; }
};

Comparison compare_with(Leak leak, const std::string& twins, int orders) {
  const RuleSet& rules = rule_set("night-skirmish");
  const auto kinds = rules.twins();
  const auto kind = std::ranges::find(kinds, twins, &TwinKind::name);
  ensure(kind != kinds.end(), "there is no such kind of twin");
  return compare_orders(rules, *kind, orders,
                        [leak](auto honest) { return std::make_shared<Leaky>(std::move(honest), leak, 0); });
}

class PlantedLeak : public testing::TestWithParam<Plant> {};

// Each kind of twin gets about 500 orders on every commit. The leak has four times that to show in, so that this test
// does not hang on the luck of one seed.
TEST_P(PlantedLeak, IsCaughtAndTheSameOrdersPassWithoutIt) {
  const Plant& plant = GetParam();
  const auto leaky = compare_with(plant.leak, plant.twins, 2000);
  ASSERT_TRUE(leaky.difference);
  fmt::print("A leak through {} is caught after {} orders\n", plant.name, leaky.tally.orders);
  EXPECT_EQ(leaky.difference->in, plant.shows_in) << leaky.difference->account;

  const auto honest = compare_with(Leak::none, plant.twins, leaky.tally.orders + 1);
  EXPECT_FALSE(honest.difference) << honest.difference->account;
  EXPECT_GT(honest.tally.orders, leaky.tally.orders);
}

INSTANTIATE_TEST_SUITE_P(
    Through, PlantedLeak,
    testing::Values(
        Plant{"a field of the view", Leak::field, "markers, 2 sides, which markers are real", "view"},
        Plant{"a field of an update", Leak::field_in_update, "markers, 2 sides, who is evading", "update"},
        Plant{"the order of a list", Leak::list_order, "markers, 2 sides, which markers are real", "offers"},
        Plant{"an id", Leak::id, "blind, 3 sides, how many unseen pieces", "view"},
        Plant{"a refusal", Leak::refusal, "blind, 2 sides, names and orders", "refusal"},
        Plant{"a sequence gap", Leak::sequence_gap, "blind, 2 sides, private orders and rolls", "update"},
        Plant{"a shared dice counter", Leak::shared_dice, "markers, 2 sides, private orders and rolls", "update"},
        Plant{"the odds", Leak::odds, "markers, 2 sides, who is evading", "odds"},
        Plant{"advice", Leak::advice, "markers, 2 sides, which markers are real", "advice"}),
    [](const auto& one) { return test_name(one.param.name); });

// Disclosures that said too much would excuse any leak. Then nothing would be compared, and the floors would fail.
TEST(PlantedLeaks, DisclosuresThatTellAllLeaveNothingToCompare) {
  RuleSet rules = rule_set("night-skirmish");
  rules.disclosures = [](const Moment& moment, Viewer) { return moment.after.SerializeAsString(); };
  EXPECT_EQ(compare_orders(rules, rules.twins().front(), 1).tally.orders, 0);
}

}  // namespace
}  // namespace starshell::conformance
