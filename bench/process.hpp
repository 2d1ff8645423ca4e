// The server under test, as a child process, and a folder for its database.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace starshell::bench {

// A new folder, removed with all that is in it.
class Scratch {
 public:
  explicit Scratch(const std::filesystem::path& parent);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

// A program that prints "listening on URL" when it is ready. It does not outlive this one.
class Process {
 public:
  // Its standard error goes to `log`, whose end is shown if an exception is what ends it.
  Process(std::vector<std::string> command, std::filesystem::path log);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Both wait for it.
  void start();
  void stop(int signal);

  pid_t pid() const { return pid_; }
  std::uint16_t port() const { return port_; }

 private:
  std::vector<std::string> command_;
  std::filesystem::path log_;
  pid_t pid_ = 0;
  std::uint16_t port_ = 0;
};

// Has the system forget its copy of a file, so that the next reader goes to the disk.
void drop_from_cache(const std::filesystem::path& file);

}  // namespace starshell::bench
