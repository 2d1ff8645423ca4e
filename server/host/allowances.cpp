#include "host/allowances.hpp"

#include <arpa/inet.h>

#include <array>
#include <utility>

namespace starshell {
namespace {

// One subscriber has a whole /64 of IPv6 addresses to choose from.
std::string network_of(const std::string& address) {
  std::array<char, sizeof(in6_addr)> bytes{};
  return inet_pton(AF_INET6, address.c_str(), bytes.data()) == 1 ? std::string(bytes.data(), 8) + "/64" : address;
}

}  // namespace

void SeatShare::in_turn(Task ask) {
  waiting_.push_back(std::move(ask));
  ask_waiting();
}

void SeatShare::answered() {
  asking_ = false;
  ask_waiting();
}

void SeatShare::ask_waiting() {
  if (std::exchange(advancing_, true)) return;
  while (!asking_ && !waiting_.empty()) {
    const Task ask = std::move(waiting_.front());
    waiting_.pop_front();
    asking_ = true;
    ask();
  }
  advancing_ = false;
}

std::shared_ptr<SeatShare> Allowances::share_of(GameId game, Viewer seat, const std::string& address) {
  auto& share = shares_[{game, seat, seat == Viewer::spectator ? network_of(address) : ""}];
  if (!share) share = std::make_shared<SeatShare>(most_);
  return share;
}

std::int64_t Allowances::wait_to_try_a_key(const std::string& address, std::int64_t now) {
  const auto found = wrong_keys_.find(network_of(address));
  return found == wrong_keys_.end() ? 0 : found->second.wait(now);
}

void Allowances::count_wrong_key(const std::string& address, std::int64_t now) {
  auto& allowance = wrong_keys_.try_emplace(network_of(address), most_.wrong_keys_a_second).first->second;
  allowance.wait(now);
  allowance.spend(1);
}

void Allowances::tidy(std::int64_t now) {
  std::erase_if(shares_, [&](const auto& entry) {
    const auto& share = entry.second;
    return share.use_count() == 1 && share->orders.is_whole(now) && share->questions.is_whole(now);
  });
  for (auto entry = wrong_keys_.begin(); entry != wrong_keys_.end();)
    entry = entry->second.is_whole(now) ? wrong_keys_.erase(entry) : std::next(entry);
}

}  // namespace starshell
