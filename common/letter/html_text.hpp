// An HTML body as the lines that its reader sees.
#pragma once

#include <string>
#include <string_view>

#include "common/refusal.hpp"

namespace starshell::letter {

inline constexpr int max_html_nesting = 200;

// The HTML is in UTF-8, whatever it says of itself. Quoted lines begin with ">".
OrRefusal<std::string> text_of_html(std::string_view html);

}  // namespace starshell::letter
