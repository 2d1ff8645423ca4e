// The commands that put a mail address on a seat, and change what it is sent.
#pragma once

#include "client/commands.hpp"
#include "client/line.hpp"
#include "common/protocol.hpp"

namespace starshell::v1 {
class Keys;
}

namespace starshell::cli {

Exit mail_join(const Options& options);
Exit mail_invite(const Options& options);
Exit mail_list(const Options& options);
Exit mail_notices(const Options& options);
Exit mail_reports(const Options& options);
Exit mail_stop(const Options& options);

// A line for each of the seat's addresses.
Page address_lines(const wire::Keys& keys);

}  // namespace starshell::cli
