// Who may be told something: a side, the spectators or the umpire, and sets of them.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace starshell {

inline constexpr std::size_t max_sides = 8;

// A side's place in the scenario's list.
enum class SideId : std::uint8_t {};

constexpr std::size_t index(SideId side) { return static_cast<std::size_t>(side); }
constexpr SideId side_at(std::size_t position) { return static_cast<SideId>(position); }

// 0 to 7 are the sides. The numbers are stored, and go into the dice.
enum class Viewer : std::uint8_t { spectator = max_sides, umpire };

inline constexpr std::size_t max_viewers = max_sides + 2;

constexpr std::size_t index(Viewer viewer) { return static_cast<std::size_t>(viewer); }
constexpr Viewer viewer_of(SideId side) { return static_cast<Viewer>(side); }
constexpr bool is_side(Viewer viewer) { return index(viewer) < max_sides; }
constexpr SideId side_of(Viewer viewer) { return static_cast<SideId>(viewer); }

// A set of viewers. It has no default: whoever tells or rolls anything says who is to know. The umpire is in every
// audience but one that has had another taken from it, so that he hears each thing once.
class Audience {
 public:
  static constexpr Audience only(Viewer viewer) { return Audience(bit(viewer) | bit(Viewer::umpire)); }
  static constexpr Audience only(SideId side) { return only(viewer_of(side)); }
  static constexpr Audience everyone() { return Audience((1U << max_viewers) - 1); }
  static constexpr Audience umpire_alone() { return only(Viewer::umpire); }
  static constexpr Audience from_bits(unsigned bits) { return Audience(bits); }

  constexpr Audience operator|(Audience other) const { return Audience(bits_ | other.bits_); }
  constexpr Audience operator&(Audience other) const { return Audience(bits_ & other.bits_); }
  constexpr Audience without(Audience other) const { return Audience(bits_ & ~other.bits_); }
  constexpr bool includes(Viewer viewer) const { return (bits_ & bit(viewer)) != 0; }
  constexpr unsigned bits() const { return bits_; }
  bool operator==(const Audience&) const = default;

 private:
  explicit constexpr Audience(unsigned bits) : bits_(bits) {}
  static constexpr unsigned bit(Viewer viewer) { return 1U << index(viewer); }

  unsigned bits_;
};

}  // namespace starshell
