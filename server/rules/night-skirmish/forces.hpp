// Reading a scenario's men and markers: those that a side starts with, and those that join it later.
#pragma once

#include <map>

#include "night/setup.hpp"
#include "scenario/heading.hpp"

namespace starshell::night {

class ForceReader {
 public:
  // The setup's tables and ground are complete.
  explicit ForceReader(Setup& setup) : setup_(setup) {}

  // Adds the next side.
  void read_side(const SideHeading& side);

  // Adds the entry's sections to a side that has been read.
  Party read_reinforcements(const Field& entry, SideId side);

 private:
  Party read_party(const Field& entry, SideId side, Polygon zone);
  void read_section(const Field& entry, SideId side, Party& party);
  Figure read_figure(const Field& entry, SideId side);
  Placing read_placing(const Field& entry, std::string_view who);
  void check_room(const Field& entry, const Party& party) const;

  Setup& setup_;
  std::vector<Names> names_;    // of each side's figures
  std::map<int, int> numbers_;  // each marker number, and its line
  int unplaced_ = 0;            // markers of the party being read
  bool arrives_later_ = false;  // the party being read
};

}  // namespace starshell::night
