// The token that ties a reply to the mail that it answers, and the three places in which it travels.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace starshell::letter {

inline constexpr std::size_t token_length = 26;

// 26 characters of lower-case base32, from 16 unguessable bytes.
std::string token_from(const std::array<std::uint8_t, 16>& bytes);
bool is_token(std::string_view text);

// "ss.TOKEN@domain". Message ids are kept without their angle brackets everywhere in this library.
std::string message_id_with(std::string_view token, std::string_view domain);
// "Starshell code: TOKEN".
std::string code_line(std::string_view token);
// "name+TOKEN@domain".
std::string plus_address(std::string_view address, std::string_view token);

// Each forgives a change of case, and gives the token in lower case.
std::optional<std::string> token_in_message_id(std::string_view id);
std::optional<std::string> token_in_address(std::string_view address);
// From the top down. It finds a code line that has been quoted, or wrapped at a space.
std::vector<std::string> tokens_in_text(std::string_view text);

}  // namespace starshell::letter
