#include "mail/post_office.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <thread>

#include "host/log.hpp"
#include "mail/approaches.hpp"
#include "mail/collecting.hpp"
#include "mail/dispatching.hpp"

namespace starshell::mail {
namespace {

using Pause = std::chrono::milliseconds;

constexpr Pause outbox_interval{500};
constexpr Pause longest_pause{30'000};  // while a mail server is out of reach

class SmtpCourier final : public Courier {
 public:
  SmtpCourier(const letter::Account& account, std::stop_token stop) : smtp_(account, std::move(stop)) {}
  letter::OrTrouble<void> check() override { return smtp_.check(); }
  letter::OrTrouble<void> send(std::string_view to, std::string_view bytes) override { return smtp_.send(to, bytes); }

 private:
  letter::Smtp smtp_;
};

class ImapInbox final : public Inbox {
 public:
  ImapInbox(const letter::Account& account, std::stop_token stop) : imap_(account, std::move(stop)) {}
  letter::OrTrouble<letter::Imap::Status> status() override { return imap_.status(); }
  letter::OrTrouble<std::vector<letter::Imap::Entry>> after(std::uint32_t uid, std::size_t most) override {
    return imap_.after(uid, most);
  }
  letter::OrTrouble<std::string> fetch(std::uint32_t uid) override { return imap_.fetch(uid); }
  letter::OrTrouble<std::string> fetch_headers(std::uint32_t uid) override { return imap_.fetch_headers(uid); }

 private:
  letter::Imap imap_;
};

// Something that one thread waits for and another brings about.
class Bell {
 public:
  void ring() {
    const std::lock_guard turn(mutex_);
    rung_ = true;
    changed_.notify_all();
  }

  // These give up when asked to stop.
  bool wait(const std::stop_token& stop) {
    std::unique_lock turn(mutex_);
    return changed_.wait(turn, stop, [this] { return rung_; });
  }
  void wait_at_most(Pause pause, const std::stop_token& stop) {
    std::unique_lock turn(mutex_);
    changed_.wait_for(turn, stop, pause, [this] { return rung_; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool rung_ = false;
};

RunErrand by_home_thread(std::function<void(Task)> home, std::stop_token stop) {
  return [home = std::move(home), stop = std::move(stop)](Errand errand) {
    const auto done = std::make_shared<Bell>();
    home([errand = std::move(errand), done] { errand([done] { done->ring(); }); });
    if (!done->wait(stop)) throw TryLater();
  };
}

// `round` is told whether the last one met trouble. The log has a line when trouble begins or changes, and when it
// ends.
void go_round(const char* work, Pause interval, const std::stop_token& stop,
              const std::function<letter::OrTrouble<void>(bool troubled)>& round) {
  std::string trouble;
  for (Pause pause = interval; !stop.stop_requested(); Bell().wait_at_most(pause, stop)) {
    std::string met;
    try {
      if (const auto went = round(!trouble.empty()); !went) met = went.error().reason;
    } catch (const TryLater&) {
      met = "the games cannot be saved or read just now";
    } catch (const StoreError& error) {
      met = error.what();
    } catch (const std::exception&) {
      met = "a fault in the server";
    }
    if (stop.stop_requested()) return;
    if (met.empty() && !trouble.empty()) log(LogLevel::warning, "mail can be {} again", work);
    if (!met.empty() && met != trouble) log(LogLevel::error, "mail cannot be {}, and will wait: {}", work, met);
    pause = met.empty() ? interval : std::max(interval, std::min(2 * pause, longest_pause));
    trouble = std::move(met);
  }
}

}  // namespace

class PostOffice::Rounds {
 public:
  Rounds(const letter::Account& account, const Link& site, Host& host, Store& store, const Threads& threads)
      : office_{account, site, Desk(host.correspondence(), by_home_thread(threads.home, stop_.get_token())),
                store.outbox(), store.postbag()} {}
  ~Rounds() { stop_.request_stop(); }

 private:
  void keep_reading() {
    ImapInbox imap(office_.account, stop_.get_token());
    Inbox& inbox = imap;
    go_round("read", office_.account.poll_interval, stop_.get_token(), [&](bool) { return collect(office_, inbox); });
  }

  // During an outage nothing is drawn up, and so nothing is given up.
  void keep_sending() {
    SmtpCourier smtp(office_.account, stop_.get_token());
    Courier& courier = smtp;
    go_round("sent", outbox_interval, stop_.get_token(), [&](bool troubled) {
      const auto reached = troubled ? courier.check() : letter::OrTrouble<void>();
      return reached ? dispatch(office_, courier) : reached;
    });
  }

  std::stop_source stop_;
  Office office_;
  std::jthread reader_{[this] { keep_reading(); }};
  std::jthread sender_{[this] { keep_sending(); }};
};

PostOffice::PostOffice(const letter::Account& account, const Link& site, Host& host, Store& store,
                       const Threads& threads) {
  host.correspondence().open_mail(mail_rules(store.postbag(), account.owner.address));
  rounds_ = std::make_unique<Rounds>(account, site, host, store, threads);
}

PostOffice::~PostOffice() = default;

}  // namespace starshell::mail
