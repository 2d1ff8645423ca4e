// Every kind of key against every request. Who may ask what, and the answer, are read from docs/protocol.md.
#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "ford.hpp"
#include "host/correspondence.hpp"

namespace starshell {
namespace {

enum class Holder { nobody, player, other_player, spectator, umpire, host, revoked, of_another_game };

struct Documented {
  std::string answer;
  std::set<Holder> allowed;
};

std::set<Holder> holders_meant_by(std::string_view words) {
  using enum Holder;
  static const std::map<std::string_view, std::set<Holder>> meanings{
      {"anyone", {nobody, player, other_player, spectator, umpire, host, revoked, of_another_game}},
      {"the host key's holder", {host}},
      {"its holder", {player, other_player, spectator, umpire}},
      {"an invitation's or a key's holder", {player, other_player, spectator, umpire}},
      {"any seat", {player, other_player, spectator, umpire}},
      {"players and the umpire", {player, other_player, umpire}},
      {"players", {player, other_player}},
      {"the holder of a side's unclaimed invitation", {player, other_player}},
      {"the umpire", {umpire}},
  };
  return meanings.at(words.substr(0, words.find_first_of(",;")));
}

// The table whose heading is "request | answer | who may ask".
std::map<std::string, Documented> documented_requests() {
  std::ifstream page(STARSHELL_SOURCE_DIR "/docs/protocol.md");
  std::string line;
  while (std::getline(page, line) && !line.starts_with("| request |")) {
  }
  std::getline(page, line);
  std::map<std::string, Documented> rows;
  while (std::getline(page, line) && line.starts_with('|')) {
    const auto cells = split(line, "|");
    const auto first_name = [](std::string_view cell) { return std::string(split(trim(cell), "`").at(0)); };
    rows[first_name(cells.at(0))] = {first_name(cells.at(1)), holders_meant_by(trim(cells.at(2)))};
  }
  return rows;
}

// What someone has to show, in whichever field asks for it.
struct Papers {
  std::string secret;
  std::string key;
  std::string unclaimed;  // a further invitation to the same seat, if they could get one
  std::string seat;       // the id of the one that they hold
};

constexpr const char* small_map = R"({"format": 0.3, "resolution": {"map_origin": {"x": 0, "y": 0},
  "map_size": {"x": 20, "y": 20}, "pixels_per_grid": 64}, "line_of_sight": [[{"x": 8, "y": 8}, {"x": 12, "y": 8}]]})";

// Each is sound, so that only the key can stand in its way.
std::map<std::string, wire::Request> sample_requests(const std::string& game, const Papers& papers) {
  std::map<std::string, wire::Request> all;
  all["ping"].mutable_ping();
  all["scenarios"].mutable_scenarios();
  all["create"] = create(ford_scenario);
  all["create"].mutable_create()->set_host_key(papers.secret);
  all["import_map"].mutable_import_map()->set_host_key(papers.secret);
  all["import_map"].mutable_import_map()->set_file(small_map);
  all["draft"].mutable_draft()->set_host_key(papers.secret);
  all["draft"].mutable_draft()->set_file(ford_scenario);
  all["reissue"].mutable_reissue()->set_host_key(papers.secret);
  all["reissue"].mutable_reissue()->set_game(game);
  all["reissue"].mutable_reissue()->set_seat("umpire");
  all["peek"].mutable_peek()->set_game(game);
  all["peek"].mutable_peek()->set_invitation(papers.secret);
  all["mail_invitation"].mutable_mail_invitation()->set_game(game);
  all["mail_invitation"].mutable_mail_invitation()->set_invitation(papers.unclaimed);
  all["mail_invitation"].mutable_mail_invitation()->set_address("ann@game.test");
  all["join"].mutable_join()->set_game(game);
  all["join"].mutable_join()->set_invitation(papers.secret);
  all["join"].mutable_join()->set_key(papers.key);
  all["history"].mutable_history();
  all["view_as"].set_view_as("blue");
  all["offers"].mutable_offers();
  all["advice"].mutable_advice();
  all["survey"].mutable_survey();
  all["rules"].mutable_rules();
  all["backdrop"].mutable_backdrop();
  all["attend"].mutable_attend();
  all["signal"].mutable_signal()->add_points();
  all["record"].mutable_record();
  all["order"] = order("say hello", "greeting");
  all["sheet"] = sheet("say hello", "greeting");
  all["webhook"].set_webhook("https://hooks.game.test/turn");
  all["odds"].set_odds(papers.seat == "blue"     ? "move 22 to 185,90"
                       : papers.seat == "umpire" ? "for red move 2 to 15,90"
                                                 : "move 2 to 15,90");
  all["invite"].mutable_invite();
  all["keys"].mutable_keys();
  all["mail"].mutable_mail()->set_address("bob@game.test");
  return all;
}

std::string body_of(const wire::Response& response) {
  const auto* const field = wire::Response::descriptor()->FindFieldByNumber(response.body_case());
  return field != nullptr ? field->name() : "nothing";
}

class KeyMatrix : public testing::TestWithParam<Holder>, public Ford {
 protected:
  KeyMatrix() : Ford({.umpired = true}) {
    const auto as_typed = [](std::string_view typed) { return OrRefusal<std::string>(typed); };
    rig.host->correspondence().open_mail({as_typed, [](GameId, const Subscription&) { return OrRefusal<void>(); }});
    rig.host->correspondence().open_webhooks(as_typed);
  }

  Papers papers_of(Seat seat) {
    Papers held{.secret = game.invitations(seat).secret(),
                .key = std::string(key_bytes, static_cast<char>('a' + static_cast<int>(seat))),
                .seat = game.invitations(seat).seat()};
    const auto further = ask(seat, request([](auto& made) { made.mutable_invite(); }));
    held.unclaimed = seat == spectator ? held.secret : further.invitation().secret();
    return held;
  }

  // A new game, in which both sides have claimed their seats and it is the holder's turn.
  Papers begin_game() {
    Papers foreign;
    if (GetParam() == Holder::of_another_game) {
      const auto other = rig.ask(create(ford_scenario)).created();
      foreign = {other.invitations(red).secret(), std::string(key_bytes, 'z'), other.invitations(blue).secret()};
      EXPECT_TRUE(rig.ask(join(other.game(), foreign.secret, 'z')).has_view());
    }
    hang_up();
    game = rig.ask(create(ford_scenario, true)).created();
    sit_down();
    switch (GetParam()) {
      case Holder::nobody: return {};
      case Holder::player: return papers_of(red);
      case Holder::other_player: give(red, "end"); return papers_of(blue);
      case Holder::spectator: return papers_of(spectator);
      case Holder::umpire: return papers_of(umpire);
      case Holder::host: return {"host key", "host key", "host key"};
      case Holder::of_another_game: return foreign;
      case Holder::revoked: break;
    }
    Papers lapsed = papers_of(red);
    give(umpire, "reissue red");
    return lapsed;
  }

  // Having tried to join both with the invitation and with the key alone.
  Line& line_with(const Papers& papers) {
    Line& fresh = rig.connect();
    wire::Request joining = sample_requests(game.game(), papers).at("join");
    if (rig.ask(fresh, joining).has_view()) return fresh;
    joining.mutable_join()->clear_invitation();
    rig.ask(fresh, joining);
    return fresh;
  }

  void expect_not_allowed(Line& asker, const wire::Request& made) {
    const auto commits = rig.store.groups.size();
    const auto heard = asker.got.size();
    const wire::Response answer = rig.ask(asker, made);
    EXPECT_EQ(answer.failure().code(), wire::Failure::NOT_ALLOWED) << answer.ShortDebugString();
    EXPECT_FALSE(answer.has_update());
    EXPECT_EQ(asker.got.size(), heard + 1);
    EXPECT_EQ(rig.store.groups.size(), commits);
  }
};

TEST(Requests, EachKindIsInTheManualAndInTheMatrix) {
  std::vector<std::string> on_the_wire;
  const auto* const body = wire::Request::descriptor()->FindOneofByName("body");
  on_the_wire.reserve(static_cast<std::size_t>(body->field_count()));
  for (int i = 0; i < body->field_count(); ++i) on_the_wire.push_back(body->field(i)->name());
  std::vector<std::string> in_the_manual;
  for (const auto& [name, row] : documented_requests()) in_the_manual.push_back(name);
  std::vector<std::string> in_the_matrix;
  for (const auto& [name, sample] : sample_requests("game", {})) {
    EXPECT_EQ(wire::Request::descriptor()->FindFieldByNumber(sample.body_case())->name(), name);
    in_the_matrix.push_back(name);
  }
  EXPECT_THAT(in_the_manual, testing::UnorderedElementsAreArray(on_the_wire));
  EXPECT_THAT(in_the_matrix, testing::UnorderedElementsAreArray(on_the_wire));
}

TEST_P(KeyMatrix, EachRequestIsAnsweredOrNotAllowedAsTheManualSays) {
  for (const auto& [name, row] : documented_requests()) {
    SCOPED_TRACE(name);
    const Papers papers = begin_game();
    if (name == "record") {
      give(blue, "resign");
      give(umpire, "finish");
    }
    Line& asker = name == "join" ? rig.connect() : line_with(papers);
    const wire::Request made = sample_requests(game.game(), papers).at(name);
    if (row.allowed.contains(GetParam())) {
      const wire::Response answer = rig.ask(asker, made);
      EXPECT_EQ(body_of(answer), row.answer) << answer.failure().reason();
    } else {
      expect_not_allowed(asker, made);
    }
  }
}

TEST_P(KeyMatrix, OnlyTheUmpireMayAskAsAnotherSeat) {
  Line& asker = line_with(begin_game());
  for (const char* other : {"red", "blue", "umpire"}) {
    for (const auto& made : {request([&](auto& one) { one.mutable_history()->set_as_seat(other); }),
                             request([&](auto& one) { one.mutable_survey()->set_as_seat(other); })}) {
      if (GetParam() == Holder::umpire) {
        EXPECT_FALSE(rig.ask(asker, made).has_failure());
      } else {
        expect_not_allowed(asker, made);
      }
    }
  }
}

TEST_P(KeyMatrix, AKeyOpensItsOwnSeatAndNoOther) {
  const Papers papers = begin_game();
  line(umpire);
  const Line& asker = line_with(papers);
  const std::string opened = asker.got.back().view().seat().name();
  EXPECT_EQ(fold(opened), papers.seat == "red" && GetParam() == Holder::revoked ? "" : papers.seat);

  // Nor does it help to have seen the link of a seat that someone else has claimed.
  for (const auto seat : {red, blue, umpire}) {
    if (game.invitations(seat).seat() == papers.seat && GetParam() != Holder::revoked) continue;
    const Papers mixed{game.invitations(seat).secret(), papers.key, game.invitations(seat).secret()};
    for (const char* name : {"join", "mail_invitation"})
      expect_not_allowed(rig.connect(), sample_requests(game.game(), mixed).at(name));
  }
}

TEST_P(KeyMatrix, NobodyHasTheRecordOfAGameThatIsNotOver) {
  Line& asker = line_with(begin_game());
  EXPECT_TRUE(rig.ask(asker, request([](auto& made) { made.mutable_record(); })).has_failure());
}

std::string holder_name(const testing::TestParamInfo<Holder>& one) {
  return std::array{"Nobody", "Player", "OtherPlayer", "Spectator", "Umpire", "Host", "Revoked", "OfAnotherGame"}.at(
      static_cast<std::size_t>(one.param));
}

INSTANTIATE_TEST_SUITE_P(Keys, KeyMatrix,
                         testing::Values(Holder::nobody, Holder::player, Holder::other_player, Holder::spectator,
                                         Holder::umpire, Holder::host, Holder::revoked, Holder::of_another_game),
                         holder_name);

TEST(Requests, AConnectionThatSatDownBeforeItsKeyWasRevokedIsAnsweredNoMore) {
  Ford ford({.umpired = true});
  ford.sit_down();
  ford.give(Ford::umpire, "reissue red");
  Line& lapsed = ford.line(Ford::red);
  const auto heard = lapsed.got.size();
  for (const auto& [name, made] : sample_requests(ford.game.game(), {})) ford.rig.send(lapsed, made);
  ford.give(Ford::blue, "say Anyone there?");
  EXPECT_TRUE(lapsed.closed);
  EXPECT_EQ(lapsed.got.size(), heard);
}

}  // namespace
}  // namespace starshell
