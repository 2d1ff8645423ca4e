// Editing a line on a terminal, with history and completion. libedit does the editing; the screen draws the line.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "client/help.hpp"
#include "client/screen.hpp"

namespace starshell::cli {

// While it exists it holds the terminal's modes and signals, so there can be only one.
class Keyboard {
 public:
  struct Hooks {
    // Draws, and attends to the game for a short while. True if a key is waiting.
    std::function<bool(const Typing&)> idle;
    std::function<Completion(std::string_view)> complete;
  };

  Keyboard(Screen& screen, Hooks hooks);
  ~Keyboard();

  // Nothing when the player leaves with Ctrl-D or Ctrl-C, or the terminal goes away.
  std::optional<std::string> read_line();
  void remember(const std::string& line);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace starshell::cli
