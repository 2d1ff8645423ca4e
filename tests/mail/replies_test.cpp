// What a reply does, who may send one, and that it counts once whatever fails.
#include "letter/token.hpp"
#include "mail_game.hpp"

namespace starshell::mail {
namespace {

using Replies = MailGame;

std::string place_of(const Received& mail, const std::string& label) {
  const auto report = report_in(mail);
  const auto& at = std::ranges::find(report.view().pieces(), label, &wire::Piece::label)->at();
  return fmt::format("{},{}", at.x() / 10, at.y() / 10);
}

TEST_F(Replies, OrdersArePlayedAndAnsweredWithAFreshMapWhileTheTurnGoesOn) {
  const auto first = begin_with_ann();
  const auto reply = post.reply_to(first, "Hello!\n\nMove 1 to 10,30\nmove 2 to 90,50\nend\n\nCheers,\nStuart");
  post.deliver(reply);
  const auto answer = the_mail();
  EXPECT_EQ(answer.references.back(), reply.message_id);
  EXPECT_EQ(answer.references.front(), first.references.front());
  EXPECT_THAT(answer.words(), testing::ContainsRegex("90,50 ! Skipped.* end ! Held back"));
  EXPECT_THAT(answer.words(), HasSubstr("Stuart"));
  EXPECT_EQ(place_of(answer, "1"), "10,30");
  EXPECT_NE(answer.attachment("map.png"), first.attachment("map.png"));

  const auto done = answer_to(answer, "end");
  EXPECT_THAT(done.words(), HasSubstr("Waiting for Blue"));
  EXPECT_EQ(done.attachment("map.png"), "");
}

TEST_F(Replies, AMistakePlaysNothingAndLeavesTheMailGood) {
  const auto first = begin_with_ann();
  const auto before = entries();
  EXPECT_THAT(answer_to(first, "move 1 to 10,30\nmvoe 2 to 10,60").words(), HasSubstr("Nothing was played"));
  EXPECT_EQ(entries(), before);
  EXPECT_EQ(place_of(answer_to(first, "move 1 to 10,30\nmove 2 to 10,60"), "2"), "10,60");
}

TEST_F(Replies, OddsAndHelpPlayNothing) {
  const auto first = begin_with_ann();
  const auto before = entries();
  const auto answer = answer_to(first, "Odds spot 21 with 1\nodds fly\nhelp");
  EXPECT_THAT(answer.words(), HasSubstr("30.00%"));
  EXPECT_THAT(answer.words(), HasSubstr("How to play by mail"));
  EXPECT_EQ(entries(), before);
}

TEST_F(Replies, AnyOneCarrierOfTheTokenIsEnoughButSomeOneIsNeeded) {
  const auto first = begin_with_ann();
  const std::string token = letter::token_in_message_id(first.message_id).value();
  const auto bare = [&](const std::string& word) {
    auto draft = post.reply_to(first, "");
    draft.text = "say " + word;
    draft.to.address = referee;
    draft.in_reply_to.clear();
    return draft;
  };
  std::array drafts{bare("header"), bare("address"), bare("body"), bare("none"), bare("guess")};
  drafts[0].in_reply_to = first.message_id;
  drafts[1].to.address = first.reply_to;
  drafts[2].text += "\n\n> " + letter::code_line(token);
  drafts[4].in_reply_to = letter::message_id_with(std::string(26, 'a'), "game.test");
  for (const auto& draft : drafts) post.deliver(draft);
  EXPECT_EQ(mails().size(), 3U);
  for (const char* word : {"header", "address", "body"}) EXPECT_EQ(blue_heard(word), 1) << word;
  for (const char* word : {"none", "guess"}) EXPECT_EQ(blue_heard(word), 0) << word;
}

TEST_F(Replies, AStrangerWithATokenIsNotAnsweredAndThePlayerIsToldOnce) {
  const auto first = begin_with_ann();
  const auto before = entries();
  for (const char* text : {"resign", "report", "stop"}) {
    auto draft = post.reply_to(first, text);
    draft.from.address = eve;
    post.deliver(draft);
  }
  EXPECT_THAT(the_mail().words(), HasSubstr("came from eve@elsewhere.test"));
  EXPECT_THAT(mails(eve), IsEmpty());
  EXPECT_EQ(entries(), before);
}

TEST_F(Replies, AForwardChangesNothing) {
  auto draft = post.reply_to(begin_with_ann(), "resign");
  draft.subject = "Fwd: The Hollow";
  post.deliver(draft);
  EXPECT_THAT(the_mail().words(), HasSubstr("forwarded"));
  EXPECT_EQ(blue_heard("resigned"), 0);
}

TEST_F(Replies, ADuplicateCountsOnceWhetherItIsDeliveredOrSentTwice) {
  const auto first = begin_with_ann();
  const auto reply = post.reply_to(first, "say Once\nmove 1 to 10,30");
  post.deliver(reply);
  post.folder.push_back("Received: by another way\r\n" + letter::write_mail(reply));
  the_mail();
  const auto before = entries();
  EXPECT_THAT(answer_to(first, "say Once\nmove 1 to 10,30").words(), HasSubstr("have come before"));
  EXPECT_EQ(entries(), before);
  EXPECT_EQ(blue_heard("Once"), 1);
}

TEST_F(Replies, AStaleReplyChangesNothingAndIsToldWhyButTalkIsGoodOnAnyMail) {
  const auto first = begin_with_ann();
  const auto second = answer_to(first, "move 1 to 10,30");
  const auto before = entries();
  EXPECT_THAT(answer_to(first, "say Oops\nmove 2 to 10,60").words(), HasSubstr("orders have been played since"));
  EXPECT_EQ(entries(), before);

  const auto waiting = answer_to(second, "end");
  give(*blue, "end");
  the_mail();
  EXPECT_THAT(answer_to(waiting, "resign").words(), HasSubstr("a turn that has ended"));
  EXPECT_EQ(blue_heard("resigned"), 0);
  answer_to(first, "say Still here");
  EXPECT_EQ(blue_heard("Still here"), 1);
}

TEST_F(Replies, ARewindIsMailedAndMakesEarlierMailsStale) {
  const auto moved = answer_to(begin_with_ann(hollow(), true), "move 1 to 10,30");
  give(rig.seat(game, 3), "rewind");
  rig.now += 120;
  EXPECT_EQ(place_of(the_mail(), "1"), "10,40");
  EXPECT_THAT(answer_to(moved, "end").words(), HasSubstr("taken back"));
}

TEST_F(Replies, AutomaticMailAndTheServersOwnAreNeverAnswered) {
  const auto first = begin_with_ann();
  const std::string reply = letter::write_mail(post.reply_to(first, "resign"));
  for (const std::string header : {"Auto-Submitted: auto-replied", "List-Id: <club.home.test>", "Return-Path: <>"}) {
    post.folder.push_back(fmt::format("{}\r\n{}", header, reply));
  }
  post.folder.push_back(first.bytes);
  post.folder.emplace_back("\xff not a mail");
  EXPECT_THAT(mails(), IsEmpty());
  EXPECT_EQ(blue_heard("resigned"), 0);
  EXPECT_NE(first.automatic, letter::Automatic::no);
}

TEST_F(Replies, ALoopWithAnUnmarkedRobotDiesOut) {
  auto latest = std::vector{answer_to(begin_with_ann(), "end")};
  const auto answers_until_silence = [&](const std::string& text) {
    int answers = 0;
    for (auto last = latest; !last.empty() && answers < 1000; answers += static_cast<int>(last.size())) {
      latest = last;
      post.deliver(post.reply_to(latest.front(), text));
      last = mails();
    }
    return answers;
  };
  EXPECT_EQ(answers_until_silence("I am at sea until Monday."), 6);
  rig.now += 86'401;
  EXPECT_EQ(answers_until_silence("help"), 120);
  EXPECT_THAT(latest.front().words(), HasSubstr("last answer"));
}

TEST_F(Replies, AMailThatIsTooLargeIsRefusedWithTheLimit) {
  post.deliver(post.reply_to(begin_with_ann(), "resign"));
  post.folder.back().append(letter::max_mail_bytes, ' ');
  EXPECT_THAT(the_mail().words(), HasSubstr("over 10 MiB"));
  EXPECT_EQ(blue_heard("resigned"), 0);
}

TEST_F(Replies, ACrashAtAnyPointOfASheetPlaysEachLineOnceAndAnswersOnce) {
  bool crashed = true;
  int crashes = 0;
  for (int tasks = 0; crashed; tasks += 3) {
    SCOPED_TRACE(tasks);
    post.deliver(post.reply_to(begin_with_ann(), "say Forward\nmove 1 to 10,30\nend\nsay Your go"));
    const auto before = entries();
    post.tasks_until_crash = tasks;
    try {
      post.collect();
      crashed = false;
    } catch (const TryLater&) {
      crashes += entries() > before && entries() < before + 4 ? 1 : 0;
    }
    post.tasks_until_crash.reset();
    restart();
    EXPECT_THAT(the_mail().words(), testing::ContainsRegex("Red: Forward .*10,30.* Red: Your go"));
    EXPECT_EQ(entries(), before + 4);
  }
  EXPECT_GE(crashes, 3) << "in mid-sheet";
}

TEST_F(Replies, AReplyWaitsWhileTheDiskIsFull) {
  post.deliver(post.reply_to(begin_with_ann(), "say Patience"));
  rig.store.says = Commit::Outcome::not_saved;
  EXPECT_THROW(post.collect(), TryLater);
  rig.store.says = Commit::Outcome::saved;
  the_mail();
  EXPECT_EQ(blue_heard("Patience"), 1);
}

TEST_F(Replies, ARenumberedMailboxIsReadAgainAndOnlyWhatIsNewCounts) {
  const auto answer = answer_to(begin_with_ann(), "say Before");
  post.deliver(post.reply_to(answer, "say After"));
  std::ranges::reverse(post.folder);
  ++post.uid_validity;
  restart();
  the_mail();
  EXPECT_EQ(std::pair(blue_heard("Before"), blue_heard("After")), std::pair(1, 1));
}

TEST_F(Replies, MailFromBeforeTheFirstStartIsNotFetchedAndNoneIsFetchedTwice) {
  post.folder.assign(250, "Subject: old\r\n\r\n");
  begin_with_ann();
  restart();
  post.folder.resize(post.folder.size() + 150, "Subject: spam\r\n\r\n");
  post.round();
  EXPECT_EQ(post.fetches, 151);
}

}  // namespace
}  // namespace starshell::mail
