#include "mail/collecting.hpp"

#include "host/log.hpp"
#include "mail/replies.hpp"

namespace starshell::mail {
namespace {

constexpr std::size_t mails_at_a_time = 100;

// Under a new UIDVALIDITY the whole folder is read again, and the record of replies keeps any from counting twice.
Bookmark starting_place(Postbag& postbag, const std::optional<Bookmark>& kept, const letter::Imap::Status& status) {
  if (kept && kept->uid_validity == status.uid_validity) return *kept;
  // Until the server has written a mail, none in the folder can be a reply.
  return {status.uid_validity, postbag.has_written() || status.uid_next == 0 ? 0 : status.uid_next - 1};
}

void open_and_take(Office& office, const std::string& bytes, std::string fault) try {
  OrRefusal<letter::Mail> mail = fault.empty() ? letter::read_mail(bytes) : letter::read_headers(bytes);
  if (!mail && fault.empty()) {
    fault = mail.error().reason;
    mail = letter::read_headers(bytes);
  }
  if (mail) take_reply(office, *mail, fault);
} catch (const TryLater&) {
  throw;
} catch (const StoreError&) {
  throw;
} catch (const std::exception&) {
  // It would fail again, and hold up every mail behind it.
  log(LogLevel::error, "a mail has met a fault in the server, and is passed over");
}

letter::OrTrouble<void> fetch_and_take(Office& office, Inbox& inbox, const letter::Imap::Entry& entry) {
  const bool too_large = entry.bytes > letter::max_mail_bytes;
  const auto bytes = too_large ? inbox.fetch_headers(entry.uid) : inbox.fetch(entry.uid);
  if (bytes) {
    open_and_take(office, *bytes, too_large ? fmt::format("It is over {} MiB.", letter::max_mail_bytes >> 20) : "");
  } else if (!bytes.error().permanent) {
    return tl::unexpected(bytes.error());
  }
  return {};
}

}  // namespace

letter::OrTrouble<void> collect(Office& office, Inbox& inbox) {
  const std::string mailbox = office.account.user + " " + office.account.imap.url;
  const auto began = office.desk.now();
  const auto status = inbox.status();
  if (!status) return tl::unexpected(status.error());
  const auto kept = office.postbag.bookmark(mailbox);
  Bookmark place = starting_place(office.postbag, kept, *status);
  if (place != kept) office.postbag.mark(mailbox, place);

  for (bool more = true; more;) {
    const auto entries = inbox.after(place.uid, mails_at_a_time);
    if (!entries) return tl::unexpected(entries.error());
    for (const auto& entry : *entries) {
      if (auto taken = fetch_and_take(office, inbox, entry); !taken) return taken;
      place.uid = entry.uid;
      office.postbag.mark(mailbox, place);
    }
    more = entries->size() == mails_at_a_time;
  }
  office.desk.read_until(began);
  return {};
}

}  // namespace starshell::mail
