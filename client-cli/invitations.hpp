// What goes with a link that is printed for somebody else: its QR code, and a warning if they could not open it.
#pragma once

#include "client/line.hpp"
#include "common/link.hpp"

namespace starshell::cli {

void print_qr_code(const std::string& link);

// Empty unless only this machine can open the link.
Page local_link_warning(const Link& link);
// The same, on standard error.
void warn_if_local(const Link& link);

}  // namespace starshell::cli
