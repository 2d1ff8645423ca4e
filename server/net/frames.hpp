// HTTP requests and WebSocket frames, to and from bytes in memory. Beast is compiled behind this header.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace starshell {

inline constexpr std::size_t longest_head = std::size_t{8} << 10;

// The request line and headers of an HTTP request.
struct Head {
  enum class Kind { unfinished, malformed, get, head, upgrade, other };

  Kind kind = Kind::unfinished;
  std::size_t size = 0;  // in bytes
  std::string target;
  std::string accept_encoding;
  std::string if_none_match;
  std::string forwarded_for;  // every such header, with commas between
};

// Of the request at the start of these bytes.
Head read_head(std::string_view bytes);

// As much of a frame's header as says where the frame ends. Nothing in it has been checked.
struct FrameSize {
  std::size_t header = 0;
  std::uint64_t payload = 0;
  bool control = false;
  bool last = false;  // of its message
};

// Of the frame at the start of these bytes, once its header is whole.
std::optional<FrameSize> measure_frame(std::string_view bytes);

enum class CloseCode : std::uint16_t { going_away = 1001, policy = 1008 };

void append_message(std::string& out, std::string_view message);
void append_ping(std::string& out);
void append_close(std::string& out, CloseCode code);

// Beast's stream takes 3 KiB, and has nothing to remember between messages. So a connection holds one only while it is
// in the middle of a message, and otherwise they all use the same.
class FrameReader {
 public:
  struct Stream;
  struct Scrap {
    void operator()(Stream* stream) const;
  };
  using Place = std::unique_ptr<Stream, Scrap>;

  enum class Frame { binary, text, control, goodbye, broken };

  FrameReader();
  ~FrameReader();

  // Appends the answer to a request for an upgrade, and says whether it was granted.
  bool shake_hands(std::string_view head, std::string& reply);

  // Takes one whole frame, or the header alone of a control frame that claims to be too long. Appends its data to
  // `message`, and any pong or close to `reply`. `place` is the connection's own, and starts empty.
  Frame read(std::string_view frame, const FrameSize& size, Place& place, std::string& message, std::string& reply);

 private:
  struct Context;

  Place take_stream();

  std::unique_ptr<Context> context_;
  Place spare_;
};

inline constexpr std::size_t longest_control_payload = 125;

}  // namespace starshell
