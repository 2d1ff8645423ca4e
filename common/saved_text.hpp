// Text files in the encodings in which people's editors save them.
#pragma once

#include <string>
#include <string_view>

namespace starshell {

// Notepad's "Unicode" as UTF-8. It is known by its mark or by the zero half of its first character; any other text
// comes back as it is.
std::string without_utf16(std::string_view bytes);

// UTF-8 from that, from UTF-16 or from Windows-1252, without a byte order mark and with "\n" for every line end.
std::string saved_text(std::string_view bytes);

}  // namespace starshell
