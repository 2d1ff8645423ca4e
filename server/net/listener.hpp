// A listening socket, which hands each new connection to the lounge.
#pragma once

#include <memory>

#include "common/refusal.hpp"
#include "net/address.hpp"
#include "net/lounge.hpp"

namespace starshell {

class Listener final : public Waiter {
 public:
  static OrRefusal<std::unique_ptr<Listener>> open(const Address& address, Lounge& lounge, Door door);

  Listener(Descriptor socket, Lounge& lounge, Door door) : socket_(std::move(socket)), lounge_(&lounge), door_(door) {}

  // As bound: the host is numeric and the port is not 0.
  Address address() const;

  void ready(bool to_read, bool to_write) override;
  // To be called once a second.
  void try_again();

 private:
  Descriptor socket_;
  Lounge* lounge_;
  Door door_;
  bool resting_ = false;
};

}  // namespace starshell
