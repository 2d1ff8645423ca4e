#include "letter/transport.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "common/text.hpp"
#include "letter/connection.hpp"
#include "letter/lines.hpp"
#include "letter/mime.hpp"
#include "letter/reading.hpp"

namespace starshell::letter {
namespace {

// RFC 3463's classes that speak of the sender's account or the server's set-up, and not of this mail.
bool blames_the_account(std::string_view answer, bool at_recipient) {
  const auto holds = [&](std::string_view code) { return answer.substr(0, 12).find(code) != std::string_view::npos; };
  return answer.starts_with("53") || holds("5.4.5") ||
         (at_recipient && (holds("5.7.") || lower_ascii(answer).find("relay") != std::string::npos));
}

bool is_refused_for_good(const Connection::Failure& failure) {
  if (!failure.answer.starts_with('5')) return false;
  if (failure.command == "MAIL") return failure.answer.starts_with("552");
  return (failure.command == "RCPT" || failure.command == "DATA") &&
         !blames_the_account(failure.answer, failure.command == "RCPT");
}

// The number after a word of an IMAP answer, which is in lower case.
template <class Number>
std::optional<Number> number_after(std::string_view word, std::string_view answer) {
  const auto words = split(answer, " ()[]\r\n");
  const auto found = std::ranges::find(words, word);
  if (found == words.end() || found + 1 == words.end()) return std::nullopt;
  Number number = 0;
  const auto digits = *(found + 1);
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{}) return std::nullopt;
  return number;
}

// INTERNALDATE "17-Jul-2026 02:44:25 -0700" is a mail's date with hyphens in it.
std::int64_t arrival_in(std::string_view line) {
  const auto pieces = split(line, "\"");
  if (pieces.size() < 2) return 0;
  std::string text(trim(pieces[1]));
  std::replace(text.begin(), std::ranges::find(text, ' '), '-', ' ');
  start_gmime();
  const std::unique_ptr<GDateTime, decltype(&g_date_time_unref)> date(g_mime_utils_header_decode_date(text.c_str()),
                                                                      g_date_time_unref);
  return date == nullptr ? 0 : g_date_time_to_unix(date.get());
}

// Selecting the folder afresh also makes the server notice new mail. curl decodes a command as it does a URL.
OrTrouble<std::string> select_folder(Connection& connection) {
  auto answer = connection.perform({"", fmt::format("SELECT \"{}\"", connection.folder())}).map(lower_ascii);
  if (answer || connection.failure().code != CURLE_QUOTE_ERROR) return answer;
  return tl::unexpected(Trouble{fmt::format("Check the folder {} at the end of \"imap\". {}",
                                            quote(connection.folder()), answer.error().reason)});
}

// The lowest UID in use from `uid` up, or `none`, by halving. Positions in the folder hold still during plain FETCHes.
OrTrouble<std::uint64_t> first_uid_from(Connection& connection, std::uint64_t uid, std::uint64_t none) {
  const auto selected = select_folder(connection);
  if (!selected) return tl::unexpected(selected.error());
  const auto words = split(*selected, " \r\n");
  const auto exists = std::ranges::find(words, "exists");
  const auto count = exists == words.begin() || exists == words.end() ? std::nullopt : read_whole_number(exists[-1]);
  if (!count) return tl::unexpected(Trouble{"The IMAP server does not say how many mails it has."});
  std::uint64_t first = none;
  for (std::int64_t low = 1, high = *count; low <= high;) {
    const auto middle = (low + high) / 2;
    const auto answer = connection.perform({"", fmt::format("FETCH {} (UID)", middle)}).map(lower_ascii);
    if (!answer) return tl::unexpected(answer.error());
    const auto line = answer->find(fmt::format("* {} fetch", middle));
    const auto found = number_after<std::uint32_t>("uid", answer->substr(std::min(line, answer->size())));
    if (!found) return tl::unexpected(Trouble{"The mailbox changed while it was being read."});
    if (*found < uid) {
      low = middle + 1;
    } else {
      first = *found;
      high = middle - 1;
    }
  }
  return first;
}

}  // namespace

Smtp::Smtp(const Account& account, std::stop_token stop)
    : sender_(account.owner.address),
      connection_(std::make_unique<Connection>(account, account.smtp, std::move(stop))) {}

Smtp::~Smtp() = default;

OrTrouble<void> Smtp::send(std::string_view to, std::string_view mail) {
  const auto address = read_address(to);
  if (!address) return tl::unexpected(Trouble{address.error().reason, true});
  if (mail.empty()) return tl::unexpected(Trouble{"The mail is empty.", true});
  const auto sent = connection_->perform({std::string(domain_of(sender_)), "", sender_, *address, mail});
  if (sent) return {};
  Trouble trouble{sent.error().reason, is_refused_for_good(connection_->failure())};
  if (connection_->failure().command == "MAIL" && connection_->failure().answer.starts_with("55") &&
      !trouble.permanent) {
    trouble.reason = "Check that this user may send from \"address\". " + trouble.reason;
  }
  return tl::unexpected(trouble);
}

// The URL's path is the name that we give in EHLO, which would otherwise be this machine's.
OrTrouble<void> Smtp::check() {
  const auto answered = connection_->perform({std::string(domain_of(sender_)), "MAIL FROM:<" + sender_ + ">"});
  if (!answered) return tl::unexpected(answered.error());
  return connection_->perform({std::string(domain_of(sender_)), "RSET"}).map([](const std::string&) {});
}

Imap::Imap(const Account& account, std::stop_token stop)
    : connection_(std::make_unique<Connection>(account, account.imap, std::move(stop))) {}

Imap::~Imap() = default;

OrTrouble<Imap::Status> Imap::status() {
  auto answer = select_folder(*connection_);
  if (answer && !number_after<std::uint32_t>("uidnext", *answer)) {
    answer = connection_->perform({"", fmt::format("STATUS \"{}\" (UIDVALIDITY UIDNEXT)", connection_->folder())})
                 .map(lower_ascii);
  }
  if (!answer) return tl::unexpected(answer.error());
  const auto validity = number_after<std::uint32_t>("uidvalidity", *answer);
  const auto next = number_after<std::uint32_t>("uidnext", *answer);
  if (!validity || !next) return tl::unexpected(Trouble{"The IMAP server does not number its mail with UIDs."});
  return Status{*validity, *next};
}

// curl may lose the middle of SEARCH's one long line, and gives up on an answer of much over a hundred lines. So this
// FETCHes a few UIDs at a time, and leaps the gaps that deleted mail has left.
OrTrouble<std::vector<Imap::Entry>> Imap::after(std::uint32_t uid, std::size_t most) {
  const auto now = status();
  if (!now) return tl::unexpected(now.error());
  std::vector<Entry> entries;
  constexpr std::uint64_t window = 25;
  for (std::uint64_t first = uid + 1ULL; first < now->uid_next && entries.size() < most;) {
    const auto last = std::min<std::uint64_t>(first + window, now->uid_next) - 1;
    const auto answer = connection_->perform(
        {connection_->folder(), fmt::format("UID FETCH {}:{} (UID RFC822.SIZE INTERNALDATE)", first, last)});
    if (!answer) return tl::unexpected(answer.error());
    const auto before = entries.size();
    for (const auto line : lines_in(*answer)) {
      const std::string lower = lower_ascii(line);
      const auto found = number_after<std::uint32_t>("uid", lower);
      const auto bytes = number_after<std::size_t>("rfc822.size", lower);
      if (found && bytes && *found >= first && *found <= last) entries.push_back({*found, *bytes, arrival_in(line)});
    }
    first = last + 1;
    if (entries.size() > before || first + window >= now->uid_next) continue;
    const auto next = first_uid_from(*connection_, first, now->uid_next);
    if (!next) return tl::unexpected(next.error());
    first = *next;
  }
  std::ranges::sort(entries, {}, &Entry::uid);
  entries.resize(std::min(entries.size(), most));
  return entries;
}

OrTrouble<std::string> Imap::fetch(std::uint32_t uid) { return fetch_section(uid, ""); }

OrTrouble<std::string> Imap::fetch_headers(std::uint32_t uid) { return fetch_section(uid, ";SECTION=HEADER"); }

OrTrouble<std::string> Imap::fetch_section(std::uint32_t uid, std::string_view section) {
  const Connection::Request request{fmt::format("{};UID={}{}", connection_->folder(), uid, section)};
  const auto& failure = connection_->failure();
  auto mail = connection_->perform(request);
  // A session that is already open may not have heard of it yet; the second try is on a new one.
  if (!mail && failure.code == CURLE_REMOTE_FILE_NOT_FOUND) mail = connection_->perform(request);
  if (mail) return mail;
  if (failure.code == CURLE_WRITE_ERROR) {
    return tl::unexpected(Trouble{fmt::format("A mail may be {} MiB at most.", max_mail_bytes >> 20), true});
  }
  if (failure.code != CURLE_REMOTE_FILE_NOT_FOUND) return mail;
  // curl reports a server's passing fault in the same way, so the list decides.
  const auto listed = after(uid - 1, 1);
  if (!listed || (!listed->empty() && listed->front().uid == uid)) return mail;
  return tl::unexpected(Trouble{fmt::format("Mail {} is no longer in the mailbox.", uid), true});
}

}  // namespace starshell::letter
