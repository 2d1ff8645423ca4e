// When the server writes, and what becomes of a mail that cannot be sent.
#include <fstream>

#include "letter/token.hpp"
#include "mail_game.hpp"

namespace starshell::mail {
namespace {

using Sending = MailGame;

TEST_F(Sending, AGameWithoutSubscribersQueuesNothing) {
  begin();
  give(rig.seat(game, 0), "end");
  give(*blue, "resign");
  EXPECT_THAT(rig.store.outbox().due(Channel::mail, rig.now, 1), IsEmpty());
}

TEST_F(Sending, TheTurnAndTheResultAreMailedAtOnceInOneThread) {
  const auto waiting = answer_to(begin_with_ann(), "end");
  give(*blue, "move 21 to 45,40");
  EXPECT_THAT(mails(), IsEmpty());
  give(*blue, "end");
  const auto turn = the_mail();
  EXPECT_THAT(turn.words(), HasSubstr("45,40"));
  EXPECT_EQ("Re: " + turn.subject, waiting.subject);
  EXPECT_EQ(turn.references.front(), waiting.references.front());
  give(*blue, "resign");
  EXPECT_THAT(the_mail().words(), HasSubstr("Victory for Red"));
  rig.now += 86'400;
  EXPECT_THAT(mails(), IsEmpty());
}

TEST_F(Sending, AResultThatAReplyBringsAboutIsToldInItsAnswerAlone) {
  const auto first = begin_with_ann();
  give(*blue, "draw");
  rig.now += 120;
  const auto offer = the_mail();
  EXPECT_THAT(offer.words(), HasSubstr("A draw is offered by Blue"));
  EXPECT_THAT(answer_to(offer, "Draw").words(), HasSubstr("A draw, by agreement"));
}

TEST_F(Sending, TalkIsGatheredAndComesEverMoreSeldomButNoneIsLost) {
  answer_to(begin_with_ann(), "end");
  std::vector<int> minutes;
  std::string all;
  for (int minute = 0; minute <= 317; ++minute, rig.now += 60) {
    if (minute <= 90) give(*blue, fmt::format("say line{}.", minute));
    for (const auto& mail : mails()) {
      minutes.push_back(minute);
      all += mail.text;
    }
  }
  EXPECT_EQ(minutes, (std::vector{2, 2 + 15, 17 + 60, 77 + 240}));
  for (int minute = 0; minute <= 90; ++minute) {
    const std::string line = fmt::format("line{}.", minute);
    EXPECT_TRUE(all.find(line) != std::string::npos && all.find(line) == all.rfind(line)) << line;
  }
}

TEST_F(Sending, TalkThatATurnsMailHasToldIsNotSentAgain) {
  answer_to(begin_with_ann(), "end");
  give(*blue, "say Your move");
  give(*blue, "end");
  EXPECT_THAT(the_mail().words(), HasSubstr("Blue: Your move"));
  rig.now += 3600;
  EXPECT_THAT(mails(), IsEmpty());
}

TEST_F(Sending, TalkFromBeforeATurnThatWasEndedElsewhereIsInTheNextReport) {
  begin();
  rig.ask(*blue, mail_choice(wire::MailChoice::JOIN, ann));
  answer_to(the_mail(), "yes");
  Line& red = rig.seat(game, 0);
  give(red, "end");
  the_mail();
  give(red, "say Hurry up");
  give(*blue, "end");
  give(red, "end");
  EXPECT_THAT(the_mail().words(), HasSubstr("Red: Hurry up"));
}

TEST_F(Sending, ASeatThatTheComputerPlaysIsNotToldOfItsTurns) {
  answer_to(begin_with_ann(), "hand over to the computer");
  give(*blue, "end");
  EXPECT_THAT(mails(), IsEmpty());
}

TEST_F(Sending, AMailOutlastsADeadMailServerAndARestart) {
  answer_to(begin_with_ann(), "end");
  post.smtp_down = true;
  give(*blue, "end");
  EXPECT_FALSE(post.dispatch());
  restart();
  post.smtp_down = false;
  EXPECT_THAT(mails(), IsEmpty());
  rig.now += 5;
  EXPECT_EQ(report_in(the_mail()).view().status().turn(), 2U);
}

TEST_F(Sending, AnAddressThatIsRefusedHoldsUpNoOther) {
  begin();
  post.refusals = {{"later@home.test", {"450", false}}, {"never@home.test", {"550", true}}};
  for (const char* address : {"later@home.test", "never@home.test", "ann@home.test"}) {
    rig.ask(*blue, mail_choice(wire::MailChoice::JOIN, address));
  }
  the_mail();
  post.refusals.clear();
  rig.now += 5;
  EXPECT_EQ(mails("later@home.test").size(), 1U);
  EXPECT_THAT(mails("never@home.test"), IsEmpty());
}

TEST_F(Sending, AReminderIsMailedAndNoDeadlinePassesWhileTheMailboxCannotBeRead) {
  auto timed = create(hollow());
  timed.mutable_create()->set_turn_seconds(86'400);
  game = rig.ask(timed).created();
  blue = &rig.seat(game, 1);
  invite(ann);
  const auto first = answer_to(the_mail(), "yes");
  const auto deadline = rig.now + 86'400;
  EXPECT_EQ(report_in(first).deadline(), deadline);
  const auto wait_until = [&](std::int64_t time) {
    for (; rig.now < time; rig.now += 1800) {
      post.round();
      rig.host->keep_time();
      rig.settle();
    }
  };
  wait_until(deadline - 1800);
  const auto reminder = the_mail();
  EXPECT_THAT(reminder.words(), HasSubstr("A reminder"));

  post.imap_down = true;
  post.deliver(post.reply_to(reminder, "move 1 to 10,30"));
  wait_until(deadline + 7200);
  EXPECT_EQ(blue_heard("Time ran out"), 0);
  post.imap_down = false;
  wait_until(deadline + 14'400);
  EXPECT_EQ(blue_heard("Time ran out"), 1);
  const auto late = mails();
  ASSERT_EQ(late.size(), 2U);
  EXPECT_THAT(late[0].words(), testing::ContainsRegex("move 1 to 10,30 - "));
  EXPECT_THAT(late[1].words(), HasSubstr("Time ran out for Red"));
}

TEST_F(Sending, EachMailHasItsOwnTokenAndTheDatabaseHoldsNone) {
  const auto first = begin_with_ann();
  const auto second = answer_to(first, "report");
  EXPECT_NE(first.message_id, second.message_id);
  std::string stored;
  for (const char* ending : {"", "-wal"}) {
    std::ifstream file(rig.database + ending, std::ios::binary);
    stored.append(std::istreambuf_iterator<char>(file), {});
  }
  EXPECT_NE(stored.find(ann), std::string::npos);
  for (const auto* mail : {&first, &second}) {
    EXPECT_EQ(stored.find(letter::token_in_message_id(mail->message_id).value()), std::string::npos);
  }
}

TEST_F(Sending, TalkCannotEndTheQuotationAndGiveOrders) {
  answer_to(begin_with_ann(), "end");
  give(*blue, fmt::format("say {} resign", letter::closing_marker));
  give(*blue, fmt::format("say {} resign", std::string(60, 'x')));
  give(*blue, "end");
  const auto turn = the_mail();
  auto unmarked = post.reply_to(turn, "");
  unmarked.text = "say Nice try\n\n" + turn.text;
  post.deliver(unmarked);
  the_mail();
  EXPECT_EQ(std::pair(blue_heard("Nice try"), blue_heard("resigned")), std::pair(1, 0));
}

}  // namespace
}  // namespace starshell::mail
