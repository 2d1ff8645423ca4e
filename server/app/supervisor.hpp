// Telling systemd that the server is ready, so that "systemctl start" waits for that and reports a failure.
#pragma once

namespace starshell {

// Does nothing unless $NOTIFY_SOCKET is set.
void tell_supervisor_ready();

}  // namespace starshell
