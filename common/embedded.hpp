// A text file that the build compiled into the program.
#pragma once

#include <span>
#include <string_view>

namespace starshell {

struct EmbeddedFile {
  std::string_view name;  // without its folder or ending
  std::string_view text;
  std::string_view ending;  // ".toml"
};

}  // namespace starshell
