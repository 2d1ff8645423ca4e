// Playing an order sheet. Each line is an ordinary stored order whose id comes from the sheet's, so a repeat, or a
// second try after a crash, goes on from where the first got to. Used on the home thread.
#pragma once

#include <string>

#include "host/lobby.hpp"

namespace starshell {

struct SheetFrom {
  std::string game;  // its name
  Viewer seat{};
  std::string key;  // empty where the caller has made sure of the sender by other means, as the mailbox does
  // Charged for every order on the sheet. The mailbox has limits of its own, and gives none.
  std::shared_ptr<SeatShare> share;
};

// Answers with a `sheet_outcome` or a failure. After NOT_SAVED, some lines may have been played: give the same sheet
// again. The sheet's id may be of any length. Those who watch the game hear of each line as news.
void play_sheet(Services& services, Lobby& lobby, SheetFrom from, wire::Sheet sheet, Reply reply);

}  // namespace starshell
