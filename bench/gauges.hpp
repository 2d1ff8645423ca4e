// What Linux says that a process or a socket has used.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace starshell::bench {

// User and system time, on all of its threads.
double cpu_seconds(pid_t process);
double resident_mib(pid_t process);

// TCP payload, WebSocket framing included.
std::uint64_t payload_received(int socket);

// Raises this process's limit as far as it may, and throws if that is still too low.
void allow_connections(std::size_t count);

// The value that this share of them, from 0 to 1, are below. There must be some.
double percentile(std::vector<float>& values, double share);

}  // namespace starshell::bench
