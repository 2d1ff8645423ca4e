// What a turn report says, apart from how it is set out. Its strings may hold anything that a user wrote.
#pragma once

#include <string>
#include <vector>

#include "common/wire.hpp"

namespace starshell {

struct ReportOutline {
  struct Entry {
    enum class Form {
      prose,
      subheading,
      event,
      alarm,  // an event that must not be missed: a sighting, a fight, the result
      talk,
      fact,   // `lead` is its name
      piece,  // `lead` is its label
      order,  // `lead` is an example to copy
    };
    Form form = Form::prose;
    std::string lead;
    std::string text;
    std::vector<std::string> notes;  // in small print: dice, stats, patterns
    bool ready = false;              // a piece that has yet to act
  };

  struct Section {
    std::string title;
    std::vector<Entry> entries;
  };

  // What the seat should do and by when, or the result.
  std::vector<std::string> call;
  std::vector<Section> sections;
};

ReportOutline outline_of(const wire::TurnReport& report);

}  // namespace starshell
