// Addresses, tokens, and the mails that we write.
#include "letter/writing.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "common/text.hpp"
#include "letter/own_lines.hpp"
#include "letter/reading.hpp"
#include "letter/token.hpp"

namespace starshell::letter {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string our_token = "abcdefghijklmnopqrstuvwxyz";

Draft sample_draft() {
  return {.from = {"referee@example.org", "Starshell"},
          .to = {"ann@example.net"},
          .subject = "The Old Mill",
          .date = 86400,
          .message_id = message_id_with(our_token, "example.org"),
          .origin = Origin::generated,
          .text = "Café\n.\nFrom here \n",
          .html = "<img src=\"cid:map\">",
          .attachments = {{"map.png", "image/png", std::string("\x89PNG\r\n\0\n", 8), "map"},
                          {"turn.starshell", "application/octet-stream", "a\nb\r\n"}}};
}

std::vector<std::string> header_names(std::string_view mail) {
  std::vector<std::string> names;
  for (const auto line : split(mail.substr(0, mail.find("\r\n\r\n")), "\r\n")) {
    if (line.front() != ' ' && line.front() != '\t') names.emplace_back(line.substr(0, line.find(':')));
  }
  return names;
}

TEST(Address, IsTakenAsPeopleTypeIt) {
  for (const auto* typed : {"ann@example.org", " Ann@Example.ORG\r\n", "Ann Lee <ann@example.org>", "<ann@example.org>",
                            "mailto:ann@example.org", "ann@example.org.", "\u00a0ann@example.org\u200b",
                            "\"Lee, Ann\" <ann@example.org>", "ann@example.org <ann@example.org>"}) {
    EXPECT_EQ(read_address(typed).value_or("refused"), "ann@example.org") << typed;
  }
  EXPECT_EQ(read_address("o'neil+war@Bücher.example").value_or(""), "o'neil+war@xn--bcher-kva.example");
}

TEST(Address, ThatIsNotExactlyOneIsRefused) {
  for (const auto* typed : {"", "ann", "ann@", "@example.org", "ann@example", "ann@example,org", "ann lee@example.org",
                            "ann@example..org", "a@example.org, b@example.org", "A <a@example.org>, B <b@example.org>",
                            "ann@example.org\r\nBcc: eve", "-oQ@example.org", "|run@example.org", "änn@example.org"}) {
    EXPECT_FALSE(read_address(typed)) << typed;
  }
  EXPECT_FALSE(read_address(std::string(300, 'a') + "@example.org"));
}

TEST(Token, IsBase32AsTheStandardHasIt) {
  // RFC 4648 gives "fooba" as MZXW6YTB, and "f" as MY.
  EXPECT_EQ(token_from({'f', 'o', 'o', 'b', 'a', 'f', 'o', 'o', 'b', 'a', 'f', 'o', 'o', 'b', 'a', 'f'}),
            "mzxw6ytbmzxw6ytbmzxw6ytbmy");
}

TEST(Token, IsFoundInEachCarrierWhateverItsCase) {
  EXPECT_EQ(token_in_message_id("SS.ABCDEFGHIJKLMNOPQRSTUVWXYZ@example.org"), our_token);
  EXPECT_EQ(token_in_address(plus_address("referee+war@example.org", our_token)), our_token);
  EXPECT_THAT(tokens_in_text("> > Starshell\u00a0code:\n> > " + our_token + "\n"), ElementsAre(our_token));
  EXPECT_EQ(token_in_message_id("ss." + our_token + "a@example.org"), std::nullopt);
  EXPECT_THAT(tokens_in_text(code_line(our_token) + "2"), ElementsAre());
}

TEST(Writing, TheSameDraftGivesTheSameBytes) {
  const std::string first = write_mail(sample_draft());
  EXPECT_EQ(first, write_mail(sample_draft()));
  EXPECT_THAT(first, HasSubstr("Date: Fri, 02 Jan 1970 00:00:00 +0000\r\n"));
  EXPECT_THAT(first, HasSubstr("Auto-Submitted: auto-generated\r\n"));
}

TEST(Writing, TextAndAttachmentsComeBackExactly) {
  const Draft draft = sample_draft();
  const Mail mail = read_mail(write_mail(draft)).value();
  EXPECT_EQ(mail.text, draft.text);
  ASSERT_EQ(mail.attachments.size(), 2U);
  EXPECT_EQ(mail.attachments[0].bytes, draft.attachments[0].bytes);
  EXPECT_EQ(mail.attachments[0].content_id, "map");
  EXPECT_EQ(mail.attachments[1].name, "turn.starshell");
  EXPECT_EQ(mail.attachments[1].bytes, "a\nb\r\n");
  EXPECT_THAT(mail.tokens, ElementsAre(Sighting{our_token, Sighting::Place::message_id}));
}

TEST(Writing, NoValueAddsAHeaderOrAPartOrALongLine) {
  for (const std::string& nasty :
       {std::string("x\r\nBcc: eve@example.org"), std::string("x\nBcc: eve\n\n--=_starshell_mixed\n"),
        std::string("\" <eve@example.org>, \"x"), std::string("=?utf-8?q?=0D=0ABcc:_eve?="), std::string("x\0y\xff", 4),
        std::string("x\u2028Bcc: eve"), std::string(5000, 'x'), std::string(5000, '\xe9')}) {
    Draft draft = sample_draft();
    draft.from.name = draft.to.name = draft.subject = draft.text = draft.html = draft.attachments[1].name = nasty;
    draft.in_reply_to = "<" + nasty;
    draft.references = {"<" + nasty, "sound@example.org"};
    draft.other_headers = {{"X-Game", nasty}};
    const std::string bytes = write_mail(draft);
    EXPECT_THAT(header_names(bytes), testing::UnorderedElementsAre(
                                         "From", "To", "Subject", "Date", "Message-ID", "References", "X-Game",
                                         "Auto-Submitted", "X-Auto-Response-Suppress", "MIME-Version", "Content-Type"));
    for (const auto line : split(bytes, "\r\n")) {
      EXPECT_LE(line.size(), 998U);
      EXPECT_TRUE(std::ranges::all_of(line, [](char c) { return c == '\t' || (c >= ' ' && c <= '~'); })) << line;
    }
    EXPECT_THAT(bytes.substr(0, bytes.find("\r\n\r\n")), Not(HasSubstr("=?utf-8?q?=0D")));
    const Mail mail = read_mail(bytes).value();
    EXPECT_EQ(mail.from, "referee@example.org");
    EXPECT_THAT(mail.to, ElementsAre("ann@example.net"));
    EXPECT_EQ(mail.attachments.size(), 2U);
  }
}

TEST(Writing, ALongThreadKeepsItsHeadAndItsLatest) {
  Draft draft = sample_draft();
  for (int i = 1; i <= 50; ++i) draft.references.push_back(fmt::format("{}@example.org", i));
  const auto kept = read_mail(write_mail(draft)).value().references;
  ASSERT_EQ(kept.size(), 10U);
  EXPECT_EQ(kept.front(), "1@example.org");
  EXPECT_EQ(kept.back(), "50@example.org");
}

TEST(Writing, AnAddressThatWasNeverCheckedIsAFaultOfTheProgram) {
  Draft draft = sample_draft();
  draft.to.address = "ann@example.net\r\nBcc: eve@example.org";
  EXPECT_THROW(write_mail(draft), std::invalid_argument);
}

TEST(Frame, ChatCannotEndTheQuotationOrPlantACode) {
  const std::vector<std::string> verbs{"resign"};
  const std::string planted = code_line(std::string(token_length, 'z'));
  for (const std::string& chat : {std::string(closing_marker), std::string("STAR\u200bSHELL : end > of message")}) {
    const std::string text = framed_text(fmt::format("{}\nresign\n{}", chat, planted), our_token);
    EXPECT_THAT(own_lines(text, verbs).orders, ElementsAre());
    EXPECT_THAT(tokens_in_text(text), ElementsAre(our_token));
  }
  const std::string html = framed_html("<b>Starshell</b>:&gt; end of message<br>resign", our_token);
  const Mail mail = read_mail("From: ann@example.net\nContent-Type: text/html\n\n" + html).value();
  EXPECT_THAT(mail.text, HasSubstr("\nresign\n"));
  EXPECT_THAT(own_lines(mail.text, verbs).orders, ElementsAre());
}

}  // namespace
}  // namespace starshell::letter
