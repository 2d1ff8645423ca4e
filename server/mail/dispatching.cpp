#include "mail/dispatching.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/turn_report.hpp"
#include "common/view_words.hpp"
#include "host/log.hpp"
#include "host/secrets.hpp"
#include "letter/token.hpp"
#include "letter/writing.hpp"
#include "mail/limits.hpp"
#include "mail/wording.hpp"
#include "picture/picture.hpp"

namespace starshell::mail {
namespace {

constexpr std::size_t notices_at_a_time = 200;

struct Envelope {
  QueuedNotice notice;
  SentLetter record;
  std::string bytes;
};

// The oldest, unless its subscriber has an answer waiting, which may make it needless.
QueuedNotice first_of(const std::vector<QueuedNotice>& due) {
  const auto answer = std::ranges::find_if(due, [&](const QueuedNotice& one) {
    return one.subscription == due.front().subscription && one.occasion == Occasion::answer;
  });
  return answer == due.end() ? due.front() : *answer;
}

// The subscriber may have had a change of mind since the notice was queued, or have heard it all in another mail.
bool is_still_wanted(const QueuedNotice& notice, const MailThread& thread) {
  const Wants wants = notice.to.wants;
  if (notice.occasion == Occasion::answer) return true;
  if (notice.occasion == Occasion::confirmation) return wants == Wants::unconfirmed;
  if (wants != Wants::reports && (wants != Wants::notices || notice.occasion == Occasion::news)) return false;
  return notice.occasion == Occasion::reminder || notice.sequence > thread.told;
}

std::int64_t time_for_news(const QueuedNotice& notice, const MailThread& thread) {
  const std::int64_t gathered = notice.queued_at + news_gathering;
  if (thread.news_in_a_row == 0) return gathered;
  const std::int64_t gap = std::min(first_news_gap << (2 * std::min(thread.news_in_a_row - 1, 4)), day);
  return std::max(gathered, thread.last_written_at + gap);
}

letter::Draft draft_of(const Office& office, const Occurrence& what, const Wording& words, const std::string& token,
                       std::int64_t now) {
  const letter::Account& account = office.account;
  const auto domain = letter::domain_of(account.owner.address);
  const bool answering = !what.answer.in_reply_to().empty();
  // A mail that was never sent stands at the head of each seat's thread. Gmail also needs the subjects to agree.
  const std::string head = fmt::format("game.{}.{}@{}", what.site.game, what.to.seat, domain);
  letter::Draft draft{.from = account.owner,
                      .to = {what.to.address, ""},
                      .reply_to = account.plus_addressing ? letter::plus_address(account.owner.address, token) : "",
                      .subject = (answering ? "Re: " : "") + words.subject,
                      .date = now,
                      .message_id = letter::message_id_with(token, domain),
                      .in_reply_to = answering ? what.answer.in_reply_to() : head,
                      .references = {head},
                      .origin = answering ? letter::Origin::replied : letter::Origin::generated,
                      .text = letter::framed_text(outline_text(words.outline), token)};
  if (answering) draft.references.push_back(draft.in_reply_to);
  // Some apps show the first picture that they met under an id, so each view has its own.
  const std::string map_id = fmt::format("map.{}.{}", what.view.sequence(), head);
  draft.html = letter::framed_html(outline_html(words.outline, words.with_map ? "cid:" + map_id : ""), token);
  if (words.with_map) {
    draft.attachments.push_back({"map.png", "image/png", picture::draw(*words.report, picture::Format::png), map_id});
  }
  if (words.report) {
    draft.attachments.push_back(
        {.name = std::string(letter::report_file_name), .bytes = words.report->SerializeAsString()});
  }
  return draft;
}

void try_again_later(Office& office, const QueuedNotice& notice) {
  if (office.outbox.retry(notice, office.desk.now())) return;
  log(LogLevel::warning, "game {}: a mail that could not be sent is given up", fmt::underlying(notice.game));
}

// If there is no mail to send now, the notice has been removed or put off.
std::optional<Envelope> draw_up(Office& office, const QueuedNotice& notice, std::int64_t now) {
  const MailThread thread = office.postbag.thread(notice.subscription);
  if (!is_still_wanted(notice, thread)) {
    office.outbox.remove(notice);
    return std::nullopt;
  }
  if (notice.occasion == Occasion::news && now < time_for_news(notice, thread)) {
    office.outbox.put_off(notice, now, time_for_news(notice, thread));
    return std::nullopt;
  }
  const Subscriber who{notice.game_name, notice.to};
  const auto window = office.desk.look(who);
  if (!window) {
    try_again_later(office, notice);
    return std::nullopt;
  }

  Occurrence what{.occasion = notice.occasion,
                  .to = window->subscription(),
                  .site = office.site,
                  .view = window->view(),
                  .deadline = window->deadline(),
                  .told = thread.told};
  if ((notice.occasion == Occasion::turn || notice.occasion == Occasion::reminder) && !is_awaited(what.view)) {
    office.outbox.remove(notice);
    return std::nullopt;
  }
  const std::uint64_t sequence = what.view.sequence();
  what.site.game = notice.game_name;
  what.history = window->updates(sequence - std::min<std::uint64_t>(sequence, most_updates_in_report));
  if (!what.answer.ParseFromString(notice.occasion == Occasion::answer ? notice.detail : ""))
    throw StoreError("an answer is damaged");

  const Wording words = word(what);
  const std::string token = office.desk.new_token(who);
  Envelope envelope{notice,
                    {hash_of(token), notice.subscription,
                     what.to.wants == Wants::unconfirmed ? Occasion::confirmation : notice.occasion,
                     what.view.status().go(), sequence, words.tells_all ? sequence : thread.told, now},
                    letter::write_mail(draft_of(office, what, words, token, now))};
  if (!office.postbag.write(envelope.record)) return std::nullopt;
  return envelope;
}

std::optional<Envelope> next_envelope(Office& office) {
  for (;;) {
    const std::lock_guard turn(office.counter);
    const auto now = office.desk.now();
    const auto due = office.outbox.due(Channel::mail, now, notices_at_a_time);
    if (due.empty()) return std::nullopt;
    const QueuedNotice notice = first_of(due);
    try {
      if (auto envelope = draw_up(office, notice, now)) return envelope;
    } catch (const TryLater&) {
      throw;
    } catch (const std::exception&) {
      log(LogLevel::error, "game {}: a mail could not be drawn up", fmt::underlying(notice.game));
      try_again_later(office, notice);
    }
  }
}

}  // namespace

// What a mail server says of one mail may quote its address, so only the trouble with a bare connection is passed on.
letter::OrTrouble<void> dispatch(Office& office, Courier& courier) {
  while (const auto envelope = next_envelope(office)) {
    const QueuedNotice& notice = envelope->notice;
    const auto game = fmt::underlying(notice.game);
    const auto sent = courier.send(notice.to.address, envelope->bytes);
    if (sent) {
      office.postbag.sent(envelope->record, notice);
      log(LogLevel::debug, "game {}: a mail is sent", game);
    } else if (sent.error().permanent) {
      office.outbox.remove(notice);
      log(LogLevel::warning, "game {}: the mail server has refused a mail for good", game);
    } else {
      try_again_later(office, notice);
      if (auto reached = courier.check(); !reached) return reached;
      log(LogLevel::info, "game {}: the mail server has refused a mail for now", game);
    }
  }
  return {};
}

}  // namespace starshell::mail
