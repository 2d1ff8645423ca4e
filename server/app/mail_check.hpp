// `starshell-server mail-check`: tries a mail configuration's two connections, and sends nothing.
#pragma once

#include <string>

namespace starshell {

// Gives the exit status.
int check_mail(const std::string& configuration);

}  // namespace starshell
