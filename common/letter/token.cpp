#include "letter/token.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "letter/lines.hpp"

namespace starshell::letter {
namespace {

constexpr std::string_view base32 = "abcdefghijklmnopqrstuvwxyz234567";

// The token that stands between a mark and the "@".
std::optional<std::string> token_after(std::string_view mark, std::string_view address) {
  const std::string local = lower_ascii(address.substr(0, address.rfind('@')));
  if (local.size() < mark.size() + token_length) return std::nullopt;
  std::string token = local.substr(local.size() - token_length);
  if (!is_token(token) || !local.ends_with(std::string(mark) + token)) return std::nullopt;
  return token;
}

}  // namespace

std::string token_from(const std::array<std::uint8_t, 16>& bytes) {
  std::string token;
  unsigned waiting = 0;
  unsigned bits = 0;
  for (const auto byte : bytes) {
    waiting = waiting << 8U | byte;
    for (bits += 8; bits >= 5; bits -= 5) token += base32[waiting >> (bits - 5) & 31U];
  }
  return token + base32[waiting << (5 - bits) & 31U];
}

bool is_token(std::string_view text) {
  return text.size() == token_length && text.find_first_not_of(base32) == std::string_view::npos;
}

std::string message_id_with(std::string_view token, std::string_view domain) {
  return fmt::format("ss.{}@{}", token, domain);
}

std::string code_line(std::string_view token) { return fmt::format("Starshell code: {}", token); }

std::string plus_address(std::string_view address, std::string_view token) {
  const auto at = std::min(address.rfind('@'), address.size());
  return fmt::format("{}+{}{}", address.substr(0, at), token, address.substr(at));
}

std::optional<std::string> token_in_message_id(std::string_view id) { return token_after("ss.", id); }

std::optional<std::string> token_in_address(std::string_view address) { return token_after("+", address); }

std::vector<std::string> tokens_in_text(std::string_view text) {
  const std::string lower = lower_ascii(printable(text));
  const auto words = split(lower, " >|*_`.");
  std::vector<std::string> tokens;
  for (std::size_t i = 2; i < words.size(); ++i) {
    if (words[i - 2] == "starshell" && words[i - 1] == "code:" && is_token(words[i])) tokens.emplace_back(words[i]);
  }
  return tokens;
}

}  // namespace starshell::letter
