#include "app/supervisor.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <string_view>
#include <system_error>

#include "host/log.hpp"

namespace starshell {

// The protocol is one datagram, which is not worth a dependency on libsystemd.
void tell_supervisor_ready() {
  const char* const variable = std::getenv("NOTIFY_SOCKET");
  if (variable == nullptr || *variable == '\0') return;
  const std::string_view path = variable;
  sockaddr_un address{.sun_family = AF_UNIX};
  const std::size_t length = path.copy(address.sun_path, sizeof address.sun_path);
  if (path.starts_with('@')) address.sun_path[0] = '\0';  // the abstract namespace

  constexpr std::string_view news = "READY=1";
  const int line = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (line < 0 || sendto(line, news.data(), news.size(), MSG_NOSIGNAL, reinterpret_cast<const sockaddr*>(&address),
                         static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + length)) < 0) {
    log(LogLevel::warning, "cannot tell $NOTIFY_SOCKET that the server is ready: {}",
        std::generic_category().message(errno));
  }
  if (line >= 0) close(line);
}

}  // namespace starshell
