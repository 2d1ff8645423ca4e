// The short form of an update that holds one move and nothing else, as most do. This header includes protobuf.
#pragma once

#include "starshell/v1/session.pb.h"

namespace starshell {

// If that is what the response's update is, puts the short form in its place and is true.
bool abridge(v1::Response& response);

// Puts the update back, exactly as it was.
void unabridge(v1::Response& response);

}  // namespace starshell
