// The shape of what one viewer knows, and of what a rule set works out from that alone.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/invariant.hpp"
#include "engine/progress.hpp"

namespace starshell {

class Dice;

// A viewer's own number for a piece.
enum class ContactId : std::uint32_t {};

// The label of the nth piece that a viewer has sighted: "A" to "Z", then "AA".
std::string letter_label(std::uint32_t letter);

template <class Details>
struct Seen {
  ContactId id{};
  std::optional<Point> at;  // none while it is off the board
  bool ready = false;
  std::optional<int> last_seen;  // the turn, if this is only a mark
  Details details;

  bool operator==(const Seen&) const = default;
};

// The pieces are in order of id.
template <class Details>
const Seen<Details>& piece_with(const std::vector<Seen<Details>>& pieces, ContactId id) {
  const auto found = std::ranges::lower_bound(pieces, id, {}, &Seen<Details>::id);
  ensure(found != pieces.end() && found->id == id, "an order names a piece that is not shown");
  return *found;
}

// Plain values with ==. The engine compares each part with what the viewer knew before, and sends what differs.
template <class Details, class Scene, class Situation>
struct Knowledge {
  Viewer viewer{};
  Progress progress;
  std::vector<Seen<Details>> pieces;  // in order of id
  Scene scene;                        // becomes the view's features
  Situation situation;                // becomes the view's status
};

struct Offer {
  std::string verb;
  std::string example;
  std::vector<std::string> pieces;
  std::vector<std::string> targets;
};

struct Track {
  ContactId piece{};
  std::vector<Point> points;
};

// What a legal order would come to.
struct Forecast {
  std::string summary;
  std::vector<std::string> assumptions;
  std::vector<std::string> dangers;
  std::vector<Track> tracks;
  // Plays the order's contest and names the outcome. Empty if the order rolls nothing.
  std::function<std::string(Dice&)> contest;
};

}  // namespace starshell
