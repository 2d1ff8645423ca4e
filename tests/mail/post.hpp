// The server's mailbox on a test's host, with mail servers in memory. Nothing happens until the test makes a round.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "../host/rig.hpp"
#include "letter/reading.hpp"
#include "mail/approaches.hpp"
#include "mail/collecting.hpp"
#include "mail/dispatching.hpp"

namespace starshell::mail {

inline const std::string referee = "referee@game.test";

// A mail from the server.
struct Received : letter::Mail {
  std::string bytes;

  // Empty if it has none of that name.
  std::string attachment(std::string_view name) const {
    const auto found = std::ranges::find(attachments, name, &letter::Attachment::name);
    return found == attachments.end() ? "" : found->bytes;
  }

  // Its text, with a space for each line break and margin.
  std::string words() const { return fmt::format("{}", fmt::join(split(text, " \n"), " ")); }
};

class Post final : public Courier, public Inbox {
 public:
  explicit Post(Rig& rig) : rig_(&rig) { reopen(); }

  // After the rig has restarted.
  void reopen() {
    auto& host = rig_->host->correspondence();
    host.open_mail(mail_rules(rig_->store.postbag(), referee));
    office_.reset(new Office{{.owner = {referee, "Referee"}, .plus_addressing = true},
                             {.tls = true, .host = "games.test", .port = "443"},
                             Desk(host, [this](const Errand& errand) { run(errand); }),
                             rig_->store.outbox(),
                             rig_->store.postbag()});
  }

  bool collect() { return mail::collect(*office_, *this).has_value(); }
  bool dispatch() { return mail::dispatch(*office_, *this).has_value(); }
  void round() {
    collect();
    dispatch();
  }

  // What has been sent to an address since this was last asked.
  std::vector<Received> take(const std::string& address) { return std::exchange(sent[address], {}); }

  // As a mail program would write it, with the original quoted below.
  letter::Draft reply_to(const Received& original, const std::string& text) {
    std::string body = text + "\n\nOn Sunday, Referee <referee@game.test> wrote:\n";
    for (const auto line : split(original.text, "\n")) body += fmt::format("> {}\n", line);
    const std::string& address = original.to.at(0);
    return {.from = {address, ""},
            .to = {original.reply_to, ""},
            .subject = "Re: " + original.subject,
            .date = rig_->now,
            .message_id = fmt::format("{}.{}", ++written_[address], address),
            .in_reply_to = original.message_id,
            .text = body};
  }
  void deliver(const letter::Draft& draft) { folder.push_back(letter::write_mail(draft)); }

  letter::OrTrouble<void> check() override {
    if (smtp_down) return tl::unexpected(letter::Trouble{"down"});
    return {};
  }
  letter::OrTrouble<void> send(std::string_view to, std::string_view bytes) override {
    if (smtp_down) return check();
    if (const auto refused = refusals.find(std::string(to)); refused != refusals.end()) {
      return tl::unexpected(refused->second);
    }
    sent[std::string(to)].push_back({letter::read_mail(bytes).value(), std::string(bytes)});
    return {};
  }

  letter::OrTrouble<letter::Imap::Status> status() override {
    if (imap_down) return tl::unexpected(letter::Trouble{"down"});
    return letter::Imap::Status{uid_validity, static_cast<std::uint32_t>(folder.size() + 1)};
  }
  letter::OrTrouble<std::vector<letter::Imap::Entry>> after(std::uint32_t uid, std::size_t most) override {
    std::vector<letter::Imap::Entry> found;
    for (; uid < folder.size() && found.size() < most; ++uid) found.push_back({uid + 1, folder[uid].size()});
    return found;
  }
  letter::OrTrouble<std::string> fetch(std::uint32_t uid) override {
    ++fetches;
    return folder.at(uid - 1);
  }
  letter::OrTrouble<std::string> fetch_headers(std::uint32_t uid) override {
    return folder.at(uid - 1).substr(0, folder.at(uid - 1).find("\r\n\r\n") + 4);
  }

  std::vector<std::string> folder;  // the server's inbox; a mail's UID is its place, from 1
  std::uint32_t uid_validity = 1;
  int fetches = 0;
  std::map<std::string, std::vector<Received>> sent;
  std::map<std::string, letter::Trouble> refusals;  // by address
  bool smtp_down = false;
  bool imap_down = false;
  std::optional<int> tasks_until_crash;  // of the host's threads; then TryLater is thrown, and the rig must restart

 private:
  void run(const Errand& errand) {
    const auto done = std::make_shared<bool>(false);
    errand([done] { *done = true; });
    do {
      if (tasks_until_crash == 0) throw TryLater();
      if (tasks_until_crash) --*tasks_until_crash;
    } while (Rig::run_one(rig_->home) || Rig::run_one(rig_->pool) || Rig::run_one(rig_->writer));
    ensure(*done, "an errand was not done");
  }

  Rig* rig_;
  std::unique_ptr<Office> office_;
  std::map<std::string, int> written_;
};

inline wire::Request mail_choice(wire::MailChoice::Action action, const std::string& address) {
  wire::Request made;
  made.mutable_mail()->set_action(action);
  made.mutable_mail()->set_address(address);
  return made;
}

}  // namespace starshell::mail
