#include "common/saved_text.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>

#include "common/text.hpp"

namespace starshell {
namespace {

// It differs from Latin-1, and so from Unicode, only in bytes 0x80 to 0x9F.
std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view from_0x80 = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(from_0x80.size() == 0x20);
  std::u16string units;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    units += byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80U] : char16_t{byte};
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace

std::string without_utf16(std::string_view bytes) {
  if (bytes.size() < 2) return std::string(bytes);
  const bool little_endian = bytes.starts_with("\xFF\xFE") || bytes[1] == '\0';
  if (!little_endian && !bytes.starts_with("\xFE\xFF") && bytes[0] != '\0') return std::string(bytes);
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto low = static_cast<unsigned char>(bytes[little_endian ? i : i + 1]);
    const auto high = static_cast<unsigned char>(bytes[little_endian ? i + 1 : i]);
    units += static_cast<char16_t>(high << 8 | low);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

std::string saved_text(std::string_view bytes) {
  constexpr std::string_view mark = "\ufeff";
  std::string whole = without_utf16(bytes);
  if (whole.starts_with(mark)) whole.erase(0, mark.size());
  for (const auto* line_end : {"\r\r\n", "\r\n", "\r", "\v", "\f", "\u2028", "\u2029"}) {
    boost::replace_all(whole, line_end, "\n");
  }
  // Line by line, since a line may have been pasted in from a file in the other encoding.
  std::string text;
  for (std::string_view rest = whole; !rest.empty();) {
    const auto line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    text += is_utf8(line) ? std::string(line) : from_windows_1252(line);
    rest.remove_prefix(line.size());
  }
  return text;
}

}  // namespace starshell
