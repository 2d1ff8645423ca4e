// glibc lets a program supply its own malloc, and keeps the real one under another name.
#include "heap.hpp"

#include <malloc.h>

#include <algorithm>

namespace {

bool counting = false;
std::int64_t held = 0;
std::int64_t peak = 0;

void* counted(void* block, int sign) {
  if (counting) peak = std::max(peak, held += sign * static_cast<std::int64_t>(malloc_usable_size(block)));
  return block;
}

}  // namespace

extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void __libc_free(void* block);

void* malloc(std::size_t size) noexcept { return counted(__libc_malloc(size), 1); }
void* calloc(std::size_t count, std::size_t size) noexcept { return counted(__libc_calloc(count, size), 1); }
void* realloc(void* block, std::size_t size) noexcept { return counted(__libc_realloc(counted(block, -1), size), 1); }
void free(void* block) noexcept { __libc_free(counted(block, -1)); }
}

namespace starshell::bench {

std::int64_t peak_heap_of(const std::function<void()>& work) {
  held = peak = 0;
  counting = true;
  work();
  counting = false;
  return peak;
}

}  // namespace starshell::bench
