// Twin worlds by mail: what another side is sent, and when, does not depend on a secret.
#include <gtest/gtest.h>

#include <set>

#include "../mail/post.hpp"
#include "letter/own_lines.hpp"
#include "rules/library.hpp"
#include "twins.hpp"

namespace starshell::conformance {
namespace {

constexpr std::size_t most_acts = 60;

struct Arrival {
  std::int64_t at = 0;
  mail::Received received;
};

// One game on a host of its own. Every side has a line and a confirmed address. The keeper's asks for notices
// alone, since drawing maps is most of the work and nobody compares its mail.
class MailedGame {
 public:
  MailedGame(const Library& rules, const std::string& scenario, bool umpire, SideId keeper) : rig_(&rules) {
    const auto game = rig_.ask(create(scenario, umpire)).created();
    for (int side = 0; side < game.invitations_size() - (umpire ? 2 : 1); ++side) {
      Seat& seat = seats_.emplace_back(Seat{&rig_.connect(), fmt::format("side{}@home.test", side)});
      auto joining = starshell::join(game.game(), game.invitations(side).secret(), static_cast<char>('a' + side));
      joining.mutable_join()->set_contribution(contribution_of(static_cast<Viewer>(side)));
      rig_.ask(*seat.line, joining);
      rig_.ask(*seat.line, mail::mail_choice(wire::MailChoice::JOIN, seat.address));
    }
    let_time_pass(0);
    for (const auto& seat : seats_) {
      post_.deliver(post_.reply_to(seat.latest, &seat == &seats_[index(keeper)] ? "notices" : "yes"));
    }
    let_time_pass(0);
  }

  bool give(Viewer by, const std::string& text) {
    Seat& seat = seats_.at(index(by));
    return rig_.ask(*seat.line, order(text, std::to_string(++seat.orders))).has_accepted();
  }

  void reply(Viewer by, const std::string& orders) {
    post_.deliver(post_.reply_to(seats_.at(index(by)).latest, letter::enclosed_sheet(orders)));
  }

  void let_time_pass(std::int64_t seconds) {
    rig_.now += seconds;
    post_.round();
    for (auto& seat : seats_) {
      for (auto& received : post_.take(seat.address)) {
        seat.latest = received;
        seat.arrivals.push_back({rig_.now, std::move(received)});
      }
    }
  }

  std::vector<Arrival> take(Viewer seat) { return std::exchange(seats_.at(index(seat)).arrivals, {}); }

 private:
  struct Seat {
    Line* line = nullptr;
    std::string address;
    int orders = 0;
    mail::Received latest;
    std::vector<Arrival> arrivals;
  };

  Rig rig_;
  mail::Post post_{rig_};
  std::vector<Seat> seats_;
};

struct MailFindings {
  int mails = 0;
  int maps = 0;
  int astray = 0;                     // games in which an order did not fare as it did without a host
  std::set<std::string> differences;  // "when", "text", "picture", "attachment" or "bytes"
  std::string account;

  void compare(const std::vector<Arrival>& first, const std::vector<Arrival>& second) {
    if (!std::ranges::equal(first, second, {}, &Arrival::at, &Arrival::at)) {
      differences.insert("when");
      return;
    }
    for (std::size_t i = 0; i < first.size(); ++i) {
      const auto& one = first[i].received;
      const auto& other = second[i].received;
      ++mails;
      maps += one.attachment("map.png").empty() ? 0 : 1;
      if (one.bytes == other.bytes) continue;
      differences.insert("bytes");
      if (one.text != other.text) differences.insert("text");
      if (one.attachment("map.png") != other.attachment("map.png")) differences.insert("picture");
      if (one.attachment("turn.starshell") != other.attachment("turn.starshell")) differences.insert("attachment");
      if (account.empty()) account = one.text + "or\n" + other.text;
    }
  }
};

// The pair is first played without a host, which settles what is sent and who is compared. Some orders go by mail,
// and there is talk. In the second world the keeper also writes to the mailbox for no reason.
void play_by_mail(const Comparison& pair, const Library& rules, Random random, MailFindings& findings) {
  MailedGame first(rules, pair.twins.scenarios[0], pair.umpired, pair.twins.keeper);
  MailedGame second(rules, pair.twins.scenarios[1], pair.umpired, pair.twins.keeper);
  const Viewer keeper = viewer_of(pair.twins.keeper);
  const auto compare = [&](const std::vector<Viewer>& seats) {
    for (const auto seat : seats) {
      if (is_side(seat)) findings.compare(first.take(seat), second.take(seat));
    }
  };
  compare(pair.compared_at_first);
  for (const auto& act : std::span(pair.acts).first(std::min(pair.acts.size(), most_acts))) {
    if (findings.differences.contains("when") || !is_side(act.by)) return;
    const bool by_mail = random.percent(act.by == keeper ? 4 : 12);
    const bool talk = random.percent(5);
    if (random.percent(2)) second.reply(keeper, "team Anything new?");
    for (auto [game, text] : {std::pair{&first, act.orders[0]}, {&second, act.orders[1]}}) {
      if (talk) game->give(keeper, "say Your move");
      if (by_mail && !text.empty()) {
        game->reply(act.by, fmt::format("odds {0}\n{0}{1}", text, text == "end" ? " anyway" : ""));
      } else if (!text.empty() && game->give(act.by, text) != act.accepted) {
        ++findings.astray;
        return;
      }
      game->let_time_pass(50);
    }
    compare(act.compared);
  }
}

Comparison pair_for_mail(const RuleSet& rules, const TwinKind& kind, Random& random) {
  auto pair = compare_twins(rules, kind, Rig::nth_draw("seed", 1), random);
  ensure(!pair.difference, "the twins differ without any mail");
  return pair;
}

class ByMail : public testing::TestWithParam<std::string> {};

TEST_P(ByMail, TwinWorldsSendOtherSidesTheSameMailsAtTheSameTimes) {
  const RuleSet& rules = rule_set(GetParam());
  const auto kinds = rules.twins();
  const auto pairs = static_cast<std::size_t>(games_to_play());
  MailFindings findings;
  for (std::size_t number = 1; number <= pairs && findings.differences.empty(); ++number) {
    const TwinKind& kind = kinds[(number * kinds.size() - 1) / pairs];
    SCOPED_TRACE(kind.name);
    Random random = random_for("mailed twins", static_cast<int>(number));
    const auto pair = pair_for_mail(rules, kind, random);
    play_by_mail(pair, library(), random, findings);
    EXPECT_EQ(findings.differences, std::set<std::string>{}) << findings.account;
  }
  fmt::print("{}: {} mails of twin hosts compared, {} with a map\n", rules.name, findings.mails, findings.maps);
  EXPECT_EQ(findings.astray, 0);
  EXPECT_GE(findings.maps, 2 * static_cast<int>(pairs));
}

INSTANTIATE_TEST_SUITE_P(Every, ByMail, testing::ValuesIn(rule_set_names()),
                         [](const auto& one) { return test_name(one.param); });

// --- Planted leaks ---

enum class MailLeak { none, in_the_view, in_the_timing };

// A game whose false markers show, or which lets their places decide whether a side is told of its turn.
class Telltale final : public Match {
 public:
  Telltale(std::shared_ptr<const Match> honest, MailLeak leak) : honest_(std::move(honest)), leak_(leak) {}

  void view(Viewer viewer, wire::View& out) const override {
    honest_->view(viewer, out);
    if (leak_ != MailLeak::in_the_view) return;
    const auto labels = false_markers();
    for (auto& piece : *out.mutable_pieces()) {
      if (labels.contains(piece.label())) piece.set_symbol(wire::Piece::FALSE_MARKER);
    }
  }

  Standing standing(Viewer viewer) const override {
    Standing standing = honest_->standing(viewer);
    if (leak_ == MailLeak::in_the_timing &&
        hash_of(fmt::format("{} {}", standing.go, fmt::join(false_markers(), " ")))[0] % 2 != 0) {
      standing.awaited.clear();
    }
    return standing;
  }

  OrRefusal<Step> order(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go) const override {
    return honest_->order(viewer, text, go).map([this](Step step) { return spoilt(std::move(step)); });
  }
  Step claim(Viewer viewer, std::string_view gift) const override { return spoilt(honest_->claim(viewer, gift)); }
  Step announce(Audience to, std::string_view text) const override { return spoilt(honest_->announce(to, text)); }
  std::uint64_t sequence(Viewer viewer) const override { return honest_->sequence(viewer); }
  std::string dice_commitment() const override { return honest_->dice_commitment(); }
  void offers(Viewer viewer, wire::Offers& out) const override { honest_->offers(viewer, out); }
  OrRefusal<void> odds(Viewer viewer, std::string_view text, wire::Odds& out) const override {
    return honest_->odds(viewer, text, out);
  }
  std::optional<std::string> advise(Viewer viewer, std::uint64_t seed) const override {
    return honest_->advise(viewer, seed);
  }
  std::optional<std::string> idle_order(Viewer viewer) const override { return honest_->idle_order(viewer); }
  void areas(Viewer viewer, std::optional<std::uint32_t> piece, wire::Areas& out) const override {
    honest_->areas(viewer, piece, out);
  }
  std::string save() const override { return honest_->save(); }

 private:
  Step spoilt(Step step) const {
    step.next = std::make_shared<Telltale>(step.next, leak_);
    return step;
  }

  std::set<std::string> false_markers() const {
    std::set<std::string> labels;
    const auto truth = view_of(*honest_, Viewer::umpire);
    for (const auto& piece : truth.pieces()) {
      if (piece.symbol() == wire::Piece::FALSE_MARKER) labels.insert(piece.label());
    }
    return labels;
  }

  std::shared_ptr<const Match> honest_;
  MailLeak leak_;
};

class TelltaleScenario final : public Scenario {
 public:
  TelltaleScenario(std::shared_ptr<const Scenario> honest, MailLeak leak) : honest_(std::move(honest)), leak_(leak) {}

  const Billing& billing() const override { return honest_->billing(); }
  const ScenarioFiles& files() const override { return honest_->files(); }
  Step begin(GameOptions options, const Seed& seed) const override { return honest_->begin(options, seed); }
  std::shared_ptr<const Match> resume(std::string_view saved) const override {
    return std::make_shared<Telltale>(honest_->resume(saved), leak_);
  }

 private:
  std::shared_ptr<const Scenario> honest_;
  MailLeak leak_;
};

class TelltaleLibrary final : public Library {
 public:
  explicit TelltaleLibrary(MailLeak leak) : leak_(leak) {}

  OrRefusal<std::shared_ptr<const Scenario>> load(ScenarioFiles files, std::string_view name) const override {
    return std::make_shared<TelltaleScenario>(library().load(std::move(files), name).value(), leak_);
  }
  std::vector<std::string> shipped_names() const override { return library().shipped_names(); }
  OrRefusal<std::string> shipped(std::string_view name) const override { return library().shipped(name); }

 private:
  MailLeak leak_;
};

// The leak has several pairs to show in, so that this does not hang on the luck of one seed.
TEST(PlantedLeaksByMail, AreCaughtInTextPictureAttachmentAndTimingAndTheSameOrdersPassWithoutThem) {
  const RuleSet& rules = rule_set("night-skirmish");
  const auto kinds = rules.twins();
  const auto kind = std::ranges::find(kinds, "markers, 2 sides, which markers are real", &TwinKind::name);
  ASSERT_NE(kind, kinds.end());
  const std::map<MailLeak, std::set<std::string>> plants{
      {MailLeak::in_the_view, {"attachment", "bytes", "picture", "text"}}, {MailLeak::in_the_timing, {"when"}}};
  for (const auto& [leak, shows_in] : plants) {
    MailFindings leaky;
    MailFindings honest;
    const std::set<std::string>& expected = shows_in;
    const auto caught = [&] { return std::ranges::includes(leaky.differences, expected); };
    for (int number = 1; number <= 20 && !caught(); ++number) {
      Random random = random_for("mailed leak", number);
      auto pair = pair_for_mail(rules, *kind, random);
      // The leak reads the truth from the umpire's view.
      if (!pair.umpired) continue;
      pair.acts.resize(std::min(pair.acts.size(), most_acts / 2));
      play_by_mail(pair, TelltaleLibrary(leak), random, leaky);
      if (caught()) play_by_mail(pair, TelltaleLibrary(MailLeak::none), random, honest);
    }
    EXPECT_TRUE(caught()) << testing::PrintToString(leaky.differences);
    EXPECT_GT(honest.maps, 0);
    EXPECT_EQ(honest.differences, std::set<std::string>{}) << honest.account;
  }
}

}  // namespace
}  // namespace starshell::conformance
