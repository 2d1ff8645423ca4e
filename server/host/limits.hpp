// The host's bounds. Whatever a seat can run into is counted for that seat alone, so that reaching a bound tells it
// nothing of the others.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/protocol.hpp"

namespace starshell::limits {

// The defaults of those in HostLimits.
inline constexpr std::size_t request_bytes = std::size_t{16} << 10;
inline constexpr std::size_t upload_bytes = max_scenario_bytes + max_house_rules_bytes + request_bytes;
inline constexpr std::size_t unanswered_requests = 64;  // on one connection

inline constexpr std::size_t shortest_order_id = 8;
inline constexpr std::size_t longest_order_id = 32;
inline constexpr std::size_t waiting_changes = 16;  // orders, claims and invitations of one seat

inline constexpr std::size_t invitations_to_a_seat = 16;  // claimed or not
inline constexpr std::size_t invitations_ever = 256;      // to a seat, with those revoked
inline constexpr std::int64_t veto_seconds = std::int64_t{3} * 24 * 60 * 60;
inline constexpr std::size_t addresses_of_a_seat = 4;
inline constexpr std::size_t connections_to_a_seat = 32;
inline constexpr std::size_t spectators = 1000;  // of one game

inline constexpr int signal_points = 32;
inline constexpr int signals_a_second = 5;  // from one seat

// A rate that goes unused is saved up for this long, so that a sheet or a pasted list is taken at once.
inline constexpr std::int64_t burst_seconds = 10;

inline constexpr std::size_t history_updates = 200;
inline constexpr std::size_t history_bytes = std::size_t{256} << 10;

inline constexpr std::size_t record_part_bytes = std::size_t{256} << 10;
inline constexpr std::size_t records_kept = 8;  // in memory, of the games last exported

inline constexpr std::size_t slow_jobs = 20000;  // waiting for the pool, from all connections
// A deadline is put back by this much at a time while its seat's mail cannot be sent.
inline constexpr std::int64_t unmailed_delay_seconds = 300;
inline constexpr std::int64_t idle_game_seconds = 300;

}  // namespace starshell::limits

namespace starshell {

// The bounds that whoever runs the server may set. A rate of 0 is no limit.
struct HostLimits {
  std::size_t request_bytes = limits::request_bytes;
  std::size_t upload_bytes = limits::upload_bytes;  // a request that brings a scenario or a map
  int orders_a_second = 100;                        // from a seat, with all else that it has written to disk
  int questions_a_second = 200;                     // from a seat: odds and every other read
  int wrong_keys_a_second = 10;                     // from an address
  std::size_t games = 100'000;                      // in the database
  std::size_t chat_characters = max_order_bytes;

  // For a host whose clock does not run by itself.
  static HostLimits at_any_rate() { return {.orders_a_second = 0, .questions_a_second = 0, .wrong_keys_a_second = 0}; }
};

// What a refusal is counted under, in the metrics.
enum class Limit {
  orders,
  questions,
  wrong_keys,
  signals,
  games,
  chat_length,
  request_bytes,
  unanswered_requests,
  waiting_changes,
  connections_to_a_seat,
  slow_jobs,
  // Those of the network.
  connections,
  connections_per_address,
  uploads,
  unread_bytes,
  timeout,
};

}  // namespace starshell
