// A small night game in which Ann plays Red by mail, and Blue is at a socket.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "post.hpp"
#include "rules/library.hpp"

namespace starshell::mail {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline const std::string ann = "ann@home.test";
inline const std::string eve = "eve@elsewhere.test";

// Half moon, so a Spot at 30 cm needs 8. Red is placed, and moves first.
inline std::string hollow(const std::string& title = "The Hollow") {
  return fmt::format(R"(
    title = "{}"
    rules = "night-skirmish"
    turns = 4
    table = {{ width = 120, height = 90 }}
    conditions = {{ night = "half-moon", concealment = "markers" }}
    [[sides]]
    id = "red"
    name = "Red"
    briefing = "The password is swordfish."
    [[sides.sections]]
    figures = [{{ name = "Ash", marker = 1, at = [10, 40] }}, {{ name = "Birch", marker = 2, at = [10, 50] }}]
    [[sides]]
    id = "blue"
    name = "Blue"
    [[sides.sections]]
    figures = [{{ name = "Xan", marker = 21, at = [40, 40] }}, {{ name = "Yew", marker = 22, at = [110, 10] }}]
  )",
                     title);
}

class MailGame : public testing::Test {
 protected:
  void begin(const std::string& scenario = hollow(), bool umpire = false) {
    const auto answer = rig.ask(create(scenario, umpire));
    ASSERT_TRUE(answer.has_created()) << answer.DebugString();
    game = answer.created();
    blue = &rig.seat(game, 1);
  }

  wire::Response invite(const std::string& address, int seat = 0) {
    wire::Request made;
    made.mutable_mail_invitation()->set_game(game.game());
    made.mutable_mail_invitation()->set_invitation(game.invitations(seat).secret());
    made.mutable_mail_invitation()->set_address(address);
    return rig.ask(made);
  }

  // Gives Ann's first report.
  Received begin_with_ann(const std::string& scenario = hollow(), bool umpire = false) {
    begin(scenario, umpire);
    invite(ann);
    return answer_to(the_mail(), "yes");
  }

  std::vector<Received> mails(const std::string& to = ann) {
    post.round();
    return post.take(to);
  }

  Received the_mail(const std::string& to = ann) {
    const auto all = mails(to);
    if (all.size() != 1) throw std::runtime_error(fmt::format("{} mails came, and not one", all.size()));
    return all.front();
  }

  Received answer_to(const Received& original, const std::string& text) {
    post.deliver(post.reply_to(original, text));
    return the_mail(original.to.at(0));
  }

  wire::Response give(Line& line, const std::string& text) {
    auto answer = rig.ask(line, order(text, std::to_string(++orders_)));
    EXPECT_TRUE(answer.has_accepted()) << answer.DebugString();
    return answer;
  }

  // How many reports with these words Blue has had.
  int blue_heard(const std::string& words) {
    int times = 0;
    const auto answer = rig.ask(*blue, history(0));
    for (const auto& update : answer.updates().updates()) {
      for (const auto& report : update.reports()) times += report.text().find(words) != std::string::npos ? 1 : 0;
    }
    return times;
  }

  std::int64_t entries() { return rig.store.game(game.game())->last_number; }

  void restart() {
    rig.restart();
    post.reopen();
    blue = &rig.seat(game, 1);
  }

  Rig rig{&library()};
  Post post{rig};
  wire::Created game;
  Line* blue = nullptr;

 private:
  int orders_ = 0;
};

inline wire::TurnReport report_in(const Received& mail) {
  wire::TurnReport report;
  ensure(report.ParseFromString(mail.attachment("turn.starshell")), "the attachment is malformed");
  return report;
}

}  // namespace starshell::mail
