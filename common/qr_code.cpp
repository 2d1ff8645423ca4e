#include "common/qr_code.hpp"

#include <qrencode.h>

#include <memory>

namespace starshell {

std::string qr_code(const std::string& text, QrStyle style) {
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_L),
                                                             QRcode_free);
  if (!code) return "";
  constexpr int margin = 4;  // the standard's quiet zone
  const int width = code->width;
  const auto is_light = [&](int x, int y) {
    return y < width + margin && (x < 0 || y < 0 || x >= width || y >= width || (code->data[y * width + x] & 1U) == 0);
  };

  std::string lines;
  for (int y = -margin; y < width + margin; y += style.unicode ? 2 : 1) {
    if (style.colour) lines += "\x1b[97;40m";
    for (int x = -margin; x < width + margin; ++x) {
      if (!style.unicode) {
        lines += !is_light(x, y) ? "  " : style.colour ? "\x1b[107m  \x1b[40m" : "##";
      } else if (is_light(x, y)) {
        lines += is_light(x, y + 1) ? "█" : "▀";
      } else {
        lines += is_light(x, y + 1) ? "▄" : " ";
      }
    }
    lines += style.colour ? "\x1b[0m\n" : "\n";
  }
  return lines;
}

}  // namespace starshell
