#include "host/host.hpp"

#include <unordered_map>

#include "host/caretaker.hpp"
#include "host/correspondence.hpp"
#include "host/metrics.hpp"
#include "host/session.hpp"
#include "host/timekeeper.hpp"

namespace starshell {

struct Host::Parts {
  Parts(const Library& library, Store& store, Surroundings surroundings, std::string_view host_key,
        const HostLimits& most)
      : services(library, store, std::move(surroundings), most), lobby(services, host_key) {}

  Services services;
  Lobby lobby;
  Timekeeper timekeeper{services, lobby};
  Correspondence correspondence{services, lobby};
  std::unordered_map<Connection*, std::shared_ptr<Session>> sessions;
};

Host::Host(const Library& library, Store& store, Surroundings surroundings, std::string_view host_key,
           const HostLimits& most)
    : parts_(std::make_unique<Parts>(library, store, std::move(surroundings), host_key, most)) {
  parts_->lobby.prompt_computer();
}

Host::~Host() = default;

void Host::connect(Connection& connection) {
  parts_->sessions[&connection] = std::make_shared<Session>(parts_->services, parts_->lobby, connection);
}

void Host::receive(Connection& connection, std::string_view request) {
  parts_->sessions.at(&connection)->receive(request);
}

void Host::dismiss(Connection& connection, const std::string& reason) {
  parts_->sessions.at(&connection)->dismiss(reason);
}

void Host::disconnect(Connection& connection) {
  parts_->sessions.at(&connection)->end();
  parts_->sessions.erase(&connection);
}

bool Host::knows(Connection& connection) const { return parts_->sessions.at(&connection)->known(); }

void Host::put_away_idle_games() {
  parts_->lobby.put_away_idle_games();
  parts_->services.allowances.tidy(parts_->services.surroundings.now());
  parts_->lobby.prompt_computer();
}

void Host::keep_time() { parts_->timekeeper.tick(); }

std::size_t Host::games_in_memory() const { return parts_->lobby.games_in_memory(); }

Correspondence& Host::correspondence() { return parts_->correspondence; }

Caretaker Host::caretaker(std::function<void(Task)> at_home) {
  return {parts_->services, parts_->lobby, std::move(at_home)};
}

bool Host::saving() const { return !parts_->services.journal.idle(); }

const HostLimits& Host::most() const { return parts_->services.most; }

void Host::count_refusal(Limit limit) { parts_->services.meters.refused(limit); }

std::string Host::metrics() { return metrics_text(parts_->services, games_in_memory(), parts_->sessions.size()); }

std::optional<std::string> Host::trouble() const { return parts_->services.meters.commits.trouble(); }

}  // namespace starshell
