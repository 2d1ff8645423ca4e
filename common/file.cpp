#include "common/file.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "common/text.hpp"

namespace starshell {

OrRefusal<std::string> read_file(const std::string& path, std::size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  // A pipe has no size, and is read as far as the limit.
  std::error_code no_size;
  const bool too_large = std::filesystem::file_size(path, no_size) > most_bytes && !no_size;
  std::string bytes;
  std::string block(std::size_t{64} << 10, '\0');
  while (!too_large && bytes.size() <= most_bytes && file.read(block.data(), std::ssize(block)).gcount() > 0)
    bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
  if (!file.is_open() || file.bad())
    return refuse("Cannot read {}: {}.", printable(path), std::generic_category().message(errno));
  if (!too_large && bytes.size() <= most_bytes) return bytes;
  const bool in_mib = most_bytes % (std::size_t{1} << 20) == 0;
  return refuse("{} is over the limit of {} {}.", printable(path), most_bytes >> (in_mib ? 20 : 10),
                in_mib ? "MiB" : "KiB");
}

}  // namespace starshell
