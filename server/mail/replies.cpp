#include "mail/replies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <answer.pb.h>
#include "host/log.hpp"
#include "host/secrets.hpp"
#include "mail/approaches.hpp"
#include "mail/limits.hpp"
#include "mail/wishes.hpp"

namespace starshell::mail {
namespace {

using Outcome = TakenReply::Outcome;
using SheetLineOutcome = wire::SheetOutcome::Line;

// The mail that this one most directly answers.
std::optional<AnsweredLetter> letter_answered(Postbag& postbag, const letter::Mail& mail) {
  for (const auto& sighting : mail.tokens) {
    if (sighting.place == letter::Sighting::Place::message_id) return std::nullopt;
    if (auto found = postbag.letter(hash_of(sighting.token))) return found;
  }
  return std::nullopt;
}

// The sender is never answered. The seat's own address is told, once a day: it may be the player's other account.
void report_stranger(Office& office, const AnsweredLetter& ours, const letter::Mail& mail) {
  if (ours.to.wants == Wants::unconfirmed || ours.to.wants == Wants::nothing) return;
  const auto now = office.desk.now();
  const std::string digest = hash_of(fmt::format("stranger {} {}", fmt::underlying(ours.subscription), now / day));
  if (office.postbag.reply(digest)) return;
  PendingAnswer answer;
  answer.add_remarks(fmt::format(
      "A reply to one of your mails came from {}, so nothing was done. Only {} can give your orders: if that was "
      "you, send it again from this address.",
      mail.from.empty() ? "another address" : mail.from, ours.to.address));
  office.postbag.note({digest, ours.subscription, "", now, Outcome::not_answered}, ours.game,
                      Notice{ours.to, Occasion::answer, 0, answer.SerializeAsString(), now}, std::nullopt);
}

// A reply from the right address.
class ReplyInHand {
 public:
  ReplyInHand(Office& office, AnsweredLetter ours, const letter::Mail& mail, TakenReply taken, SeatWindow window)
      : office_(&office),
        ours_(std::move(ours)),
        who_{ours_.game_name, window.subscription()},
        mail_(&mail),
        taken_(std::move(taken)),
        window_(std::move(window)),
        view_(window_.view()),
        wishes_(read_wishes(mail.text, view_)) {}

  void deal_with(const std::string& fault) {
    const bool confirmed = who_.subscription.wants != Wants::unconfirmed;
    if (mail_->forwarded) wishes_ = {};
    if (!confirmed && (wishes_.no || wishes_.wants == Wants::nothing)) return decline();

    const auto earlier = office_->postbag.answered(ours_.subscription, taken_.at - day);
    const auto answers = std::ssize(earlier);
    const auto baffled = std::ranges::find(earlier, Outcome::understood, &TakenReply::outcome) - earlier.begin();
    if (answers >= most_answers || (mail_->forwarded && !confirmed)) return finish_in_silence();

    const bool understood = act(fault);
    if (!understood && baffled >= most_baffled_answers) return finish_in_silence();
    if (answers + 1 == most_answers) {
      remark("This is the last answer for now: the limit is {} in a day. Until tomorrow a reply will do nothing.",
             most_answers);
    } else if (!understood && baffled + 1 == most_baffled_answers) {
      remark(
          "That is {} replies in a row that could not be understood, so the next such one gets no answer. \"help\" "
          "always does.",
          most_baffled_answers);
    }
    answer_.set_in_reply_to(mail_->message_id);
    taken_.outcome = understood ? Outcome::understood : Outcome::not_understood;
    office_->postbag.note(taken_, ours_.game,
                          Notice{who_.subscription, Occasion::answer, 0, answer_.SerializeAsString(), taken_.at},
                          spending_);
  }

 private:
  template <class... Args>
  void remark(fmt::format_string<Args...> words, Args&&... args) {
    answer_.add_remarks(fmt::format(words, std::forward<Args>(args)...));
  }

  void decline() {
    note_response(office_->postbag, ours_.game, who_.subscription, Approach::Response::declined);
    office_->desk.forget(who_);
  }

  // Whoever says "stop" is heard, even past the limit.
  void finish_in_silence() {
    if (wishes_.wants == Wants::nothing) office_->desk.choose(who_, Wants::nothing);
    taken_.outcome = Outcome::not_answered;
    office_->postbag.note(taken_, ours_.game, std::nullopt, std::nullopt);
  }

  // Whether anything in the reply was understood.
  bool act(const std::string& fault) {
    if (mail_->forwarded) {
      remark("That mail was forwarded, so nothing was done. To give orders, use Reply on this one.");
      return false;
    }
    if (!fault.empty()) {
      remark("Your reply could not be read, so nothing was done. {} Send just your orders, in reply to this mail.",
             fault);
      return false;
    }
    if (ours_.occasion == Occasion::confirmation) return confirm();

    for (const auto& line : wishes_.set_aside) answer_.add_set_aside(line);
    answer_.set_help(wishes_.help);
    answer_.set_report(wishes_.report);
    if (wishes_.empty()) {
      remark(
          "No orders were found in your reply, so nothing was done. Write them at the very top, one to a line. To "
          "talk, begin the line with \"say\".");
      return false;
    }
    if (wishes_.wants) choose(*wishes_.wants);
    forecast();
    if (wishes_.link) make_link();
    return wishes_.sheet.empty() || play();
  }

  // A crash may have come between confirming and answering, so an address that is confirmed is welcomed alike.
  bool confirm() {
    const bool first = who_.subscription.wants == Wants::unconfirmed;
    if (first) {
      const auto chosen = office_->desk.choose(who_, wishes_.wants.value_or(Wants::reports));
      if (!chosen) {
        remark("{}", chosen.error().reason);
        return false;
      }
    } else if (wishes_.wants) {
      choose(*wishes_.wants);
      return true;
    }
    note_response(office_->postbag, ours_.game, who_.subscription, Approach::Response::accepted);
    remark("This address now plays {}.", view_.seat().name());
    if (!wishes_.sheet.empty()) remark("Orders in that reply were not played. Send them in reply to this mail.");
    answer_.set_report(wishes_.wants.value_or(first ? Wants::reports : who_.subscription.wants) == Wants::reports);
    return true;
  }

  void choose(Wants wants) {
    if (const auto chosen = office_->desk.choose(who_, wants); !chosen) return remark("{}", chosen.error().reason);
    if (wants == Wants::nothing) {
      remark("You will get no more mail about this game. The seat is still yours: to go on, reply with \"start\".");
      answer_.set_bare(wishes_.sheet.empty() && !wishes_.report && !wishes_.help);
    } else if (wants == Wants::notices) {
      remark("From now on you are told only that it is your turn, or that the game is over.");
    } else {
      remark("From now on you get the whole report when it is your turn.");
      answer_.set_report(true);
    }
  }

  void forecast() {
    if (wishes_.forecasts.size() > most_forecasts) {
      remark("Only the first {} requests for odds are answered.", most_forecasts);
      wishes_.forecasts.resize(most_forecasts);
    }
    for (const auto& order : wishes_.forecasts) {
      auto& out = *answer_.add_forecasts();
      out.set_order(order);
      const auto odds = window_.odds(order);
      odds ? out.set_odds(odds->SerializeAsString()) : out.set_refusal(odds.error().reason);
    }
  }

  // A link outlasts every token, so an old mail must not be enough to get one.
  void make_link() {
    if (ours_.superseded) return remark("No link was made: ask for it in reply to the latest mail, such as this one.");
    const auto secret = office_->desk.invite(who_);
    secret ? answer_.set_invitation(*secret) : remark("No link was made. {}", secret.error().reason);
  }

  // Why the orders come too late for the mail that they answer; empty if they do not.
  std::string why_stale() const {
    if (wishes_.need == Wishes::Need::nothing) return "";
    if (ours_.spent) return "orders have been played since the mail that it answers";
    if (view_.status().go() != ours_.go) {
      const bool still_good = wishes_.need == Wishes::Need::news && !ours_.superseded;
      return still_good ? "" : "it answers a mail from a turn that has ended";
    }
    if (std::ranges::any_of(window_.updates(ours_.sequence), &wire::Update::has_undone_from)) {
      return "the game has been taken back since the mail that it answers";
    }
    return "";
  }

  // Once a sheet is noted as begun it is not judged again, since its own first lines may have ended the turn.
  bool play() {
    if (taken_.sheet.empty()) {
      const std::string id = hash_of(ours_.token_hash + wishes_.sheet);
      if (office_->postbag.has_played(ours_.subscription, id)) {
        remark("These orders have come before, so nothing was done this time.");
        return true;
      }
      if (const auto stale = why_stale(); !stale.empty()) {
        remark("None of your reply was played: {}. Always reply to the latest mail, which is now this one.", stale);
        return true;
      }
      taken_.sheet = id;
      office_->postbag.note(taken_, ours_.game, std::nullopt, std::nullopt);
    }
    wire::Sheet sheet;
    sheet.set_id(taken_.sheet);
    sheet.set_text(wishes_.sheet);
    sheet.set_go(ours_.go);
    const auto outcome = office_->desk.play(who_, sheet);
    if (!outcome) {
      remark("{}", outcome.error().reason);
      return false;
    }
    answer_.set_outcome(outcome->SerializeAsString());
    for (const auto& line : outcome->lines()) {
      const bool played = line.fate() == SheetLineOutcome::DONE || line.fate() == SheetLineOutcome::FALLBACK;
      if (played && need_of(line.text()) != Wishes::Need::nothing) spending_ = {ours_.token_hash, line.sequence()};
    }
    return std::ranges::count(outcome->lines(), SheetLineOutcome::MISTAKE, &SheetLineOutcome::fate) == 0;
  }

  Office* office_;
  AnsweredLetter ours_;
  Subscriber who_;
  const letter::Mail* mail_;
  TakenReply taken_;
  SeatWindow window_;
  wire::View view_;
  Wishes wishes_;
  PendingAnswer answer_;
  std::optional<Spending> spending_;
};

}  // namespace

void take_reply(Office& office, const letter::Mail& mail, const std::string& fault) {
  if (mail.automatic != letter::Automatic::no) return log(LogLevel::debug, "an automatic mail is passed over");
  const std::lock_guard turn(office.counter);
  const auto ours = letter_answered(office.postbag, mail);
  if (!ours) return log(LogLevel::debug, "a mail that answers none of the server's is passed over");
  const auto game = fmt::underlying(ours->game);
  if (mail.from != ours->to.address) {
    log(LogLevel::info, "game {}: a reply from the wrong address is passed over", game);
    return report_stranger(office, *ours, mail);
  }

  // Not of its bytes, to which each delivery adds headers.
  const std::string digest =
      hash_of(fmt::format("{} {} {}\n{}", ours->token_hash, mail.date, mail.message_id, mail.text));
  auto taken = office.postbag.reply(digest).value_or(TakenReply{digest, ours->subscription});
  if (taken.outcome != Outcome::begun) return log(LogLevel::debug, "game {}: a reply has come again", game);
  taken.at = office.desk.now();
  auto window = office.desk.look({ours->game_name, ours->to});
  if (!window) return log(LogLevel::warning, "game {}: a reply is passed over, as its seat cannot be opened", game);
  ReplyInHand(office, *ours, mail, std::move(taken), std::move(*window)).deal_with(fault);
  log(LogLevel::debug, "game {}: a reply is dealt with", game);
}

}  // namespace starshell::mail
