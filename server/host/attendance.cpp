// The part of LiveGame that is never stored: who is at the table, and where they point.
#include <algorithm>

#include "host/live_game.hpp"

namespace starshell {

std::string LiveGame::presence() const {
  wire::Response response;
  auto& presence = *response.mutable_presence();
  for (const auto seat : seats_) {
    if (std::ranges::find(watchers_, seat, &Watching::viewer) != watchers_.end())
      describe_seat(*scenario_, seat, *presence.add_seats());
    if ((computer_.seats & seat_bit(seat)) != 0) presence.add_computer(static_cast<std::uint32_t>(index(seat)));
  }
  return response.SerializeAsString();
}

std::string LiveGame::attend(const Watcher& watcher) {
  std::ranges::find(watchers_, &watcher, &Watching::watcher)->attending = true;
  return presence_ = presence();
}

void LiveGame::show_presence() {
  if (std::ranges::none_of(watchers_, &Watching::attending)) return;
  std::string now = presence();
  if (now == presence_) return;
  presence_ = std::move(now);
  for (const auto& watching : watchers_) {
    if (watching.attending) watching.watcher->tell(presence_);
  }
}

// It is built afresh, so that nothing else that the sender put in the message is passed on.
void LiveGame::signal(Viewer seat, const wire::Signal& signal, const Watcher& from) {
  wire::Response response;
  auto& out = *response.mutable_signal();
  for (const auto& point : signal.points()) {
    auto& copy = *out.add_points();
    copy.set_x(point.x());
    copy.set_y(point.y());
  }
  out.set_to_all(signal.to_all());
  describe_seat(*scenario_, seat, *out.mutable_from());
  const std::string news = response.SerializeAsString();
  for (const auto& watching : watchers_) {
    if (watching.attending && watching.watcher != &from && (signal.to_all() || watching.viewer == seat))
      watching.watcher->tell(news);
  }
}

}  // namespace starshell
