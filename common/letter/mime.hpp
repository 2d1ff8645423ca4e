// Starts GMime, and owns what it hands out. For this folder's .cpp files alone.
#pragma once

#include <gmime/gmime.h>

#include <memory>
#include <mutex>
#include <string>

namespace starshell::letter {

inline void start_gmime() {
  static std::once_flag started;
  std::call_once(started, g_mime_init);
}

struct Unref {
  void operator()(gpointer object) const { g_object_unref(object); }
};

template <class T>
using Owned = std::unique_ptr<T, Unref>;

inline std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

// A copy of a string that GLib allocated, which is freed.
inline std::string taken(char* text) {
  const std::unique_ptr<char, decltype(&g_free)> owner(text, g_free);
  return text_or_empty(text);
}

// All that has been written to a memory stream.
inline std::string bytes_in(GMimeStream* memory) {
  const GByteArray* array = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(memory));
  return {array->data, array->data + array->len};
}

}  // namespace starshell::letter
