// Stores any described struct as CBOR. A struct is an array of its fields in order, and a variant is its index and
// value, so both may only ever be appended to. A field that an older game lacks keeps its default.
#pragma once

#include <array>
#include <boost/mp11/algorithm.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "engine/described.hpp"
#include "engine/invariant.hpp"

namespace starshell {

class Encoder {
 public:
  void number(std::int64_t value) {
    // Most numbers are small, and CBOR writes those as one byte.
    if (value < -24 || value > 23 || used_ == buffer_.size()) return any_number(value);
    buffer_[used_++] = static_cast<char>(value < 0 ? 0x1F - value : value);
  }
  void bytes(std::string_view value);
  void list(std::size_t size);

  std::size_t size() const { return used_; }
  void cut_to(std::size_t size) { used_ = size; }
  std::string finish() &&;

 private:
  void any_number(std::int64_t value);
  unsigned char* room(std::size_t size);

  std::string buffer_;
  std::size_t used_ = 0;
};

// Throws BrokenInvariant at anything but what is asked for.
class Decoder {
 public:
  explicit Decoder(std::string_view encoded) : rest_(encoded) {}

  std::int64_t number();
  std::string_view bytes();
  std::size_t list();
  bool finished() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

namespace codec {

template <class T, template <class...> class Template>
inline constexpr bool is = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_bytes = false;
template <std::size_t Size>
inline constexpr bool is_bytes<std::array<std::uint8_t, Size>> = true;

template <class T>
using Fields = boost::describe::describe_members<T, boost::describe::mod_public>;

template <class T>
void write(Encoder& out, const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    out.number(static_cast<std::int64_t>(value));
  } else if constexpr (std::is_same_v<T, std::string> || is_bytes<T>) {
    out.bytes({reinterpret_cast<const char*>(value.data()), value.size()});
  } else if constexpr (is<T, std::optional>) {
    out.list(value ? 1 : 0);
    if (value) write(out, *value);
  } else if constexpr (is<T, std::vector>) {
    out.list(value.size());
    for (const auto& item : value) write<typename T::value_type>(out, item);
  } else if constexpr (is<T, std::variant>) {
    out.list(2);
    write(out, value.index());
    std::visit([&](const auto& held) { write(out, held); }, value);
  } else {
    out.list(boost::mp11::mp_size<Fields<T>>::value);
    boost::mp11::mp_for_each<Fields<T>>([&](auto field) { write(out, value.*field.pointer); });
  }
}

template <class T>
void read(Decoder& in, T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    const auto number = in.number();
    value = static_cast<T>(number);
    ensure(static_cast<std::int64_t>(value) == number, "a stored number is out of range");
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.bytes();
  } else if constexpr (is_bytes<T>) {
    const auto bytes = in.bytes();
    ensure(bytes.size() == value.size(), "a stored key has the wrong size");
    bytes.copy(reinterpret_cast<char*>(value.data()), value.size());
  } else if constexpr (is<T, std::optional>) {
    value.reset();
    if (in.list() != 0) read(in, value.emplace());
  } else if constexpr (is<T, std::vector>) {
    value.clear();
    for (auto left = in.list(); left > 0; --left) {
      typename T::value_type item{};
      read(in, item);
      value.push_back(std::move(item));
    }
  } else if constexpr (is<T, std::variant>) {
    ensure(in.list() == 2, "a stored variant is malformed");
    const auto held = static_cast<std::size_t>(in.number());
    ensure(held < std::variant_size_v<T>, "the game was stored by a newer version");
    boost::mp11::mp_with_index<std::variant_size_v<T>>(held, [&](auto i) { read(in, value.template emplace<i>()); });
  } else {
    auto left = in.list();
    ensure(left <= boost::mp11::mp_size<Fields<T>>::value, "the game was stored by a newer version");
    boost::mp11::mp_for_each<Fields<T>>([&](auto field) {
      if (left == 0) return;
      --left;
      read(in, value.*field.pointer);
    });
  }
}

}  // namespace codec
}  // namespace starshell
