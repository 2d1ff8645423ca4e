// Mail as it comes from the mailbox, all the way to the lines of the sheet that would be played.
#include "common/sheet.hpp"
#include "common/text.hpp"
#include "fuzzing/games.hpp"
#include "fuzzing/mutation.hpp"
#include "letter/reading.hpp"
#include "letter/token.hpp"
#include "mail/wishes.hpp"
#include "rules/library.hpp"

namespace starshell::fuzz {
namespace {

const wire::View& correspondents_view() {
  static const auto view = [] {
    const auto scenario = library().load({library().shipped("old-mill").value()}, "old-mill").value();
    wire::View seen;
    scenario->begin({}, Seed{}).next->view(Viewer{}, seen);
    return seen;
  }();
  return view;
}

// The answer is made of the sender's own headers, and writing it throws if it is given what it cannot write.
void check_answerable(const letter::Mail& mail) {
  ensure(printable(mail.subject) == mail.subject, "a subject is not printable");
  for (const auto& sighting : mail.tokens) ensure(letter::is_token(sighting.token), "a token is malformed");
  if (mail.from.empty()) return;
  letter::Draft answer{.subject = mail.subject,
                       .message_id = "answer@example.org",
                       .in_reply_to = mail.message_id,
                       .references = mail.references,
                       .text = "Noted."};
  answer.from.address = "referee@example.org";
  answer.to.address = mail.from;
  const auto sent = letter::read_headers(letter::write_mail(answer));
  ensure(!sent || sent->to.size() <= 1, "an answer has gained a recipient");
}

bool read_reply(std::string_view input) {
  const auto reply = letter::read_mail(input);
  if (!granted(reply)) {
    if (const auto headers = letter::read_headers(input); granted(headers)) check_answerable(*headers);
    return false;
  }
  ensure(is_utf8(reply->text), "a mail's text is not UTF-8");
  check_answerable(*reply);
  const auto wishes = mail::read_wishes(reply->text, correspondents_view());
  for (const auto& line : wishes.set_aside) ensure(is_utf8(line), "a line that is set aside is not UTF-8");
  return granted(read_sheet(wishes.sheet)) && !wishes.empty();
}

// The bodies are left unencoded, so that a change to one is a change to its words. The last seed is as we write mail.
Texts mail_seeds() {
  Texts seeds = project_files("fuzz/seeds/mail");
  const std::string token = letter::token_from({});
  letter::Draft reply{.subject = "Re: The Old Mill – turn 2",
                      .message_id = "reply@example.net",
                      .in_reply_to = letter::message_id_with(token, "example.org"),
                      .text = "move 1 to 30,40\nsay Déjà vu\n" + letter::framed_text("Your turn.", token),
                      .html = letter::framed_html("<p>Your turn.</p>", token),
                      .attachments = {{"map.png", "image/png", "\x89PNG", "map@example.org"}}};
  reply.from.address = "ann@example.net";
  reply.to.address = letter::plus_address("referee@example.org", token);
  seeds.push_back(letter::write_mail(reply));
  return seeds;
}

// The stock phrases and the headers and tags that the reader looks for are the strings in its source.
Texts mail_dictionary() {
  Texts words = words_in(mail_seeds());
  for (const std::string file : {"html_text", "own_lines", "phrases", "quotation", "reading"}) {
    const std::string source = project_file("common/letter/" + file + ".cpp");
    for (std::string_view rest = source; !take_until(rest, "\"").empty();) {
      for (const auto phrase : split(take_until(rest, "\""), "|")) words.emplace_back(phrase);
    }
  }
  words.insert(words.end(), {std::string(letter::opening_marker), std::string(letter::closing_marker), "\r\n", "\n> ",
                             "=?utf-8?b?", "?=", "utf-16", "utf-7", "iso-2022-jp", "shift_jis", "x-uuencode", "&#x"});
  return words;
}

}  // namespace

const Target mail_target{"mail", read_reply, mail_seeds, mail_dictionary, mutate_text};

}  // namespace starshell::fuzz
