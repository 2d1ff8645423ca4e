// A server's connections, what they share, and the limits that are counted over all of them. Used on the home thread.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "host/host.hpp"
#include "net/frames.hpp"
#include "net/line.hpp"
#include "net/net_limits.hpp"
#include "net/peer.hpp"
#include "net/site.hpp"

namespace starshell {

class Client;

enum class Door { players, metrics };

// What a connection takes up, to be given back when it goes.
struct Berth {
  enum class Kind : std::uint8_t { player, turned_away, metrics };

  Kind kind = Kind::player;
  bool in_household = false;
  bool uploading = false;
  Peer peer;
};

class Lounge {
 public:
  Lounge(Loop& home, const NetLimits& bounds, Site pages);
  ~Lounge();

  void admit(Descriptor socket, const Peer& peer, Door door);
  // To be called after each turn of the loop: sends what has gathered, and sees out the connections that have ended.
  void settle();
  // To be called once a second. Every time limit is counted in these, so a server that has been held up drops nobody.
  void sweep();
  // Says goodbye to all, and answers whether any still has to hear it.
  bool send_everyone_home();

  // The rest is for a Client.
  void needs_settling(Client& client) { unsettled_.push_back(&client); }
  // Each gives the limit that is in the way, if one is.
  std::optional<Limit> enter_household(Berth& berth);
  std::optional<std::string> begin_upload(Berth& berth);
  void end_upload(Berth& berth);
  std::string refusal_page(Limit limit) const;
  std::string page(const Head& head, Door door);

  Loop& loop;
  NetLimits limits;
  Host* host = nullptr;
  std::optional<Certificate> certificate;
  std::vector<Subnet> proxies;
  bool stopping = false;
  int hellos_this_turn = 0;

  NetCounts counts;
  NetCounts uncounted;  // for the metrics' own connections
  FrameReader frames;
  Intake intake;
  std::string message;  // the short one in hand

 private:
  struct Household {
    std::size_t connections = 0;
    std::size_t uploads = 0;
  };

  std::size_t& taken(Berth::Kind kind) { return taken_.at(static_cast<std::size_t>(kind)); }
  std::string metrics() const;
  void vacate(Berth& berth);
  void drop_slowest_readers();

  Site site_;
  std::array<std::size_t, 3> taken_{};  // by Berth::Kind
  std::size_t uploads_ = 0;
  std::map<Peer, Household> households_;
  std::unordered_map<Client*, std::unique_ptr<Client>> clients_;
  std::vector<Client*> unsettled_;
};

}  // namespace starshell
