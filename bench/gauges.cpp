#include "bench/gauges.hpp"

#include <fmt/core.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <stdexcept>

namespace starshell::bench {

double cpu_seconds(pid_t process) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    throw std::runtime_error("The server's CPU time cannot be read.");
  }
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double resident_mib(pid_t process) {
  std::ifstream file(fmt::format("/proc/{}/statm", process));
  double pages = 0;
  double resident_pages = 0;
  if (!(file >> pages >> resident_pages)) throw std::runtime_error("The server's memory cannot be read.");
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

std::uint64_t payload_received(int socket) {
  tcp_info counts{};
  socklen_t size = sizeof counts;
  if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &counts, &size) != 0) {
    throw std::runtime_error("A socket's count of bytes cannot be read.");
  }
  return counts.tcpi_bytes_received;
}

void allow_connections(std::size_t count) {
  constexpr rlim_t other_files = 100;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  if (files.rlim_max < count + other_files || setrlimit(RLIMIT_NOFILE, &files) != 0) {
    throw std::runtime_error(fmt::format("This needs {} open files, and the hard limit (ulimit -Hn) is {}.",
                                         count + other_files, files.rlim_max));
  }
}

double percentile(std::vector<float>& values, double share) {
  const auto below =
      std::min(static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size())), std::ssize(values) - 1);
  std::ranges::nth_element(values, values.begin() + below);
  return *(values.begin() + below);
}

}  // namespace starshell::bench
