# Writes the C++ source for starshell_embed.
list(SORT FILES)
list(LENGTH FILES count)
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name ${path} NAME_WLE)
  get_filename_component(ending ${path} LAST_EXT)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${text}\", ${size}}, \"${ending}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <array>

#include \"common/embedded.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace starshell {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr std::array<EmbeddedFile, ${count}> files{{
${entries}  }};
  return files;
}
}
")
