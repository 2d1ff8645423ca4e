// Answers to requests. An answer is a serialised wire::Response without its tag: protobuf reads two messages end to
// end as one, so a tag or an update is added by concatenation. This header includes protobuf.
#pragma once

#include <functional>
#include <string>
#include <tl/expected.hpp>

#include "common/protocol.hpp"
#include "common/text.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell {

// Called once, on the home thread.
using Reply = std::function<void(std::string answer)>;

// A value, or the answer that says why there is none.
template <class T>
using OrFailure = tl::expected<T, std::string>;

inline std::string failure(wire::Failure::Code code, const std::string& reason) {
  wire::Response response;
  response.mutable_failure()->set_code(code);
  // A reason may quote a user's file, and a client cannot read a message with a string that is not UTF-8.
  response.mutable_failure()->set_reason(is_utf8(reason) ? reason : printable(reason));
  return response.SerializeAsString();
}

inline tl::unexpected<std::string> fail(wire::Failure::Code code, const std::string& reason) {
  return tl::unexpected(failure(code, reason));
}

inline std::string frozen_answer() {
  return failure(wire::Failure::FROZEN,
                 "This game has met a fault in the server and is frozen as it last stood. Nothing is lost; it takes "
                 "orders again once the server is restarted.");
}

inline std::string revoked_answer() {
  return failure(wire::Failure::NOT_ALLOWED,
                 "This link no longer opens the seat: it has been withdrawn, or replaced by a new one.");
}

inline std::string not_saved() {
  return failure(wire::Failure::NOT_SAVED, "The server could not save that. Send it again.");
}

}  // namespace starshell
