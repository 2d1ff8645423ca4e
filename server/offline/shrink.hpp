// Makes a map's picture small enough for a scenario. Only the command line does this: the running server decodes no
// picture that it is sent.
#pragma once

#include <string>
#include <string_view>

#include "common/refusal.hpp"

namespace starshell {

// A PNG, JPEG or WebP file as a JPEG of at most `most_bytes`. What was transparent is black.
OrRefusal<std::string> shrunk_picture(std::string_view file, std::size_t most_bytes);

}  // namespace starshell
