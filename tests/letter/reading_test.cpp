// What is read from a mail's headers and parts.
#include "letter/reading.hpp"

#include <gmock/gmock.h>

#include "letter/token.hpp"

namespace starshell::letter {
namespace {

Mail mail_with(std::string_view headers, std::string_view body = "end\n") {
  return read_mail(fmt::format("From: Ann <Ann@example.net>\r\n{}\r\n\r\n{}", headers, body)).value();
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string refusal_of(const std::string& bytes) {
  const auto mail = read_mail(bytes);
  return mail ? "accepted" : mail.error().reason;
}

TEST(Reading, TheTokenOfTheMailThatIsAnsweredComesFirst) {
  const auto of = [](char c) { return std::string(token_length, c); };
  const Mail mail = mail_with(fmt::format("References: <ss.{}@x.org>\r\n <ss.{}@x.org>\r\nTo: referee+{}@x.org\r\n"
                                          "In-Reply-To: <ss.{}@x.org> (the referee's message)",
                                          of('a'), of('b'), of('c'), of('d')),
                              fmt::format("> {}\n>> {}\n", code_line(of('e')), code_line(of('f'))));
  using enum Sighting::Place;
  EXPECT_EQ(mail.tokens, (std::vector<Sighting>{{of('d'), in_reply_to},
                                                {of('c'), plus_address},
                                                {of('e'), body},
                                                {of('f'), body},
                                                {of('b'), references},
                                                {of('a'), references}}));
}

TEST(Reading, TheSenderIsTheOneAddressInFrom) {
  const auto sender = [](const std::string& from) { return read_mail(from + "\n\nend\n").value().from; };
  EXPECT_EQ(sender("From: =?iso-8859-1?q?Ren=E9?= <RENE@example.net>"), "rene@example.net");
  EXPECT_EQ(sender("From: \"ann@example.net\" <eve@example.net>"), "eve@example.net");
  EXPECT_EQ(sender("From ann Fri Jan  2 00:00:00 1970\nFrom: ann@example.net (Ann)"), "ann@example.net");
  EXPECT_EQ(sender("From: ann@example.net, eve@example.net"), "");
  EXPECT_EQ(sender("From: ann@example.net\nFrom: eve@example.net"), "");
  EXPECT_EQ(sender("Sender: ann@example.net"), "");
}

TEST(Reading, AutomaticMailIsKnownByItsHeaders) {
  using enum Automatic;
  for (const auto& [header, kind] : std::vector<std::pair<std::string, Automatic>>{
           {"Subject: Re: Out of office", no},
           {"Auto-Submitted: No (typed by hand)", no},
           {"X-Auto-Response-Suppress: DR, OOF, AutoReply", no},
           {"Auto-Submitted: auto-replied; owner-email=\"a@example.net\"", out_of_office},
           {"Subject: Automatic reply: The Old Mill", out_of_office},
           {"Subject: =?utf-8?q?R=C3=A9ponse_automatique_:_Le_moulin?=", out_of_office},
           {"X-Autoreply: yes", out_of_office},
           {"X-Failed-Recipients: bob@example.net", bounce},
           {"Content-Type: multipart/report; report-type=delivery-status; boundary=b", bounce},
           {"Content-Type: multipart/report; report-type=disposition-notification; boundary=b", other},
           {"List-Id: <club.example.org>", list},
           {"Precedence: Bulk", other},
           {"Return-Path: <>", other},
           {"Auto-Submitted: auto-generated", other}}) {
    EXPECT_EQ(mail_with(header).automatic, kind) << header;
  }
  EXPECT_EQ(read_mail("From: Mail Delivery System <MAILER-DAEMON>\n\nend\n").value().automatic, bounce);
}

TEST(Reading, AForwardIsKnownByItsSubjectItsTextOrItsParts) {
  EXPECT_FALSE(mail_with("Subject: Re: Forward: the guns").forwarded);
  for (const auto* subject : {"Fwd: Re: Mill", "FW: Mill", "WG: Mill", "TR : Mill", "[External] Fw: Mill"}) {
    EXPECT_TRUE(mail_with(std::string("Subject: ") + subject).forwarded) << subject;
  }
  EXPECT_TRUE(mail_with("Subject: Look", "end\n\n---------- Forwarded message ---------\n").forwarded);
  EXPECT_TRUE(mail_with("Content-Type: message/rfc822", "From: a@example.org\n\nend\n").forwarded);
  EXPECT_FALSE(mail_with("Subject: Re: Mill", framed_text("Forwarded message", "")).forwarded);
}

TEST(Reading, EveryEncodingGivesUtf8) {
  const auto text = [](std::string_view charset, std::string_view encoding, std::string_view body) {
    return mail_with(
               fmt::format("Content-Type: text/plain; charset={}\r\nContent-Transfer-Encoding: {}", charset, encoding),
               body)
        .text;
  };
  EXPECT_EQ(text("utf-8", "quoted-printable", "say caf=C3=\r\n=A9\r\n"), "say café\n");
  EXPECT_EQ(text("utf-8", "base64", "c2F5IGNhZsOp\r\n"), "say café\n");
  EXPECT_EQ(text("iso-8859-1", "quoted-printable", "say =93caf=E9=94"), "say “café”\n");
  EXPECT_EQ(text("us-ascii", "8bit", "say café"), "say café\n");
  EXPECT_EQ(text("no-such-thing", "8bit", "say caf\xe9"), "say café\n");
  EXPECT_EQ(text("koi8-r", "8bit", "say \xc4\xc1"), "say да\n");
  EXPECT_EQ(text("iso-8859-15", "8bit", "say \xa4"), "say €\n");
}

TEST(Reading, FlowedLinesAreJoinedWithinOneDepthOfQuotation) {
  EXPECT_EQ(
      mail_with("Content-Type: text/plain; format=Flowed", "move 7 \r\nto 1,2\r\n> a \r\n> b \r\nend\r\n-- \r\nAnn")
          .text,
      "move 7 to 1,2\n> a b \nend\n-- \nAnn\n");
  EXPECT_EQ(mail_with("Content-Type: text/plain; format=flowed; delsp=yes", "mo \r\nve 7\r\n From\r\n").text,
            "move 7\nFrom\n");
}

TEST(Reading, HtmlShowsWhereThePlainPartWasWrapped) {
  EXPECT_EQ(mail_with("Content-Type: multipart/alternative; boundary=b",
                      "--b\n\nsay I shall not\nresign\nend\n--b\nContent-Type: text/html\n\n"
                      "<div>say I shall not resign</div><div>end</div>\n--b--\n")
                .text,
            "say I shall not resign\nend\n");
}

TEST(Reading, TextOnBothSidesOfAPictureIsKept) {
  const Mail mail = mail_with("Content-Type: multipart/mixed; boundary=b",
                              "--b\n\nhide 7\n--b\nContent-Type: image/png\n\nx\n--b\n\nend\n"
                              "--b\nContent-Disposition: attachment; filename=old.txt\n\nresign\n--b--\n");
  EXPECT_EQ(mail.text, "hide 7\nend\n");
  EXPECT_EQ(mail.attachments.size(), 2U);
}

TEST(Reading, EachLimitIsStated) {
  const std::string mixed = "Content-Type: multipart/mixed; boundary=b\n\n";
  std::string nested;
  for (int i = 0; i < 500; ++i) nested += fmt::format("Content-Type: multipart/mixed; boundary=b{0}\n\n--b{0}\n", i);
  EXPECT_EQ(refusal_of("To: a\n\n" + std::string(max_mail_bytes, 'x')), "A mail may be 10 MiB at most.");
  EXPECT_EQ(refusal_of("To: a\n\n" + std::string(max_body_bytes + 1, 'x')), "A mail's text may be 1 MiB at most.");
  EXPECT_EQ(refusal_of("To: a\n\n" + repeated("x\n", 20'001)), "A mail's text may have 20000 lines at most.");
  EXPECT_EQ(refusal_of(mixed + repeated("--b\n\nx\n", 99)), "accepted");
  EXPECT_EQ(refusal_of(mixed + repeated("--b\n\nx\n", 100)), "A mail may have 100 parts at most.");
  EXPECT_EQ(refusal_of(mixed + repeated("--b\n\n", 100'000)), "A mail may have 100 parts at most.");
  EXPECT_EQ(refusal_of(nested), "A mail's parts may be nested 10 deep at most.");
  EXPECT_EQ(refusal_of("To: " + repeated("a:", 100'000) + "\n\n"),
            "A mail's list of addresses may have 8000 bytes and 100 groups at most.");
  EXPECT_EQ(refusal_of("Content-Type: text/html\n\n" + repeated("<div>", 5000)),
            "Its HTML is nested more than 200 deep. Send it as plain text.");
  EXPECT_EQ(refusal_of("Subject: " + repeated("x ", 70'000) + "\n\n"), "A mail's headers may be 128 KiB at most.");
  EXPECT_EQ(refusal_of("Content-Type: text/html\n\n<b" + repeated(" a='>'", 501)),
            "A tag in its HTML has over 500 attributes. Send it as plain text.");
  EXPECT_NE(refusal_of(""), "accepted");
  EXPECT_NE(refusal_of("move 7 to 30,40\n"), "accepted");
}

TEST(Reading, TheHeadersOfAMailThatIsTooLargeCanStillBeRead) {
  const std::string token(token_length, 'q');
  const Mail mail = read_headers(fmt::format("From: ann@example.net\r\nIn-Reply-To: <ss.{}@x.org>\r\n\r\n{}", token,
                                             std::string(max_mail_bytes, 'x')))
                        .value();
  EXPECT_EQ(mail.from, "ann@example.net");
  EXPECT_EQ(mail.tokens, (std::vector<Sighting>{{token, Sighting::Place::in_reply_to}}));
}

}  // namespace
}  // namespace starshell::letter
