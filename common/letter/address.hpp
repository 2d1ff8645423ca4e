// E-mail addresses as people type them.
#pragma once

#include <string>
#include <string_view>

#include "common/refusal.hpp"

namespace starshell::letter {

inline constexpr std::size_t max_address_bytes = 254;

// The form in which an address is stored and compared: ASCII, in lower case, with nothing around it. It takes
// " Ann@Example.org ", "Ann <ann@example.org>" and "mailto:ann@example.org", and puts an accented domain in Punycode.
OrRefusal<std::string> read_address(std::string_view typed);

// What follows the "@".
std::string_view domain_of(std::string_view address);

struct Correspondent {
  std::string address;
  std::string name;  // for display; may be empty
};

}  // namespace starshell::letter
