// The metrics, the health check and the log's JSON.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "host/correspondence.hpp"
#include "host/log.hpp"
#include "rig.hpp"

namespace starshell {
namespace {

using testing::HasSubstr;
using testing::Not;

class Monitored : public testing::Test, public Rig {
 protected:
  // Each sample's value, by its name and labels.
  std::map<std::string, double> samples() const {
    const std::string text = host->metrics();
    std::map<std::string, double> found;
    for (const auto line : split(text, "\n")) {
      const auto parts = split(line);
      if (parts.at(0) != "#") found[std::string(parts.at(0))] = std::stod(std::string(parts.at(1)));
    }
    return found;
  }

  double orders(std::string_view outcome) const {
    return samples().at(fmt::format("starshell_orders_total{{outcome=\"{}\"}}", outcome));
  }

  wire::Created game = ask(create()).created();
  Line& red = seat(game, 0);
};

TEST_F(Monitored, OrdersAreCountedByWhatCameOfThem) {
  for (const char* id : {"1", "2", "3", "4", "1", "1"}) ask(red, order("say hello", id));
  for (const char* id : {"5", "6", "7"}) ask(red, order("nonsense", id));
  ask(red, order("hand over to a friend", "8"));
  ask(red, sheet("nonsense", "9"));
  store.says = Commit::Outcome::not_saved;
  ask(red, order("say lost", "10"));
  EXPECT_EQ(orders("accepted"), 5);
  EXPECT_EQ(orders("refused"), 3);
  EXPECT_EQ(orders("repeated"), 2);
  EXPECT_EQ(orders("not_saved"), 1);
}

TEST_F(Monitored, GamesConnectionsAndQueuesAreCounted) {
  ask(red, create());
  ask(red, create());
  host->correspondence().open_webhooks([](std::string_view url) { return OrRefusal<std::string>(url); });
  ask(red, request([](auto& made) { made.set_webhook("https://hooks.game.test/turn"); }));
  EXPECT_EQ(samples().at("starshell_games_frozen"), 0);
  ask(red, order("break", "1"));
  ask(red, order("break", "2"));
  const auto found = samples();
  EXPECT_EQ(found.at("starshell_games_stored"), 3);
  EXPECT_EQ(found.at("starshell_games_in_memory"), 1);
  EXPECT_EQ(found.at("starshell_games_frozen"), 1);
  EXPECT_EQ(found.at("starshell_connections"), 2);
  EXPECT_EQ(found.at(R"(starshell_notices_queued{channel="webhook"})"), 1);
  EXPECT_EQ(found.at(R"(starshell_notices_queued{channel="mail"})"), 0);
  EXPECT_EQ(found.at("process_start_time_seconds"), now);
  EXPECT_GT(found.at("process_resident_memory_bytes"), 1e6);
  EXPECT_GT(found.at("process_cpu_seconds_total"), 0);
}

TEST_F(Monitored, TheHistogramsBucketsAreCumulativeAndHoldEveryCommit) {
  for (const char* id : {"1", "2", "3"}) ask(red, order("say hello", id));
  const std::string bucket = "starshell_commit_duration_seconds_bucket{le=\"";
  std::map<double, double> by_bound;
  for (const auto& [name, value] : samples()) {
    if (name.starts_with(bucket)) by_bound[std::stod(name.substr(bucket.size()))] = value;
  }
  EXPECT_TRUE(std::ranges::is_sorted(by_bound, {}, &std::pair<const double, double>::second));
  EXPECT_EQ(by_bound.at(std::numeric_limits<double>::infinity()), store.groups.size());
  EXPECT_EQ(samples().at("starshell_commit_duration_seconds_count"), store.groups.size());
  EXPECT_GT(samples().at("starshell_commit_duration_seconds_sum"), 0);
}

TEST_F(Monitored, TheSameSeriesAreGivenWhateverGamesThereAre) {
  const auto names = [this] {
    std::vector<std::string> all;
    for (const auto& [name, value] : samples()) all.push_back(name);
    return all;
  };
  const auto before = names();
  ask(seat(ask(create()).created(), 1), order("say hello", "1"));
  EXPECT_EQ(names(), before);

  const std::regex form(R"(# (HELP|TYPE) [a-z_]+ [^\\]+|[a-z_]+(\{[a-z]+="[^"\\]+"\})? [0-9.e+-]+)");
  const std::string text = host->metrics();
  for (const auto line : split(text, "\n")) EXPECT_TRUE(std::regex_match(std::string(line), form)) << line;
  EXPECT_TRUE(text.ends_with('\n'));
}

TEST_F(Monitored, AFailingStoreIsTroubleUntilACommitSucceeds) {
  EXPECT_EQ(host->trouble(), std::nullopt);
  store.says = Commit::Outcome::not_saved;
  ask(red, order("say hello", "1"));
  ask(red, order("say hello", "1"));
  store.reads_fail = true;
  EXPECT_EQ(host->trouble(), "as asked");
  EXPECT_EQ(samples().at("starshell_store_failing"), 1);
  EXPECT_THAT(host->metrics(), Not(HasSubstr("starshell_games_stored")));

  store.says = Commit::Outcome::saved;
  store.reads_fail = false;
  ask(red, order("say hello", "1"));
  EXPECT_EQ(host->trouble(), std::nullopt);
  EXPECT_EQ(samples().at("starshell_store_failing"), 0);
  EXPECT_EQ(samples().at("starshell_commit_failures_total"), 2);
}

template <class... Args>
std::string members(std::string_view pattern, const Args&... args) {
  return json_log_members(pattern, fmt::make_format_args(args...));
}

TEST(JsonLog, APatternNamesItsEventAndItsNumbersAreFields) {
  EXPECT_EQ(members("game {} is frozen after entry {}: {}", 12, 340, "a fault"),
            R"("event":"game_is_frozen_after_entry","game":12,"entry":340,)"
            R"("message":"game 12 is frozen after entry 340: a fault")");
  EXPECT_EQ(members("{:.1f} s after connection {}", 1.25001, 7),
            R"("event":"s_after_connection","connection":7,"message":"1.3 s after connection 7")");
}

TEST(JsonLog, NoTextCanBreakOutOfItsString) {
  EXPECT_EQ(members("game {}", "1\",\\\n{}%v\xff"), R"("event":"game","message":"game 1\",\\ {}%v)"
                                                    "\ufffd\"");
}

}  // namespace
}  // namespace starshell
