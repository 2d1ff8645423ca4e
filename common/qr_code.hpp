// A link as a QR code in a terminal, for a phone to photograph.
#pragma once

#include <string>

namespace starshell {

struct QrStyle {
  bool colour = true;   // otherwise it counts on light letters on a dark ground
  bool unicode = true;  // otherwise it is twice as high and wide
};

// Lines of text, each with its line break. Empty if the text is too long for a code.
std::string qr_code(const std::string& text, QrStyle style);

}  // namespace starshell
