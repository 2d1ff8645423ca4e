// Counts the heap of a program that has one thread, the C libraries' share included.
#pragma once

#include <cstdint>
#include <functional>

namespace starshell::bench {

// The most bytes that were held at once during the work, beyond those held before it.
std::int64_t peak_heap_of(const std::function<void()>& work);

}  // namespace starshell::bench
