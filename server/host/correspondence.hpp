// The host's side of playing from afar: what a mailbox may ask on behalf of a subscriber whom it has made sure of.
// Each call fails with NOT_ALLOWED if the subscription has ended.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/match.hpp"
#include "host/answer.hpp"
#include "host/mail_rules.hpp"
#include "store/store.hpp"

namespace starshell {

class Lobby;
class LiveGame;
class Services;

// What one seat knew at one moment, and no way to any other's. Any thread may use it. Its calls may be slow, and throw.
class SeatWindow {
 public:
  SeatWindow(Store& store, const LiveGame& game, Subscription subscription);

  const Subscription& subscription() const { return subscription_; }
  // When the seat's turn is played by default; 0 if never.
  std::int64_t deadline() const { return deadline_; }

  wire::View view() const;
  // The seat's updates after a sequence number, up to the view's.
  std::vector<wire::Update> updates(std::uint64_t after) const;
  OrRefusal<wire::Odds> odds(std::string_view order) const;

 private:
  Store* store_;
  std::shared_ptr<const Scenario> scenario_;
  std::shared_ptr<const Match> match_;
  GameId game_;
  std::int64_t last_number_;
  Subscription subscription_;
  std::int64_t deadline_ = 0;
};

struct Subscriber {
  std::string game;  // its name
  Subscription subscription;
};

// Used on the home thread.
class Correspondence {
 public:
  Correspondence(Services& services, Lobby& lobby) : services_(&services), lobby_(&lobby) {}

  // From now on, seats may add mail addresses.
  void open_mail(MailRules rules);
  // From now on, seats may give the webhooks that this allows. It returns the URL to keep.
  void open_webhooks(std::function<OrRefusal<std::string>(std::string_view url)> read);

  // Every mail that arrived before this time has been played or set aside. Once the mail is open, no deadline passes
  // until this has been called with a later time.
  void read_until(std::int64_t time);

  std::int64_t now() const;
  Seed random(std::string_view stream) const;

  void look(const Subscriber& who, std::function<void(OrFailure<SeatWindow>)> looked);
  // These two answer with nothing, or a failure. An invited address claims its seat with its first choice.
  void choose(const Subscriber& who, Wants wants, Reply reply);
  void forget(const Subscriber& who, Reply reply);
  // These two are for a confirmed address, and answer as the requests of the same names do.
  void invite(const Subscriber& who, Reply reply);
  void play(const Subscriber& who, wire::Sheet sheet, Reply reply);

 private:
  void with_game(const Subscriber& who, Reply failed, std::function<void(LiveGame&, const Subscription&)> then);

  Services* services_;
  Lobby* lobby_;
};

}  // namespace starshell
