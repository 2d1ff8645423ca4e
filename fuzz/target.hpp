// A reader under the fuzzer: how to feed it, what to start from, and what must hold of whatever it makes of an input.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.hpp"

namespace starshell::fuzz {

using Texts = std::vector<std::string>;

// What a target is given to change an input with.
struct Chance {
  std::function<std::size_t(std::size_t limit)> below;
  std::function<void(std::string& bytes)> scramble;  // libFuzzer's own mutation, which knows the dictionary
};

struct Target {
  std::string_view name;
  // Whether the reader took the input, as it must every seed. Any exception is a fault.
  bool (*read)(std::string_view input);
  Texts (*seeds)();
  Texts (*dictionary)();
  void (*mutate)(std::string& input, const Chance& chance);
};

extern const Target frames_target, http_target, mail_target, map_target, orders_target, record_target, scenario_target,
    wire_target;

std::span<const Target* const> targets();

// Paths are from the top of the source tree.
std::string project_file(const std::string& path);
// In order of name.
Texts project_files(const std::string& folder, std::string_view ending = "");

// Takes what comes before the separator off the front of the text; all of it, if there is none.
std::string_view take_until(std::string_view& text, std::string_view separator);

// Each word of the texts, once.
Texts words_in(const Texts& texts);

// A reason is shown on terminals and sent in protobuf strings.
void check_reason(const Refusal& refusal);

template <class T>
bool granted(const OrRefusal<T>& answer) {
  if (!answer) check_reason(answer.error());
  return answer.has_value();
}

}  // namespace starshell::fuzz
