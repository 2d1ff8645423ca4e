// The measurements that starshell-load makes. Each starts a server of its own, and throws if anything is amiss.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace starshell::bench {

struct Trial {
  std::string server;
  std::vector<std::string> server_flags;
  std::string folder = ".";
  std::size_t games = 50;
  int turns = 20;
  double warmup = 2;   // seconds
  double seconds = 8;  // measured
  double pause = 0;    // seconds from one of a game's orders to the next; 0 for as soon as both sides have heard
  bool nuisances = false;
  bool usual_rates = false;  // leave the server's limits on orders as they are
};

using Figures = std::vector<std::pair<std::string, double>>;

// Games in play. Afterwards the server is killed and started again, and every view is checked once more.
Figures play(const Trial& trial);

// Memory, with both players of each game connected and silent.
Figures idle(const Trial& trial);

// How soon a server with that many games on a cold disk is listening, and has shown one of them.
Figures stored(const Trial& trial);

// The traffic of `play` through `serve_relay`: what the sockets alone cost.
Figures relay(const Trial& trial);

// Pairs connections by their first message, and answers each later one with a message to both of the pair.
void serve_relay();

}  // namespace starshell::bench
