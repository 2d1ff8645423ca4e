// One connection's conversation with the host. Requests are taken one at a time in the order they came, so each sees
// what the one before it did; only a ping goes ahead. Used on the home thread.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/host.hpp"
#include "host/lobby.hpp"

namespace starshell {

class Session final : public Watcher, public std::enable_shared_from_this<Session> {
 public:
  Session(Services& services, Lobby& lobby, Connection& connection)
      : services_(&services), lobby_(&lobby), connection_(&connection) {}

  void receive(std::string_view message);
  void dismiss(const std::string& reason);
  // The connection is gone. A change that has reached its game goes ahead; requests behind it are dropped.
  void end();
  bool known() const { return known_; }

  void tell(const std::string& news) override;
  void turn_out(const std::string& failure) override;

 private:
  void advance();
  void start(wire::Request& request);
  void start_with_key(wire::Request& request);
  void start_seated(wire::Request& request);
  // Counts a request, or else answers that it has come too fast.
  bool keeps_pace(Allowance& allowance, Limit limit);
  void slow_down(Limit limit, int rate, std::int64_t wait_seconds);
  void dismiss_at(Limit limit, const std::string& reason);
  void answer(std::string response);
  Reply reply();
  // For a request that needs no seat: a wrong key, invitation or game is counted against the address.
  Reply reply_to_key();

  void peek(const wire::Peek& request);
  void invite_by_mail(const wire::MailInvitation& request);
  void join(const wire::Join& request);
  void sit(LiveGame& game, Viewer seat, const std::string& key);
  void leave_seat();
  void order(wire::Order order);
  void sheet(wire::Sheet sheet);
  void history(const wire::History& request);
  void view_as(const std::string& words);
  // The seat through whose eyes the umpire asks to look.
  OrFailure<Viewer> borrowed_seat(const std::string& words) const;
  void odds(const std::string& text);
  void advice(Level level);
  void survey(const wire::Survey& request);
  void signal(const wire::Signal& signal);
  void rules_page();
  void backdrop();
  void export_record(std::uint64_t offset);
  // Answers from the last committed state, on the pool.
  void consult(std::function<OrRefusal<void>(const Match&, Viewer, wire::Response&)> question);
  void answer_slowly(std::function<OrFailure<std::string>()> work);

  Services* services_;
  Lobby* lobby_;
  Connection* connection_;  // null once it is gone
  bool greeted_ = false;
  bool brief_moves_ = false;
  bool known_ = false;  // it has had a seat, or has shown the host key

  std::list<wire::Request> waiting_;
  bool upload_waiting_ = false;       // a long request has come since the queue was last empty
  std::optional<std::uint32_t> tag_;  // of the request in hand
  bool advancing_ = false;

  LiveGame* game_ = nullptr;  // set while this watches it
  Viewer seat_{};
  std::string key_;
  std::shared_ptr<SeatShare> share_;
  // While the view is being drawn up, the news that must follow it.
  std::optional<std::vector<std::string>> held_news_;
};

}  // namespace starshell
