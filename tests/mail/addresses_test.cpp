// How an address comes to a seat and leaves it, and what it is sent meanwhile.
#include "common/link.hpp"
#include "mail_game.hpp"

namespace starshell::mail {
namespace {

using Addresses = MailGame;
using Gets = wire::Keys::Address;

wire::Request keys_request() {
  return request([](auto& made) { made.mutable_keys(); });
}

TEST_F(Addresses, AnInvitedAddressClaimsTheSeatByReplyingAndSeesNothingOfItBefore) {
  begin();
  EXPECT_EQ(invite(" Ann <ANN@home.test>").peeked().seat().name(), "Red");
  const auto invitation = the_mail();
  EXPECT_THAT(invitation.attachments, IsEmpty());
  EXPECT_THAT(invitation.text, Not(HasSubstr("swordfish")));
  give(*blue, "say Anybody there?");
  rig.now += 3600;
  EXPECT_THAT(mails(), IsEmpty());

  const auto first = answer_to(invitation, "No problem, count me in");
  EXPECT_THAT(first.words(), HasSubstr("The password is swordfish."));
  EXPECT_THAT(first.attachment("map.png"), testing::StartsWith("\x89PNG"));
  EXPECT_EQ(report_in(first).view().seat().name(), "Red");
  const auto claim = rig.store.entries(rig.store.game(game.game())->id, entries() - 1, 1).at(0);
  EXPECT_EQ(std::tuple(claim.kind, claim.seat.value(), claim.input.size()), std::tuple("claim", 0U, 32U));
  EXPECT_THAT(rig.ask(join(game.game(), game.invitations(0).secret(), 'z')).failure().reason(), HasSubstr("claimed"));
}

TEST_F(Addresses, AnInvitationThatIsClaimedElsewhereOrSentElsewhereLeavesTheAddressNoWayIn) {
  begin();
  invite(eve);
  const auto mistaken = the_mail(eve);
  invite(ann);
  const auto invitation = the_mail();
  Line& red = rig.seat(game, 0);
  post.deliver(post.reply_to(mistaken, "yes"));
  post.deliver(post.reply_to(invitation, "yes"));
  EXPECT_THAT(mails(), IsEmpty());
  EXPECT_THAT(mails(eve), IsEmpty());
  EXPECT_THAT(rig.ask(red, keys_request()).keys().addresses(), IsEmpty());
  EXPECT_THAT(invite(ann).failure().reason(), HasSubstr("claimed"));
}

TEST_F(Addresses, AJoinedAddressShowsInItsOwnSeatsKeysAndIsChangedFromThere) {
  begin();
  Line& red = rig.seat(game, 0);
  const auto gets = [&](wire::Request made) { return rig.ask(red, std::move(made)).keys().addresses().at(0).gets(); };
  EXPECT_EQ(gets(mail_choice(wire::MailChoice::JOIN, ann)), Gets::UNCONFIRMED);
  EXPECT_TRUE(rig.ask(red, mail_choice(wire::MailChoice::REPORTS, ann)).has_failure());
  const auto first = answer_to(the_mail(), "yes");
  EXPECT_EQ(gets(keys_request()), Gets::REPORTS);
  EXPECT_THAT(rig.ask(*blue, keys_request()).keys().addresses(), IsEmpty());
  EXPECT_TRUE(rig.ask(*blue, mail_choice(wire::MailChoice::STOP, ann)).has_failure());
  EXPECT_EQ(gets(mail_choice(wire::MailChoice::NOTICES, "")), Gets::NOTICES);

  EXPECT_THAT(rig.ask(red, mail_choice(wire::MailChoice::STOP, "")).keys().addresses(), IsEmpty());
  post.deliver(post.reply_to(first, "resign"));
  EXPECT_THAT(mails(), IsEmpty());
  EXPECT_EQ(blue_heard("resigned"), 0);
}

TEST_F(Addresses, AnAddressGoesWhenItsSeatChangesHands) {
  const auto first = begin_with_ann(hollow(), true);
  const auto fresh = give(rig.seat(game, 3), "reissue red").accepted().invitation().secret();
  Line& successor = rig.connect();
  ASSERT_TRUE(rig.ask(successor, join(game.game(), fresh, 'z')).has_view());
  EXPECT_THAT(rig.ask(successor, keys_request()).keys().addresses(), IsEmpty());
  post.deliver(post.reply_to(first, "resign"));
  give(successor, "end");
  give(*blue, "end");
  rig.now += 3600;
  EXPECT_THAT(mails(), IsEmpty());
  EXPECT_EQ(blue_heard("resigned"), 0);
}

TEST_F(Addresses, WhatCannotPlayByMailIsToldWhy) {
  begin(hollow(), true);
  EXPECT_THAT(invite(ann, 2).failure().reason(), HasSubstr("Only a side"));
  EXPECT_THAT(invite(ann, 3).failure().reason(), HasSubstr("Only a side"));
  EXPECT_THAT(invite("Referee+x@game.test").failure().reason(), HasSubstr("own mailbox"));
  EXPECT_TRUE(invite("ann@home.test\r\nBcc: eve@elsewhere.test").has_failure());
  post.round();
  EXPECT_THAT(post.sent, IsEmpty());
  rig.restart();
  EXPECT_THAT(invite(ann).failure().reason(), HasSubstr("serve --mail"));
}

TEST_F(Addresses, AnAddressThatDoesNotAnswerIsAskedOnceAGameAndThreeTimesAMonth) {
  for (const char* spelling : {"ann@home.test", "a.nn@home.test", "ann+war@home.test"}) {
    begin();
    for (int times = 0; times < 3; ++times) EXPECT_TRUE(invite(spelling).has_peeked());
    EXPECT_EQ(mails(spelling).size(), 1U);
  }
  begin();
  EXPECT_THAT(invite(ann).failure().reason(), HasSubstr("has not answered 3"));
  rig.now += 30 * std::int64_t{86'400};
  EXPECT_TRUE(invite(ann).has_peeked());
}

TEST_F(Addresses, AnAddressThatAnswersMayPlayAnyNumberOfGames) {
  for (int games = 0; games < 4; ++games) EXPECT_THAT(begin_with_ann().words(), HasSubstr("now plays Red"));
}

TEST_F(Addresses, ASeatMayAskFiveAddressesADayAndHoldFour) {
  begin();
  const auto add = [&](int number) {
    return rig.ask(*blue, mail_choice(wire::MailChoice::JOIN, fmt::format("friend{}@home.test", number))).failure();
  };
  for (int number = 1; number <= 4; ++number) EXPECT_EQ(add(number).reason(), "");
  EXPECT_THAT(add(5).reason(), HasSubstr("4 mail addresses"));
  rig.ask(*blue, mail_choice(wire::MailChoice::STOP, ""));
  EXPECT_EQ(add(5).reason(), "");
  EXPECT_THAT(add(6).reason(), HasSubstr("in a day"));
}

TEST_F(Addresses, NoIsNotAnsweredAndHoldsForOtherGames) {
  begin();
  invite(ann);
  post.deliver(post.reply_to(the_mail(), "Hello,\n\nNo thanks, not for me."));
  EXPECT_THAT(mails(), IsEmpty());
  EXPECT_TRUE(rig.ask(join(game.game(), game.invitations(0).secret(), 'z')).has_view());
  begin();
  EXPECT_THAT(invite(ann).failure().reason(), HasSubstr("not to write"));
}

TEST_F(Addresses, NoticesSayThatItIsYourTurnAndNothingOfTheGame) {
  const auto chosen = answer_to(begin_with_ann(), "Notifications only");
  answer_to(chosen, "end");
  give(*blue, "say Boo");
  rig.now += 3600;
  EXPECT_THAT(mails(), IsEmpty());
  give(*blue, "end");
  const auto notice = the_mail();
  EXPECT_THAT(notice.words(), HasSubstr("It is your turn."));
  EXPECT_THAT(notice.words(), HasSubstr("https://games.test"));
  EXPECT_THAT(notice.words(), Not(testing::ContainsRegex("Boo|Ash|#")));
  EXPECT_THAT(notice.attachments, IsEmpty());
  EXPECT_THAT(answer_to(notice, "report").words(), HasSubstr("Boo"));
}

TEST_F(Addresses, StopEndsTheMailUntilStart) {
  const auto last = answer_to(answer_to(begin_with_ann(), "end"), "STOP");
  EXPECT_THAT(last.words(), HasSubstr("no more mail"));
  give(*blue, "say Come back");
  give(*blue, "end");
  rig.now += 3600;
  EXPECT_THAT(mails(), IsEmpty());
  EXPECT_EQ(report_in(answer_to(last, "start")).view().status().turn(), 2U);
}

TEST_F(Addresses, ALinkOpensTheSeatAndIsGivenOnlyForTheLatestMail) {
  const auto first = begin_with_ann();
  const auto answer = answer_to(first, "link");
  const auto start = answer.text.find("https://");
  const auto link = read_link(answer.text.substr(start, answer.text.find('\n', start) - start)).value();
  EXPECT_EQ(rig.ask(join(link.game, link.secret, 'z')).view().seat().name(), "Red");
  EXPECT_THAT(answer_to(first, "link").text, Not(HasSubstr("https://")));
}

}  // namespace
}  // namespace starshell::mail
