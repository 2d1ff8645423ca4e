// A finished game as one viewer saw it, which can be wound to any step.
#pragma once

#include <string_view>
#include <vector>

#include "client/line.hpp"
#include "common/record_file.hpp"

namespace starshell::cli {

// What may follow "as": each side's id, "spectator" and "truth".
std::vector<std::string> eyes_in(const wire::Record& record);
// The viewer that the word names, if the record can show it. A side's name or its beginning will do.
OrRefusal<std::uint32_t> eyes_for(const wire::Record& record, std::string_view word);

// Its steps are the entries of which the viewer was told. Step 0 is the opening.
class Reel {
 public:
  // The record must have an opening for the viewer, and outlive this.
  Reel(const wire::Record& record, std::uint32_t viewer);

  int at() const { return at_; }
  int last() const { return static_cast<int>(steps_.size()) - 1; }
  const wire::View& view() const { return view_; }
  // Stops at either end.
  void wind_to(int step);

  // The order, if the viewer gave it or sees everything, and the reports.
  Page lines(int step) const;
  std::vector<wire::Track> tracks(int step) const;
  // A side's turn begins at it, or the game does, or it is the last.
  bool is_landmark(int step) const;
  bool is_undone(int step) const { return step_at(step).undone; }
  OrRefusal<int> start_of_turn(int turn) const;

  std::uint32_t entry_number() const { return step_at(at_).entry->number(); }
  // The step that the viewer had reached when that entry had been made.
  int step_for(std::uint32_t entry_number) const;

 private:
  struct Frame {
    const wire::Record::Entry* entry = nullptr;
    const wire::Update* update = nullptr;
    std::uint32_t turn = 0;
    std::uint32_t go = 0;
    bool undone = false;
  };

  const Frame& step_at(int step) const { return steps_.at(static_cast<std::size_t>(step)); }

  const wire::Record* record_;
  std::uint32_t viewer_;
  wire::View opening_;
  std::vector<Frame> steps_;
  int at_ = 0;
  wire::View view_;
};

}  // namespace starshell::cli
