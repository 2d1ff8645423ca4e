// The scenarios that this version ships with, for listing when there is no server to ask.
#pragma once

#include "common/wire.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::cli {

// As a server of this version would answer.
wire::Scenarios shipped_list();

}  // namespace starshell::cli
