// What a turn report says, apart from how it is set out. Its strings may hold anything that a user wrote.
#pragma once

#include <span>
#include <string>
#include <string_view>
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
      link,   // `text` is one of the server's own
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
  std::string title;
  std::vector<Section> opening;  // before the map; one may have no title
};

ReportOutline outline_of(const wire::TurnReport& report, bool with_events = true);

// An entry for each of the updates' reports, or for the last few hundred.
std::vector<ReportOutline::Entry> events_of(std::span<const wire::Update> updates);

// As `report_text` and `report_html`.
std::string outline_text(const ReportOutline& outline);
std::string outline_html(const ReportOutline& outline, std::string_view map_address);

}  // namespace starshell
