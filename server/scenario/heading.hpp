// What every scenario has, whatever its rule set: a title and sides.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scenario/field.hpp"

namespace starshell {

struct SideHeading {
  std::string id;
  std::string name;
  std::string briefing;
  Field entry;  // for the rule set to read the rest from
};

struct Heading {
  std::string title;
  std::vector<SideHeading> sides;
  Unit unit = Unit::centimetre;  // of play
};

Heading read_heading(const Field& scenario, std::size_t most_sides);

// The names by which orders pick things out. No two may read alike, and none may read as a number, a list or a place.
class Names {
 public:
  // Reads a name, recording a mistake if it cannot be one of these.
  std::optional<std::string> read(const Field& field);
  // "Door", or "Door 2" if that is taken.
  std::string invent(std::string_view kind);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> invented_;
};

}  // namespace starshell
