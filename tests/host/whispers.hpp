// A toy rule set for testing the host by itself. Two sides, red and blue, with these orders:
//   say TEXT    everyone is told
//   note TEXT   only the side that gave it is told
//   once        is sound the first time, and breaks an invariant after that
//   recall N    tells everyone what step N told red, and how many "say" orders there had been by then
//   await N     the game waits for red until N more "say" orders have been given
//   break       breaks an invariant
// A view's briefing is the number of "say" orders so far. A scenario is its title; one that starts "!" is refused.
#pragma once

#include <array>
#include <sstream>

#include "common/text.hpp"
#include "engine/match.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::whispers {

inline constexpr Viewer red = viewer_of(side_at(0));
inline constexpr Viewer blue = viewer_of(side_at(1));

class Game final : public Match {
 public:
  std::array<std::uint64_t, max_viewers> sequences{};
  int said = 0;
  bool spent = false;
  int red_awaited_until = 0;

  Step announce(Audience audience, std::string_view text) const override {
    auto next = std::make_shared<Game>(*this);
    Step step{.next = next};
    for (const auto viewer : {red, blue, Viewer::spectator, Viewer::umpire}) {
      if (!audience.includes(viewer)) continue;
      wire::Response response;
      response.mutable_update()->set_sequence(++next->sequences.at(index(viewer)));
      response.mutable_update()->add_reports()->set_text(std::string(text));
      step.told.push_back({viewer, response.update().sequence(), response.SerializeAsString()});
    }
    return step;
  }

  OrRefusal<Step> order(Viewer viewer, std::string_view text, std::optional<std::uint32_t> go) const override {
    if (go && *go != 1) return refuse("That turn is over.");
    ensure(text != "break" && (text != "once" || !spent), "the toy is broken");
    if (text.starts_with("recall ")) throw PastNeeded();
    if (text.starts_with("await ")) {
      Game next = *this;
      next.red_awaited_until = said + read_whole_number(text.substr(6)).value();
      return next.announce(Audience::everyone(), "red is awaited");
    }
    if (text.starts_with("note ")) return announce(Audience::only(viewer), text.substr(5));
    if (!text.starts_with("say ") && text != "once") return refuse("Not an order, after {} were said.", said);
    Game next = *this;
    ++next.said;
    next.spent = spent || text == "once";
    return next.announce(Audience::everyone(), text.substr(4));
  }

  OrRefusal<Step> order_with(const Past& past, Viewer, std::string_view text,
                             std::optional<std::uint32_t>) const override {
    const auto number = read_whole_number(text.substr(7));
    if (!number) return refuse("No such step.");
    const auto then = past.step(static_cast<std::uint64_t>(*number));
    wire::Response told;
    ensure(then.told.at(0).viewer == red && told.ParseFromString(then.told.at(0).response), "red was told nothing");
    return announce(Audience::everyone(), told.update().reports(0).text() + " after " + then.saved.substr(0, 1));
  }

  Step claim(Viewer viewer, std::string_view contribution) const override {
    return announce(Audience::everyone(),
                    fmt::format("{} sits with {}", index(viewer), printable(contribution.substr(0, 1))));
  }

  Standing standing(Viewer) const override {
    return {.go = 1, .awaited = std::vector<SideId>(said < red_awaited_until ? 1 : 0, side_of(red))};
  }
  std::uint64_t sequence(Viewer viewer) const override { return sequences.at(index(viewer)); }
  std::string dice_commitment() const override { return "commitment"; }

  void view(Viewer viewer, wire::View& out) const override {
    out.set_sequence(sequence(viewer));
    out.mutable_seat()->set_side(static_cast<std::uint32_t>(index(viewer)));
    out.set_briefing(std::to_string(said));
  }

  void offers(Viewer viewer, wire::Offers& out) const override { out.set_sequence(sequence(viewer)); }

  OrRefusal<void> odds(Viewer, std::string_view text, wire::Odds& out) const override {
    ensure(text != "break", "the toy is broken");
    if (!text.starts_with("say ")) return refuse("No odds.");
    out.set_summary("certain");
    return {};
  }

  std::optional<std::string> advise(Viewer, std::uint64_t random_seed) const override {
    return fmt::format("say {}", random_seed);
  }

  std::optional<std::string> idle_order(Viewer) const override { return std::nullopt; }
  void areas(Viewer viewer, std::optional<std::uint32_t>, wire::Areas& out) const override {
    out.set_sequence(sequence(viewer));
  }

  std::string save() const override {
    std::string saved = fmt::format("{} {:d} {}", said, spent, red_awaited_until);
    for (const auto sequence : sequences) saved += fmt::format(" {}", sequence);
    return saved;
  }
};

class Setting final : public Scenario {
 public:
  explicit Setting(const std::string& text)
      : billing_{text, "whispers", {{"red", "Red"}, {"blue", "Blue"}}}, files_{text, "tables"} {}

  const Billing& billing() const override { return billing_; }
  const ScenarioFiles& files() const override { return files_; }
  Step begin(GameOptions, const Seed&) const override { return Game().announce(Audience::everyone(), "begun"); }

  std::shared_ptr<const Match> resume(std::string_view saved) const override {
    auto game = std::make_shared<Game>();
    std::istringstream fields{std::string(saved)};
    fields >> game->said >> game->spent >> game->red_awaited_until;
    for (auto& sequence : game->sequences) fields >> sequence;
    ensure(!fields.fail(), "not a saved game");
    return game;
  }

 private:
  Billing billing_;
  ScenarioFiles files_;
};

class Rules final : public Library {
 public:
  mutable int loads = 0;
  bool refuses_all = false;

  OrRefusal<std::shared_ptr<const Scenario>> load(ScenarioFiles files, std::string_view file_name) const override {
    ++loads;
    if (refuses_all || files.scenario.starts_with('!')) return refuse("{}:1: {}", file_name, files.scenario);
    return std::make_shared<Setting>(files.scenario);
  }

  std::vector<std::string> shipped_names() const override { return {"hush"}; }

  OrRefusal<std::string> shipped(std::string_view name) const override {
    if (name != "hush") return refuse("No such scenario.");
    return "Hush";
  }
};

}  // namespace starshell::whispers
