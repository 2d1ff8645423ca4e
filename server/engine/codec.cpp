#include "engine/codec.hpp"

#include <cbor.h>

#include <limits>

namespace starshell {
namespace {

constexpr std::size_t longest_head = 9;

struct Item {
  enum class Kind { other, number, bytes, list };
  Kind kind = Kind::other;
  std::int64_t number = 0;
  std::string_view bytes;
};

template <class Unsigned, bool Negative>
void on_number(void* item, Unsigned value) {
  if (std::cmp_greater(value, std::numeric_limits<std::int64_t>::max())) return;
  const auto size = static_cast<std::int64_t>(value);
  *static_cast<Item*>(item) = {Item::Kind::number, Negative ? -1 - size : size, {}};
}

cbor_callbacks make_callbacks() {
  cbor_callbacks callbacks = cbor_empty_callbacks;
  callbacks.uint8 = on_number<std::uint8_t, false>;
  callbacks.uint16 = on_number<std::uint16_t, false>;
  callbacks.uint32 = on_number<std::uint32_t, false>;
  callbacks.uint64 = on_number<std::uint64_t, false>;
  callbacks.negint8 = on_number<std::uint8_t, true>;
  callbacks.negint16 = on_number<std::uint16_t, true>;
  callbacks.negint32 = on_number<std::uint32_t, true>;
  callbacks.negint64 = on_number<std::uint64_t, true>;
  callbacks.byte_string = [](void* item, cbor_data data, auto size) {
    *static_cast<Item*>(item) = {Item::Kind::bytes, 0, {reinterpret_cast<const char*>(data), size}};
  };
  callbacks.array_start = [](void* item, auto size) {
    *static_cast<Item*>(item) = {Item::Kind::list, static_cast<std::int64_t>(size), {}};
  };
  return callbacks;
}

Item take(std::string_view& rest, Item::Kind wanted) {
  static const cbor_callbacks callbacks = make_callbacks();
  ensure(!rest.empty(), "a stored game is cut short");
  Item item;
  const auto result = cbor_stream_decode(reinterpret_cast<cbor_data>(rest.data()), rest.size(), &callbacks, &item);
  ensure(result.status == CBOR_DECODER_FINISHED && item.kind == wanted && result.read <= rest.size() &&
             item.bytes.size() <= result.read,
         "a stored game is damaged");
  rest.remove_prefix(result.read);
  return item;
}

}  // namespace

unsigned char* Encoder::room(std::size_t size) {
  if (used_ + size > buffer_.size()) buffer_.resize(2 * (used_ + size) + 200);
  return reinterpret_cast<unsigned char*>(buffer_.data()) + used_;
}

void Encoder::any_number(std::int64_t value) {
  auto* out = room(longest_head);
  used_ += value < 0 ? cbor_encode_negint(static_cast<std::uint64_t>(-1 - value), out, longest_head)
                     : cbor_encode_uint(static_cast<std::uint64_t>(value), out, longest_head);
}

void Encoder::bytes(std::string_view value) {
  used_ += cbor_encode_bytestring_start(value.size(), room(longest_head + value.size()), longest_head);
  used_ += value.copy(buffer_.data() + used_, value.size());
}

void Encoder::list(std::size_t size) { used_ += cbor_encode_array_start(size, room(longest_head), longest_head); }

std::string Encoder::finish() && {
  buffer_.resize(used_);
  return std::move(buffer_);
}

std::int64_t Decoder::number() { return take(rest_, Item::Kind::number).number; }

std::string_view Decoder::bytes() { return take(rest_, Item::Kind::bytes).bytes; }

std::size_t Decoder::list() {
  const auto size = static_cast<std::size_t>(take(rest_, Item::Kind::list).number);
  ensure(size <= rest_.size(), "a stored game is cut short");
  return size;
}

}  // namespace starshell
