#include "bench/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <deque>
#include <fstream>
#include <system_error>
#include <utility>

namespace starshell::bench {
namespace {

[[noreturn]] void throw_errno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

void show_end_of(const std::filesystem::path& log) {
  std::deque<std::string> last;
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) {
    last.push_back(line);
    if (last.size() > 10) last.pop_front();
  }
  for (const auto& line : last) std::fprintf(stderr, "server: %s\n", line.c_str());
}

}  // namespace

Scratch::Scratch(const std::filesystem::path& parent) {
  std::string name = parent / "bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_errno("Cannot make a folder in " + parent.string());
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Process::Process(std::vector<std::string> command, std::filesystem::path log)
    : command_(std::move(command)), log_(std::move(log)) {}

Process::~Process() {
  stop(SIGKILL);
  if (std::uncaught_exceptions() > 0) show_end_of(log_);
}

void Process::start() {
  if (access(command_.front().c_str(), X_OK) != 0) throw_errno("Cannot run " + command_.front());
  std::vector<char*> arguments(command_.size() + 1);
  for (std::size_t i = 0; i < command_.size(); ++i) arguments[i] = command_[i].data();
  std::array<int, 2> output{};
  if (pipe2(output.data(), O_CLOEXEC) != 0) throw_errno("Cannot make a pipe");
  const pid_t child = fork();
  if (child < 0) throw_errno("Cannot start a process");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output[1], STDOUT_FILENO);
    dup2(open(log_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
    execv(arguments[0], arguments.data());
    _exit(127);
  }
  pid_ = child;
  close(output[1]);
  std::string line;
  for (char letter = 0; read(output[0], &letter, 1) == 1 && letter != '\n';) line += letter;
  close(output[0]);
  if (!line.starts_with("listening on ")) throw std::runtime_error(command_.front() + " did not start.");
  port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
}

void Process::stop(int signal) {
  if (pid_ == 0) return;
  kill(pid_, signal);
  waitpid(std::exchange(pid_, 0), nullptr, 0);
}

void drop_from_cache(const std::filesystem::path& file) {
  const int opened = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0) throw_errno("Cannot open " + file.string());
  fdatasync(opened);
  posix_fadvise(opened, 0, 0, POSIX_FADV_DONTNEED);
  close(opened);
}

}  // namespace starshell::bench
