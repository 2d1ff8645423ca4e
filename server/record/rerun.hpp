// Plays a record's entries again, one after another. This header includes protobuf.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "common/record_file.hpp"
#include "engine/faces.hpp"
#include "engine/match.hpp"

namespace starshell {

// Whether the input of an entry of this kind is a contribution to the dice.
inline bool contributes(std::string_view kind) { return kind == "claim" || kind == "restore"; }

Seed seed_of(const wire::Record& record);
std::vector<Draw> faces_of(const wire::Record::Entry& entry);
bool drew_the_same(const Step& step, const wire::Record::Entry& entry);

// An update as it is in a Told, and back.
std::string as_told(const wire::Update& update);
wire::Update update_in(const std::string& response);

// What the record keeps of an update in a withheld entry.
wire::Update without_words(const wire::Update& update);

// The umpire's update in a witnessed step, as the record keeps it; blank if he was told nothing.
wire::Update truth_in(const Step& step, const wire::Record::Entry& entry);

// Thrown for an order that goes back to before the entry from which a rerun was resumed.
class PastLost : public std::exception {};

class Rerun final : private Past {
 public:
  // `witnessed` has the umpire's viewer told everything even if the game had no umpire. The scenario and the record
  // must outlive this.
  Rerun(const Scenario& scenario, const wire::Record& record, bool witnessed)
      : scenario_(&scenario), record_(&record), witnessed_(witnessed) {}

  // Throws BrokenInvariant as Match does.
  OrRefusal<Step> play(const wire::Record::Entry& entry);
  // Goes on from the state that the entry carries.
  void resume(const wire::Record::Entry& entry);

  const Match& match() const { return *match_; }

 private:
  Recalled step(std::uint64_t number) const override;
  OrRefusal<Step> next(const wire::Record::Entry& entry) const;

  const Scenario* scenario_;
  const wire::Record* record_;
  bool witnessed_;
  std::shared_ptr<const Match> match_;
  std::map<std::uint64_t, Recalled> steps_;
};

}  // namespace starshell
