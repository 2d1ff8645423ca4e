#include "scenario/backdrop.hpp"

#include <sodium.h>

namespace starshell {

std::optional<PictureKind> kind_of_picture(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return PictureKind::png;
  if (bytes.starts_with("\xff\xd8\xff")) return PictureKind::jpeg;
  if (bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return PictureKind::webp;
  return std::nullopt;
}

std::optional<std::string> from_base64(std::string_view text) {
  if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                        " \t\r\n=", &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string read_backdrop(const Field& scenario) {
  if (!scenario["picture"]) return "";
  const Field data = scenario["picture"]["data"].required();
  const auto text = data.verbatim();
  if (!text) return "";
  auto bytes = from_base64(*text);
  if (!bytes || !kind_of_picture(*bytes)) {
    data.mistake(
        "The picture's \"data\" must be a PNG, JPEG or WebP file in base64. A path or address is never opened.");
  } else if (bytes->size() > largest_backdrop) {
    data.mistake("A picture may be {} MiB at most. The browser's editor shrinks one to fit.", largest_backdrop >> 20);
  } else {
    return std::move(*bytes);
  }
  return "";
}

std::string backdrop_table(std::string_view bytes) {
  constexpr std::size_t line_length = 116;
  constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
  std::string text(sodium_base64_encoded_len(bytes.size(), variant), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                    variant);
  text.pop_back();
  std::string table = "[picture]\ndata = \"\"\"\n";
  for (std::size_t start = 0; start < text.size(); start += line_length) table.append(text, start, line_length) += '\n';
  return table + "\"\"\"\n";
}

}  // namespace starshell
