// Varints and runs of bytes in a blob. This header includes protobuf.
#pragma once

#include <SQLiteCpp/Column.h>
#include <google/protobuf/io/coded_stream.h>

#include <array>

#include "store/store.hpp"

namespace starshell {

inline void pack(std::uint64_t number, std::string& out) {
  std::array<std::uint8_t, 10> bytes{};
  auto* const end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(number, bytes.data());
  out.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(end - bytes.data()));
}

// A blob that ends too soon is damaged.
class Unpacker {
 public:
  explicit Unpacker(const SQLite::Column& blob)
      : stream_(static_cast<const std::uint8_t*>(blob.getBlob()), blob.getBytes()) {}

  bool done() { return stream_.BytesUntilLimit() <= 0; }

  std::uint64_t number() {
    std::uint64_t value = 0;
    if (!stream_.ReadVarint64(&value)) throw StoreError("an entry is damaged");
    return value;
  }

  std::string bytes() {
    std::string value;
    const auto size = static_cast<int>(number());
    if (!stream_.ReadString(&value, size)) throw StoreError("an entry is damaged");
    return value;
  }

 private:
  google::protobuf::io::CodedInputStream stream_;
};

}  // namespace starshell
