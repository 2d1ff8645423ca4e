// Stores what differs between two values of a described struct, so that an order need not store the whole game.
//
// A struct's patch is the place of each field that differs with that field's patch, and then -1. A vector's is its new
// size, then likewise for its items; one beyond its old end is written whole. Anything else is written whole.
#pragma once

#include <algorithm>
#include <cstring>

#include "engine/codec.hpp"

namespace starshell::codec {

inline constexpr int end_of_patch = -1;

template <class T>
inline constexpr bool is_struct = boost::describe::has_describe_members<T>::value;
template <class T>
inline constexpr bool is_list = is<T, std::vector> && !std::is_same_v<T, std::vector<bool>>;

// A copy has the same bytes, padding and all. If the bytes differ, it is still for the fields to decide.
template <class T>
bool same_bytes(const T* a, const T* b, std::size_t count) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    return std::memcmp(static_cast<const void*>(a), b, count * sizeof(T)) == 0;
  } else {
    return false;
  }
}

// Whether they would be stored alike.
template <class T>
bool same(const T& a, const T& b) {
  if constexpr (is<T, std::optional>) {
    return a.has_value() == b.has_value() && (!a || same(*a, *b));
  } else if constexpr (is_list<T>) {
    if (a.size() != b.size()) return false;
    if (a.empty() || same_bytes(a.data(), b.data(), a.size())) return true;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (!same(a[i], b[i])) return false;
    }
    return true;
  } else if constexpr (is<T, std::variant>) {
    return a.index() == b.index() && boost::mp11::mp_with_index<std::variant_size_v<T>>(
                                         a.index(), [&](auto i) { return same(std::get<i>(a), std::get<i>(b)); });
  } else if constexpr (is_struct<T>) {
    return [&]<template <class...> class List, class... Field>(List<Field...>) {
      return (same(a.*Field::pointer, b.*Field::pointer) && ...);
    }(Fields<T>{});
  } else {
    return a == b;
  }
}

// Visits each place that both have, in order, unless a quick look shows them alike there.
template <class T, class Visit>
void for_each_suspect(const std::vector<T>& a, const std::vector<T>& b, Visit visit) {
  constexpr std::size_t at_a_time = 10;
  const std::size_t size = std::min(a.size(), b.size());
  for (std::size_t start = 0; start < size; start += at_a_time) {
    const std::size_t end = std::min(start + at_a_time, size);
    if (same_bytes(&a[start], &b[start], end - start)) continue;
    for (std::size_t i = start; i < end; ++i) {
      if (!same_bytes(&a[i], &b[i], 1)) visit(i);
    }
  }
}

template <class T>
bool write_patch(Encoder& out, const T& was, const T& now);

// Writes nothing, and is false, if they are alike.
template <class T>
bool write_patch_at(Encoder& out, std::size_t place, const T& was, const T& now) {
  if constexpr (is_list<T>) {
    if (was.size() == now.size() && (now.empty() || same_bytes(was.data(), now.data(), now.size()))) return false;
  } else if constexpr (!is_struct<T> || std::is_trivially_copyable_v<T>) {
    if (same(was, now)) return false;
  }
  const std::size_t start = out.size();
  write(out, place);
  const bool differs = write_patch(out, was, now);
  if (!differs) out.cut_to(start);
  return differs;
}

// False if the patch changes nothing.
template <class T>
bool write_patch(Encoder& out, const T& was, const T& now) {
  bool differs = false;
  if constexpr (is_list<T>) {
    write(out, now.size());
    for_each_suspect(was, now, [&](std::size_t i) { differs |= write_patch_at(out, i, was[i], now[i]); });
    for (std::size_t i = was.size(); i < now.size(); ++i) {
      write(out, i);
      write(out, now[i]);
    }
    out.number(end_of_patch);
    return differs || was.size() != now.size();
  } else if constexpr (is_struct<T>) {
    std::size_t place = 0;
    boost::mp11::mp_for_each<Fields<T>>(
        [&](auto field) { differs |= write_patch_at(out, place++, was.*field.pointer, now.*field.pointer); });
    out.number(end_of_patch);
    return differs;
  } else {
    write(out, now);
    return true;
  }
}

template <class T>
void read_patch(Decoder& in, T& value) {
  if constexpr (is_list<T>) {
    const auto size = static_cast<std::size_t>(in.number());
    if (size < value.size()) value.erase(value.begin() + static_cast<std::ptrdiff_t>(size), value.end());
    for (auto place = in.number(); place != end_of_patch; place = in.number()) {
      const auto i = static_cast<std::size_t>(place);
      ensure(i < size && i <= value.size(), "a stored game is damaged");
      i < value.size() ? read_patch(in, value[i]) : read(in, value.emplace_back());
    }
    ensure(value.size() == size, "a stored game is damaged");
  } else if constexpr (is_struct<T>) {
    auto next = in.number();
    int place = 0;
    boost::mp11::mp_for_each<Fields<T>>([&](auto field) {
      if (next != place++) return;
      read_patch(in, value.*field.pointer);
      next = in.number();
    });
    ensure(next == end_of_patch, "the game was stored by a newer version");
  } else {
    read(in, value);
  }
}

}  // namespace starshell::codec
