// A game in memory: its last committed state, its seats, and the changes that wait their turn. Each change is worked
// out on a copy, committed, adopted and only then delivered. Used on the home thread.
#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "host/seat_orders.hpp"
#include "host/services.hpp"
#include "host/subscribers.hpp"
#include "host/turn_clocks.hpp"

namespace starshell {

// Someone who hears what a viewer is told.
class Watcher {
 public:
  virtual ~Watcher() = default;
  // A serialised wire::Response. It must not call back into the game.
  virtual void tell(const std::string& news) = 0;
  // Its key is revoked, and it is no longer watching. The same holds of this call.
  virtual void turn_out(const std::string& failure) = 0;
};

// A game as it was read from the store.
struct LoadedGame {
  StoredGame stored;
  std::shared_ptr<const Scenario> scenario;
  std::shared_ptr<const Match> match;
  std::optional<TurnClocks> clocks;
};

// Slow: for the pool.
OrFailure<LoadedGame> load_game(Services& services, const std::string& name);

// The sides in order, the spectators, and the umpire if there is one.
std::vector<Viewer> seats_of(const Scenario& scenario, bool umpire);

// What an invitation calls the seat: a side's id, "spectator" or "umpire".
std::string seat_id(const Scenario& scenario, Viewer seat);

void describe_seat(const Scenario& scenario, Viewer seat, wire::Seat& out);

// Fills in what a step led to: the whole state or, given the match of the entry before, a patch to that.
void record(Step& step, const std::vector<Viewer>& seats, Entry& entry, const Match* before = nullptr);

class LiveGame {
 public:
  using Admitted = std::function<void(OrFailure<Viewer>)>;
  // Asked when an order's turn comes. An answer that it gives is stored under the order's id, and nothing is played.
  using Instead = std::function<std::optional<std::string>(const Match&)>;

  LiveGame(Services& services, std::string name, LoadedGame loaded);

  GameId id() const { return id_; }
  const std::string& name() const { return name_; }
  const std::shared_ptr<const Scenario>& scenario() const { return scenario_; }
  const std::shared_ptr<const Match>& match() const { return match_; }
  const std::vector<Viewer>& seats() const { return seats_; }
  std::int64_t last_number() const { return last_number_; }

  std::string peek(const std::string& secret) const;
  std::string keys(Viewer seat, const std::string& own_key) const;

  // Finds the seat that a key or an invitation opens, and claims the invitation if it is new.
  void admit(const wire::Join& join, const std::string& address, Admitted admitted);
  void invite(Viewer seat, const std::string& key, Reply reply);
  // For the holder of the host key.
  void reissue(const std::string& words, Reply reply);
  // If `from` is watching, it gets its update in the answer and not as news. `reply` must keep it alive.
  void order(Viewer seat, const std::string& key, wire::Order order, const Watcher* from, Reply reply,
             Instead instead = {});

  const Subscribers& subscribers() const { return subscribers_; }
  void arrange_mail(Viewer seat, const std::string& key, const wire::MailChoice& choice, Reply reply);
  void invite_by_mail(const wire::MailInvitation& request, Reply reply);
  // What an address has asked for itself. If it wants nothing at all, it is forgotten.
  void heed_address(const Subscription& from, std::optional<Wants> wants, Reply reply);
  void invite_for_address(const Subscription& from, Reply reply);
  // An empty URL takes it away.
  void set_webhook(Viewer seat, const std::string& key, const std::string& url, Reply reply);

  OrFailure<void> watch(Viewer viewer, const std::string& key, Watcher& watcher);
  void unwatch(const Watcher& watcher);

  // From now on the watcher also hears who is connected, and signals. Returns the first of those.
  std::string attend(const Watcher& watcher);
  void signal(Viewer seat, const wire::Signal& signal, const Watcher& from);

  // For a game that has just been created.
  void seat_computer(Viewer seat, Reply reply);
  // Sets the computer playing, if it holds a seat that is awaited.
  void prompt_computer();

  // None if the game has no time limit.
  std::optional<wire::TurnClock> clock_of(Viewer viewer) const;
  // Sends the reminders that are due, and plays the turns whose time has run out.
  void check_clocks(ClockCheck check);

  void touch();
  // It may leave memory.
  bool idle() const;
  // Turns everyone out. Once this has returned true, the game must leave memory.
  bool wind_up(const std::string& farewell);

 private:
  // Once started, a change must come to `finish`, at once or later.
  struct Change {
    Viewer seat;
    std::string key_hash;  // of whoever asked for it, if that key could be revoked meanwhile
    Task start;
    Reply reply;
  };

  struct Watching {
    Viewer viewer;
    std::string key_hash;
    Watcher* watcher;
    bool attending = false;
  };

  void enqueue(Change change);
  void advance();
  void finish(std::string answer);

  void start_order(Viewer seat, const wire::Order& order, const std::string& secret, const Watcher* from,
                   const Instead& instead);
  void play(Entry entry, const Watcher* from);
  void play_with_past(Entry entry, const Watcher* from);
  void settle_order(Entry entry, OrRefusal<Step> step, const Watcher* from);
  std::string accepted(Viewer seat, const Match& next) const;
  void settle_unplayable(Viewer seat, const std::string& order_id, const std::string& fault);
  void start_claim(const wire::Join& join, const std::string& address);
  void start_invitation(Viewer seat);

  Seating seating() const;
  void start_reissue(Viewer seat);
  void start_seat_order(Entry entry, const std::string& secret_hash, const Watcher* from);
  void reseat(Reseating change, Entry entry, const Watcher* from, std::string answer);
  // What to add to an acceptance if an invitation has this secret.
  std::string issued_with(const std::string& secret) const;
  bool is_revoked(const std::string& key_hash) const;
  void turn_out_revoked();

  std::string presence() const;
  void show_presence();

  void list_addresses(Viewer seat, wire::Keys& keys) const;
  void start_mail_choice(const Subscription& named, wire::MailChoice::Action action);
  OrFailure<const Invitation*> invitation_to_mail(const std::string& secret) const;
  void start_approach(Subscription wanted, std::vector<Subscription> replaced);
  bool is_claimed(const std::string& secret_hash) const;
  void start_claim_by_mail(const Subscription& confirmed);

  std::optional<Viewer> awaited_among(unsigned seats, const Match& match) const;
  void start_computer_order();

  std::string with_clock(const StoredUpdate& update) const;
  void follow_clocks(Write& write, const Match& next) const;
  void start_clock_check(ClockCheck check);
  void remind(Viewer seat, bool unmailed);
  void run_out_of_time(Viewer seat);
  void stop_clocks(Viewer seat, std::string_view why);
  void play_by_default(Viewer seat);
  void tell_of_clock(Write write, Viewer seat, bool is_public, std::string news);

  Entry entry_for(std::string kind, Viewer seat, std::string input) const;
  void save(Write write, std::shared_ptr<const Match> next, const Watcher* from, std::string answer);
  std::string deliver(const std::vector<StoredUpdate>& told, const Watcher* from);
  void reload(std::function<void(bool reloaded)> then);
  void freeze(const std::string& fault);

  OrFailure<const Invitation*> invitation_for(const wire::Join& join) const;
  const Invitation* find(std::string Invitation::* field, const std::string& secret) const;

  Services* services_;
  std::string name_;
  GameId id_;
  std::shared_ptr<const Scenario> scenario_;
  std::vector<Viewer> seats_;
  Level level_;  // of the computer

  // As last committed.
  std::shared_ptr<const Match> match_;
  std::int64_t last_number_;
  std::string chain_;
  std::size_t patches_;  // entries since the state was stored whole
  std::vector<Invitation> invitations_;
  Computer computer_;
  Subscribers subscribers_;
  std::optional<TurnClocks> clocks_;

  std::vector<Watching> watchers_;
  std::string presence_;       // as those attending last heard it
  std::list<Change> changes_;  // the first is in flight if `started_`
  bool started_ = false;
  bool advancing_ = false;
  bool in_doubt_ = false;  // the store may be one write ahead
  bool frozen_ = false;
  bool computer_prompted_ = false;  // its next order is among the changes
  bool checking_clocks_ = false;    // a check is among the changes
  std::int64_t last_used_ = 0;
};

}  // namespace starshell
