#include "host/chat.hpp"

#include <algorithm>

namespace starshell {

LiveGame::Instead unless_chat_fits(Services& services, std::string_view order) {
  const std::size_t most = services.most.chat_characters;
  if (order.size() <= most) return {};

  const std::string clean = printable(order);
  const auto words = split(clean);
  const std::string verb = words.empty() ? "" : fold(words.front());
  const std::size_t first_said = verb == "tell" ? 2 : 1;  // the umpire names a side first
  if ((verb != "say" && verb != "team" && verb != "ask" && verb != "tell") || words.size() <= first_said) return {};
  const auto begins_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  const auto length = std::count_if(words[first_said].begin(), words.back().end(), begins_character);
  if (std::cmp_less_equal(length, most)) return {};

  services.meters.refused(Limit::chat_length);
  return [most, length](const Match&) {
    return failure(wire::Failure::REFUSED,
                   fmt::format("On this server a message may be {} characters long; that one is {}.", most, length));
  };
}

}  // namespace starshell
