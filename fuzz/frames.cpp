// WebSocket frames from three callers who share one reader, against RFC 6455, section 5. An input is a run of frames,
// each after a byte that says whose it is.
#include "net/frames.hpp"

#include <array>

#include "engine/invariant.hpp"
#include "fuzzing/target.hpp"

namespace starshell::fuzz {
namespace {

using Verdict = FrameReader::Frame;

enum Opcode : unsigned { op_more = 0, op_text = 1, op_binary = 2, op_close = 8, op_ping = 9, op_pong = 10 };
constexpr unsigned final_bit = 0x80;
constexpr std::size_t mask_size = 4;

struct Sender {
  FrameReader::Place place;
  std::string message;
  std::optional<std::string> sent;  // of a message that is not finished
};

unsigned octet(std::string_view frame, std::size_t at) { return static_cast<unsigned char>(frame[at]); }

std::string toggle_mask(std::string_view payload, std::string_view mask) {
  std::string result(payload);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = static_cast<char>(result[i] ^ mask[i % mask_size]);
  return result;
}

bool keeps_the_rules(std::string_view frame, const FrameSize& size, bool in_message) {
  const std::size_t shortest_header = 2 + mask_size + (size.payload > 0xffff ? 8 : size.payload > 125 ? 2 : 0);
  if ((octet(frame, 0) & 0x70U) != 0 || octet(frame, 1) < 0x80 || size.header != shortest_header) return false;
  switch (octet(frame, 0) & 0x0fU) {
    case op_more: return in_message;
    case op_text:
    case op_binary: return !in_message;
    case op_close:
    case op_ping:
    case op_pong: return octet(frame, 0) >= final_bit && size.payload <= 125;
    default: return false;
  }
}

// Whether the connection goes on.
bool check_frame(FrameReader& reader, Sender& sender, std::string_view frame, const FrameSize& size) {
  std::string reply;
  const Verdict read = reader.read(frame, size, sender.place, sender.message, reply);
  if (!keeps_the_rules(frame, size, sender.sent.has_value())) {
    ensure(read == Verdict::broken, "a frame that breaks the rules was taken");
    return false;
  }

  const unsigned opcode = octet(frame, 0) & 0x0fU;
  if (opcode == op_text || opcode == op_close) {
    // Either may be broken by what it holds.
    ensure(read == Verdict::broken || read == (opcode == op_text ? Verdict::text : Verdict::goodbye),
           "a frame was mistaken");
    return false;
  }
  const auto payload = toggle_mask(frame.substr(size.header), frame.substr(size.header - mask_size));
  const bool is_data = opcode == op_more || opcode == op_binary;
  if (is_data) sender.sent = sender.sent.value_or("") + payload;
  ensure(read == (is_data ? Verdict::binary : Verdict::control), "a sound frame was not taken");
  ensure(sender.message == sender.sent.value_or(""), "a message is not what its caller sent");
  ensure(reply == (opcode == op_ping ? std::string{'\x8a', static_cast<char>(payload.size())} + payload : ""),
         "a ping, and nothing else, must be answered with its own bytes");
  if (is_data && octet(frame, 0) >= final_bit) sender = {.place = std::move(sender.place)};
  ensure((sender.place != nullptr) == sender.sent.has_value(), "a stream must be held just while a message is");
  return true;
}

bool read_traffic(std::string_view input) {
  FrameReader reader;
  std::array<Sender, 3> senders;
  bool all_went_on = true;
  while (!input.empty()) {
    Sender& sender = senders.at(octet(input, 0) % senders.size());
    input.remove_prefix(1);
    const auto size = measure_frame(input);
    if (!size) return false;
    const auto payload = size->control && size->payload > longest_control_payload ? 0 : size->payload;
    if (payload > input.size() - size->header) return false;
    if (!check_frame(reader, sender, input.substr(0, size->header + payload), *size)) {
      sender = {};  // somebody else connects
      all_went_on = false;
    }
    input.remove_prefix(size->header + payload);
  }
  return all_went_on;
}

std::string frame_from(std::size_t sender, unsigned first_byte, std::string_view payload) {
  constexpr std::string_view mask = "\x37\xfa\x21\x3d";
  std::string frame;
  append_message(frame, toggle_mask(payload, mask));
  frame[0] = static_cast<char>(first_byte);
  frame[1] = static_cast<char>(octet(frame, 1) | 0x80U);
  return static_cast<char>(sender) + frame.insert(frame.size() - payload.size(), mask);
}

Texts traffic_seeds() {
  const std::string long_piece(2000, 'x');  // more than Beast buffers
  return {frame_from(0, final_bit | op_binary, "move 1") + frame_from(1, final_bit | op_binary, ""),
          frame_from(0, final_bit | op_ping, "there?") + frame_from(2, final_bit | op_pong, ""),
          frame_from(0, op_binary, "at ") + frame_from(1, op_binary, long_piece) +
              frame_from(0, final_bit | op_ping, "") + frame_from(1, final_bit | op_more, "") +
              frame_from(0, op_more, "") + frame_from(0, final_bit | op_more, "dawn"),
          frame_from(2, op_binary, "") + frame_from(1, final_bit | op_binary, long_piece) +
              frame_from(2, final_bit | op_more, long_piece.substr(0, 126))};
}

Texts traffic_dictionary() { return {frame_from(0, final_bit | op_close, "\x03\xe8"), frame_from(1, op_text, "\xc3")}; }

// Changes any bytes, or adds a frame whose length is true, with a size at one of the edges.
void mutate_traffic(std::string& input, const Chance& chance) {
  if (chance.below(2) == 0) return chance.scramble(input);
  constexpr std::array<unsigned, 7> opcodes{op_more, op_more, op_binary, op_text, op_close, op_ping, op_pong};
  constexpr std::array<std::size_t, 10> sizes{0, 0, 1, 1, 2, 2, 5, 125, 126, 1536};
  const unsigned first_byte = opcodes.at(chance.below(opcodes.size())) | (chance.below(3) == 0 ? 0 : final_bit);
  const std::string payload(sizes.at(chance.below(sizes.size())), static_cast<char>(chance.below(256)));
  input.insert(chance.below(4) == 0 ? 0 : input.size(), frame_from(chance.below(3), first_byte, payload));
}

}  // namespace

const Target frames_target{"frames", read_traffic, traffic_seeds, traffic_dictionary, mutate_traffic};

}  // namespace starshell::fuzz
