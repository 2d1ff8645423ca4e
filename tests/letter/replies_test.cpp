// Which lines of a reply are orders, as the common mail programs lay replies out.
#include "letter/own_lines.hpp"

#include <gmock/gmock.h>

#include "common/text.hpp"
#include "letter/reading.hpp"

namespace starshell::letter {
namespace {

using Lines = std::vector<std::string>;

const Lines game_verbs{"move|march", "shoot", "fire", "hide", "reload", "say", "take", "end", "resign"};
const Lines two_orders{"move 7 to 30,40", "end"};
constexpr std::string_view typed_orders = "move 7 to 30,40\nend\n";

std::string our_mail() { return framed_text("Your turn. For example:\n\nshoot 21 with 7\nresign", ""); }

std::string marked(std::string_view text) {
  std::string quoted;
  for (const auto line : split(text, "\n")) quoted += fmt::format("> {}\n", line);
  return quoted;
}

OwnLines own(std::string_view text) { return own_lines(text, game_verbs); }

Lines orders_in_html(const std::string& html) {
  return own(read_mail("From: ann@example.net\nContent-Type: text/html; charset=utf-8\n\n" + html).value().text).orders;
}

const Lines attributions{
    "On Fri, 2 Jan 2026 at 10:00, Starshell <referee@example.org> wrote:\n",
    "On Fri, 2 Jan 2026 at 10:00, Starshell <\nreferee@example.org> wrote:\n",
    "On Fri, 2 Jan 2026 at 10:00, Starshell <referee@example.org>\nwrote:\n",
    "Le 2 janv. 2026 10:00, \"Starshell\"\n<referee@example.org>\na écrit\u00a0:\n",
    "Starshell <referee@example.org> schrieb am Fr., 2.\nJan. 2026 um 10:00 Uhr:\n",
    "El vie, 2 ene 2026 a las 10:00, Starshell escribió:\n",
    "пт, 2 янв. 2026 г. в 10:00, Starshell <referee@example.org>:\n",
    "2026年1月2日(金) 10:00 Starshell <referee@example.org>：\n",
    "-----Original Message-----\nFrom: Starshell\nSent: Friday\nTo: Ann\nSubject: Mill\n",
    "________________________________\nFrom: Starshell <referee@example.org>\nSent: Friday\nSubject: Mill\n",
    "*Von:* Starshell\n*Gesendet:* Freitag\n*An:* Ann\n*Betreff:* Mill\n",
    "De\u00a0: Starshell\nEnvoyé\u00a0: vendredi\nÀ\u00a0: Ann\nObjet\u00a0: Mill\n",
    "보낸 사람: referee@example.org\n보낸 날짜: x\n받는 사람: Ann\n제목: Mill\n",
};

TEST(Replies, OrdersAboveOrBelowAQuotationAreAllThatIsTaken) {
  for (const auto& attribution : attributions) {
    for (const auto& quotation : {our_mail(), marked(our_mail())}) {
      for (const auto& text : {fmt::format("{}{}\n{}", typed_orders, attribution, quotation),
                               fmt::format("{}{}{}", attribution, quotation, typed_orders)}) {
        EXPECT_EQ(own(text).orders, two_orders) << text;
        EXPECT_EQ(own(text).set_aside, Lines{}) << text;
      }
    }
  }
}

TEST(Replies, AnUnmarkedQuotationOfSomeOtherMailRunsToTheEnd) {
  for (const auto& attribution : attributions) {
    EXPECT_EQ(own(fmt::format("{}\n{}\nresign\n", typed_orders, attribution)).orders, two_orders) << attribution;
  }
}

TEST(Replies, OurOwnMailIsQuotedWithNoMarkOrHeadingAtAll) {
  const std::string ours = our_mail();
  EXPECT_EQ(own(ours).orders, Lines{});
  EXPECT_EQ(own("move 7 to 30,40\n" + ours + "end\n").orders, two_orders);
  EXPECT_EQ(own(std::string(typed_orders) + ours.substr(0, ours.find(closing_marker))).orders, two_orders);
  const OwnLines headless = own(ours.substr(ours.find("shoot")) + std::string(typed_orders));
  EXPECT_EQ(headless.orders, two_orders);
  EXPECT_EQ(headless.set_aside, (Lines{"shoot 21 with 7", "resign"}));
}

TEST(Replies, AnEarlierReplyInTheThreadIsNotPlayedAgain) {
  for (const auto& heading : attributions) {
    const OwnLines lines = own(fmt::format("{0}\n{1}\nhide 3\n\n{1}\n{2}hide 4\n", typed_orders, heading, our_mail()));
    EXPECT_EQ(lines.orders, two_orders) << heading;
    EXPECT_EQ(lines.set_aside, Lines{"hide 4"}) << heading;
    EXPECT_EQ(own(fmt::format("{0}\n{1}\n{1}\n{2}hide 4\n", typed_orders, heading, our_mail())).orders, two_orders)
        << heading;
  }
}

TEST(Replies, AnswersBetweenMarkedLinesAreTaken) {
  const auto text = fmt::format("> {}\n> shoot 21 with 7\nmove 7 to 30,40\n> resign\n\nend\n\n> {}\n", opening_marker,
                                closing_marker);
  EXPECT_EQ(own(text).orders, two_orders);
}

TEST(Replies, TheUnmarkedTailOfALongQuotedLineIsNotAnAnswer) {
  const OwnLines lines =
      own(fmt::format("> {}\n> Bob says: your position is hopeless, and if I were you I would simply\nresign\n> {}\n",
                      opening_marker, closing_marker));
  EXPECT_EQ(lines.orders, Lines{});
  EXPECT_EQ(lines.set_aside, Lines{"resign"});
}

TEST(Replies, EachProgramsHtmlQuotationIsLeftOut) {
  const std::string mine = "<div>move&nbsp;7\n to <b>30,40</b></div><div>end<br></div>";
  for (const auto* quotation : {
           R"(<blockquote type="cite"><p>resign</p></blockquote>)",
           R"(<div class="gmail_quote"><div class="gmail_attr">Ann wrote:</div><blockquote>resign</blockquote></div>)",
           R"(<div class="gmail_quote">resign</div>)",
           R"(<div class="ydp12yahoo_quoted"><div>Someone:</div><div>resign</div></div>)",
           R"(<hr><div id="x_divRplyFwdMsg"><b>Mittente</b> Starshell</div><div>resign</div>)",
           R"(<p class=MsoNormal><b>From:</b> Starshell<br><b>Sent:</b> Friday<o:p></o:p></p><p>resign</p>)",
           R"(<style>resign</style><!-- resign --><div style="display: none">resign</div>)",
       }) {
    EXPECT_EQ(orders_in_html(mine + quotation), two_orders) << quotation;
  }
  const std::string ours = framed_html("<pre>shoot 21 with 7\nresign</pre>", "");
  EXPECT_EQ(orders_in_html(mine + ours), two_orders);
  EXPECT_EQ(orders_in_html("<blockquote>" + ours + "</blockquote>" + mine), two_orders);
  EXPECT_EQ(orders_in_html("<div class=gmail_quote><blockquote>resign</blockquote>" + mine + "</div>"), two_orders);
  EXPECT_EQ(orders_in_html("<pre>move 7 to 30,40\nend</pre>"), two_orders);
}

TEST(Replies, GreetingsAndSignOffsAreSetAside) {
  const OwnLines lines =
      own("Hi Bob,\nThanks!\nHere are my orders for turn 3:\nmove 7 to 30,40\nend\nTake care,\n"
          "Mark\nFire Safety Officer\n");
  EXPECT_EQ(lines.orders, two_orders);
  EXPECT_EQ(lines.set_aside, (Lines{"Hi Bob,", "Thanks!", "Here are my orders for turn 3:", "Take care,", "Mark",
                                    "Fire Safety Officer"}));
}

TEST(Replies, NoSignatureStopsASheet) {
  for (const auto* foot :
       {"\nSent from my iPhone", "Envoyé de mon iPad", "Get Outlook for Android<https://example.org>",
        "-- \nAnn\nmove fast, 24 hours a day", "--\nFire 999", "Ned", "\nSam", "Love\nAnn", "Marc",
        "Ann\nTel 01234 567890", "\n12 Mill Lane", "And that is all for turn 3.",
        "\nThis e-mail is confidential. If it is not for you, do not\ntake any action on it."}) {
    EXPECT_EQ(own(std::string(typed_orders) + foot).orders, two_orders) << foot;
  }
}

TEST(Replies, OrdersBelowADevicesLineOrABannerAreTaken) {
  for (const auto* head : {"Sent from my iPhone\n", "This email came from outside.\n\n", "Turn 3\n", "Fine by me!\n"}) {
    EXPECT_EQ(own(head + std::string(typed_orders)).orders, two_orders) << head;
  }
}

TEST(Replies, AMisspeltOrderStaysInTheSheetSoThatItStopsIt) {
  for (const std::string slip : {"mvoe 3 to 10,10", "Shot 21 with 7", "Relaod Smith", "move3 to 1,1",
                                 "advance 3 to 1,1", "ned", "Love 3 to 10,10"}) {
    EXPECT_EQ(own("hide 7\n" + slip + "\nend\n").orders, (Lines{"hide 7", slip, "end"}));
    EXPECT_EQ(own("hide 7\n\n" + slip + "\n\nend\n").orders, (Lines{"hide 7", slip, "end"}));
  }
  EXPECT_EQ(own("Hello\n\nmvoe 3 to 10,10\n").orders, Lines{"mvoe 3 to 10,10"});
}

TEST(Replies, WhatPhonesAndWordProcessorsDoIsUndone) {
  EXPECT_EQ(own("1. Move\u00a07 to 30,40\n• say “it’s late”\n# a note\n*hide 7*\nelse reload 7\nEnd.\n").orders,
            (Lines{"Move 7 to 30,40", "say \"it's late\"", "hide 7", "else reload 7", "End"}));
}

TEST(Replies, ALineThatWasWrappedWithoutNoticeIsMadeWhole) {
  const std::string path = "move 7 to 30,40 via 10,10 via 12,14 via 16,18 via 20,22 via 24,26 via";
  const std::string chat = "say whatever you may think of my position at the mill, I shall never";
  EXPECT_EQ(own(path + "\n28,30\nend\n").orders, (Lines{path + " 28,30", "end"}));
  EXPECT_EQ(own(path + " 1,1\nend\n").orders, (Lines{path + " 1,1", "end"}));
  EXPECT_EQ(own(chat + "\nresign\n").orders, Lines{chat + " resign"});
  EXPECT_EQ(own("I have been away all week and had no time to think, but I am not about to\nresign\n").orders, Lines{});
}

TEST(Replies, AnOrderAfterALongLineOfChatIsNeverSpokenAloud) {
  const std::string chat = "Say That was a lucky carcass but you will not get another one like it";
  for (const std::string order : {"Hide Ferret", "hide ferret", "End", "end", "Resign"})
    EXPECT_EQ(own(fmt::format("{}\n{}\n", chat, order)).orders, (Lines{chat, order}));
}

TEST(Replies, AnOrderInANaturalFormIsPlayedOrStopsTheSheet) {
  EXPECT_EQ(own("hide 7\nThen move 9 to 30,20\nAnd now, please shoot Owl with Brack\nOdo move to 30,52\nend\n").orders,
            (Lines{"hide 7", "move 9 to 30,20", "shoot Owl with Brack", "Odo move to 30,52", "end"}));
  EXPECT_EQ(own("hide 7\nThanks\n\nEnd\n").orders, (Lines{"hide 7", "End"}));
}

TEST(Replies, AJobsTitleUnderANameIsNoOrder) {
  for (const std::string title : {"Fire Safety Officer", "End User Services"})
    EXPECT_EQ(own("hide 7\n\nAnn Smith\n" + title + "\n").orders, Lines{"hide 7"});
  EXPECT_EQ(own("hide 7\nHide Ferret\nReload Odo\n").orders.size(), 3U);
}

TEST(Replies, AnEnclosedSheetComesThroughAMailExactly) {
  const Lines sheet{"say “é”  ",
                    "",
                    "# note",
                    "-- ",
                    "> 1",
                    "Thanks",
                    std::string(opening_marker),
                    ".",
                    "From x",
                    "=== Starshell: end of sheet ===",
                    "say " + std::string(1500, 'x')};
  const std::string bytes = write_mail({.from = {"ann@example.net"},
                                        .to = {"referee@example.org"},
                                        .message_id = "1@example.net",
                                        .text = enclosed_sheet(OwnLines{sheet, {}}.sheet()) + "resign\n"});
  EXPECT_EQ(own(read_mail(bytes).value().text).orders, sheet);
  EXPECT_EQ(own("end\n" + marked(enclosed_sheet("resign"))).orders, Lines{"end"});
}

}  // namespace
}  // namespace starshell::letter
