#include "net/frames.hpp"

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace starshell {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using namespace std::string_view_literals;
using Error = boost::system::error_code;
using HeadParser = http::request_parser<http::empty_body>;

// Beast reads on until it has a frame with data in it, so one that has none is followed by one of these, whose data is
// thrown away: an empty message, or a further byte of the message in hand.
constexpr auto empty_message = "\x82\x80\0\0\0\0"sv;
constexpr auto further_byte = "\0\x81\0\0\0\0\0"sv;

constexpr auto any_upgrade =
    "GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"sv;

std::size_t parse_head(HeadParser& parser, std::string_view bytes, Error& error) {
  parser.header_limit(longest_head);
  return parser.put(asio::buffer(bytes.data(), bytes.size()), error);
}

}  // namespace

// What Beast takes for a socket.
struct MemorySocket {
  using executor_type = asio::io_context::executor_type;

  executor_type executor;
  std::string_view in;
  std::string_view then;
  std::string* out = nullptr;

  executor_type get_executor() const { return executor; }

  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, Error& error) {
    if (in.empty()) in = std::exchange(then, {});
    error = in.empty() ? Error(asio::error::eof) : Error();
    const auto size = asio::buffer_copy(buffers, asio::buffer(in.data(), in.size()));
    in.remove_prefix(size);
    return size;
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, Error& error) {
    error = {};
    return write_some(buffers);
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    const auto before = out->size();
    out->resize(before + asio::buffer_size(buffers));
    return asio::buffer_copy(asio::buffer(*out) + before, buffers);
  }

  template <class Buffers>
  std::size_t read_some(const Buffers& buffers) {
    Error error;
    const auto size = read_some(buffers, error);
    if (error) throw boost::system::system_error(error);
    return size;
  }

  friend void teardown(boost::beast::role_type /*role*/, MemorySocket& /*socket*/, Error& error) { error = {}; }
};

// It is never run. Beast's stream must be given one, for timers that are not used here.
struct FrameReader::Context {
  asio::io_context io{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
};

struct FrameReader::Stream {
  explicit Stream(Context& context) : beast(MemorySocket{context.io.get_executor()}) {
    beast.read_message_max(0);  // counted by the caller, who can say what the limit is
  }

  bool shake_hands(std::string_view head, std::string& reply) {
    HeadParser parser;
    Error error;
    parse_head(parser, head, error);
    beast.next_layer().out = &reply;
    if (!error) beast.accept(parser.get(), error);
    return !error;
  }

  websocket::stream<MemorySocket, false> beast;
};

Head read_head(std::string_view bytes) {
  HeadParser parser;
  Error error;
  Head head{.size = parse_head(parser, bytes, error)};
  if (error == http::error::need_more && bytes.size() <= longest_head) return head;
  const auto& request = parser.get();
  // Beast holds the request line and the headers to its limit one at a time.
  if (error || head.size > longest_head) return {.kind = Head::Kind::malformed};

  head.kind = websocket::is_upgrade(request)         ? Head::Kind::upgrade
              : request.method() == http::verb::get  ? Head::Kind::get
              : request.method() == http::verb::head ? Head::Kind::head
                                                     : Head::Kind::other;
  head.target = request.target();
  head.accept_encoding = request[http::field::accept_encoding];
  head.if_none_match = request[http::field::if_none_match];
  for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field)
    head.forwarded_for.append(field->value()).append(",");
  return head;
}

std::optional<FrameSize> measure_frame(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
  const unsigned length = byte(1) & 0x7fU;
  const std::size_t length_bytes = length == 127 ? 8 : length == 126 ? 2 : 0;
  const std::size_t mask_bytes = (byte(1) & 0x80U) != 0 ? 4 : 0;
  FrameSize size{.header = 2 + length_bytes + mask_bytes,
                 .payload = length_bytes == 0 ? length : 0,
                 .control = (byte(0) & 0x08U) != 0,
                 .last = (byte(0) & 0x80U) != 0};
  if (bytes.size() < size.header) return std::nullopt;
  for (std::size_t i = 0; i < length_bytes; ++i) size.payload = size.payload << 8U | byte(2 + i);
  return size;
}

void append_message(std::string& out, std::string_view message) {
  const std::uint64_t size = message.size();
  const std::size_t length_bytes = size > 0xffff ? 8 : size > 125 ? 2 : 0;
  std::array<char, 10> header{'\x82', static_cast<char>(length_bytes == 8 ? 127 : length_bytes == 2 ? 126 : size)};
  for (std::size_t i = 0; i < length_bytes; ++i) header[1 + length_bytes - i] = static_cast<char>(size >> (8 * i));
  out.append(header.data(), 2 + length_bytes).append(message);
}

void append_ping(std::string& out) { out += "\x89\0"sv; }

void append_close(std::string& out, CloseCode code) {
  const auto number = static_cast<unsigned>(code);
  out += {'\x88', 2, static_cast<char>(number >> 8U), static_cast<char>(number)};
}

void FrameReader::Scrap::operator()(Stream* stream) const { std::default_delete<Stream>()(stream); }

FrameReader::FrameReader() : context_(std::make_unique<Context>()), spare_(take_stream()) {}

FrameReader::~FrameReader() = default;

bool FrameReader::shake_hands(std::string_view head, std::string& reply) {
  return Stream(*context_).shake_hands(head, reply);
}

FrameReader::Place FrameReader::take_stream() {
  if (spare_) return std::move(spare_);
  Place stream(std::make_unique<Stream>(*context_).release());
  std::string unwanted;
  stream->shake_hands(any_upgrade, unwanted);
  return stream;
}

FrameReader::Frame FrameReader::read(std::string_view frame, const FrameSize& size, Place& place, std::string& message,
                                     std::string& reply) {
  // A control frame is no part of the message that it interrupts, so it does not need that message's stream.
  Place stream = place && !size.control ? std::move(place) : take_stream();
  auto& socket = stream->beast.next_layer();
  socket.in = frame;
  socket.out = &reply;
  Error error;
  if (size.control || size.payload == 0) {
    if (size.control || !size.last) socket.then = size.control ? empty_message : further_byte;
    char unwanted = 0;
    stream->beast.read_some(asio::mutable_buffer(&unwanted, 1), error);
  } else {
    auto filled = message.size();
    message.resize(filled + size.payload);
    while (!error && filled < message.size()) filled += stream->beast.read_some(asio::buffer(message) + filled, error);
  }

  // Only a stream that has read all that it was given, and found nothing wrong, is used again.
  if (error == websocket::error::closed) return Frame::goodbye;
  if (error || !socket.in.empty() || !socket.then.empty()) return Frame::broken;
  if (!stream->beast.got_binary()) return Frame::text;
  (size.control || size.last ? spare_ : place) = std::move(stream);
  return size.control ? Frame::control : Frame::binary;
}

}  // namespace starshell
