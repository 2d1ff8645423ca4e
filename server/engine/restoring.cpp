#include "engine/restoring.hpp"

#include "common/era.hpp"
#include "engine/act.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell {
namespace {

// A copy cannot know which eras came after it, so the next is drawn by lot. Every go still fits in 31 bits.
std::uint32_t next_era(std::uint32_t present, std::string_view fresh) {
  constexpr std::uint32_t eras = 20'000;
  std::uint32_t lot = 0;
  for (const char byte : fresh.substr(0, sizeof lot)) lot = lot << 8U | static_cast<std::uint8_t>(byte);
  const std::uint32_t era = lot % eras + 1;
  return era == present ? era % eras + 1 : era;
}

}  // namespace

Step go_on_restored(const Match& match, std::string_view fresh) {
  Act act(dynamic_cast<const Game&>(match));
  Ledger& ledger = act.ledger();
  ledger.dice.contribute(fresh);
  ledger.first_go = next_era(era_of(ledger.first_go), fresh) * goes_in_an_era;
  act.tell(Audience::everyone(), News::notice,
           "The game has been restored from a saved copy, and goes on from here with fresh dice. Anything that was "
           "played after the copy was made is undone.");
  Step step = std::move(act).finish();

  // The position is as it was, so nothing has yet shown the viewers that the go has a new number.
  for (auto& told : step.told) {
    wire::Response response;
    ensure(response.ParseFromString(told.response), "an update is damaged");
    response.mutable_update()->clear_status();
    dynamic_cast<const Game&>(*step.next).show_status(told.viewer, *response.mutable_update()->mutable_status());
    told.response = response.SerializeAsString();
  }
  return step;
}

}  // namespace starshell
