// One TCP connection: a page, or a WebSocket joined to the host.
#pragma once

#include <optional>
#include <string>

#include "net/lounge.hpp"

namespace starshell {

class Client final : public Connection, public Waiter {
 public:
  Client(Lounge& lounge, Descriptor socket, const Berth& berth);

  // With a limit in the way, it is only told so.
  void begin(std::optional<Limit> in_the_way);

  void send(std::string response) override;
  void close() override { hang_up(CloseCode::policy); }
  std::string address() const override { return berth_.peer.text(); }

  void ready(bool to_read, bool to_write) override;

  // False if it has ended, and is to be destroyed.
  bool settle();
  void second_passes();
  // Whether it has yet to take its leave.
  bool say_goodbye();

  Berth& berth() { return berth_; }
  // What the system would not take when it was last settled.
  std::size_t unread() const { return unread_; }
  void drop_for_not_reading(std::size_t limit, std::string_view whose);

 private:
  enum class Stage : std::uint8_t {
    greeting,  // reading the HTTP request
    open,      // a WebSocket
    parting,   // sending its last bytes, and then waiting for the other end to close
    gone,
  };

  void take(std::string_view bytes);
  // Each gives the number of bytes that it has done with.
  std::size_t greet(std::string_view bytes);
  std::size_t read_frames(std::string_view bytes);
  bool has_room_for(std::uint64_t payload);
  void read_frame(std::string_view frame, const FrameSize& size);
  void answer_with(const std::string& page);
  void dismiss(Limit limit, const std::string& reason);
  void too_late(std::string_view what, std::chrono::seconds allowed);
  void hang_up(CloseCode code);
  void part();
  void cut_off();
  void unsettle();
  void count_unread();

  Lounge* lounge_;
  std::uint64_t number_;
  SocketLine line_;
  std::string unfinished_;  // the start of a request or a frame
  std::string fragments_;   // of a message
  FrameReader::Place place_;
  std::size_t unread_ = 0;
  std::optional<Limit> in_the_way_;

  // In seconds.
  int age_ = 0;
  int quiet_ = 0;
  int time_left_ = 0;  // to finish an upload, or to part

  Berth berth_;
  Stage stage_ = Stage::greeting;
  bool connected_ = false;  // to the host
  bool has_spoken_ = false;
  bool known_ = false;  // it has had a seat, or shown the host key
  bool unsettled_ = false;
  bool blocked_ = false;  // the system will take no more for now
};

}  // namespace starshell
