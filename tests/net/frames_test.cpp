// The frames here are written out from RFC 6455, sections 1.3 and 5.
#include "net/frames.hpp"

#include <gtest/gtest.h>

namespace starshell {
namespace {

using namespace std::string_literals;
using Frame = FrameReader::Frame;

constexpr char more = 0x00, words = 0x01, binary = 0x02, close = 0x08, ping = 0x09, pong = 0x0a;
constexpr char last = '\x80';

std::string masked(int first_byte, const std::string& payload) {
  const auto key = "\x37\xfa\x21\x3d"s;
  std::string frame(1, static_cast<char>(first_byte));
  if (payload.size() < 126) {
    frame += static_cast<char>(0x80 | payload.size());
  } else {
    frame += {'\xfe', static_cast<char>(payload.size() / 256), static_cast<char>(payload.size() % 256)};
  }
  frame += key;
  for (std::size_t i = 0; i < payload.size(); ++i) frame += static_cast<char>(payload[i] ^ key[i % 4]);
  return frame;
}

struct Caller {
  FrameReader* reader;
  FrameReader::Place place;
  std::string message;
  std::string reply;

  Frame sends(const std::string& frame) { return reader->read(frame, *measure_frame(frame), place, message, reply); }
};

TEST(Frames, TheHandshakeIsAnsweredWithTheKeyOfTheStandardsExample) {
  std::string reply;
  EXPECT_TRUE(
      FrameReader().shake_hands("GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
                                reply));
  EXPECT_TRUE(reply.starts_with("HTTP/1.1 101"));
  EXPECT_NE(reply.find("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="), std::string::npos);
}

TEST(Frames, AHeadIsUnfinishedUntilItsBlankLineAndKeepsEveryForwardedAddress) {
  const auto request = "GET /a HTTP/1.1\r\nx-forwarded-for: 1.1.1.1\r\nX-Forwarded-For: 2.2.2.2\r\n\r\n"s;
  for (std::size_t size = 1; size < request.size(); ++size)
    EXPECT_EQ(read_head(request.substr(0, size)).kind, Head::Kind::unfinished) << size;
  const Head head = read_head(request + "more");
  EXPECT_EQ(head.kind, Head::Kind::get);
  EXPECT_EQ(head.size, request.size());
  EXPECT_EQ(head.forwarded_for, "1.1.1.1,2.2.2.2,");
  EXPECT_EQ(read_head("GET /" + std::string(longest_head, 'a')).kind, Head::Kind::malformed);
}

TEST(Frames, TheLimitOnAHeadCountsItsRequestLineAndHeadersTogether) {
  const auto of_size = [](std::size_t size) {
    const auto start = "GET /" + std::string(4000, 'a') + " HTTP/1.1\r\nPadding: ";
    return start + std::string(size - start.size() - 4, 'b') + "\r\n\r\n";
  };
  EXPECT_EQ(read_head(of_size(8192)).kind, Head::Kind::get);
  EXPECT_EQ(read_head(of_size(8193)).kind, Head::Kind::malformed);
}

TEST(Frames, EachLengthIsWrittenInItsShortestForm) {
  for (const auto& [size, header] : {std::pair{0U, "\x82\x00"s},
                                     {125U, "\x82\x7d"s},
                                     {126U, "\x82\x7e\x00\x7e"s},
                                     {65535U, "\x82\x7e\xff\xff"s},
                                     {65536U, "\x82\x7f\0\0\0\0\0\x01\0\0"s}}) {
    std::string out;
    append_message(out, std::string(size, 'x'));
    EXPECT_TRUE(out == header + std::string(size, 'x')) << size;
    EXPECT_EQ(measure_frame(header)->payload, size);
    EXPECT_FALSE(measure_frame(header.substr(0, header.size() - 1)));
  }
}

TEST(Frames, MessagesInPiecesFromTwoCallersDoNotMix) {
  FrameReader reader;
  Caller ann{&reader};
  Caller bob{&reader};
  const std::string long_piece(5000, 'b');
  EXPECT_EQ(ann.sends(masked(binary, "")), Frame::binary);
  EXPECT_EQ(bob.sends(masked(binary, long_piece)), Frame::binary);
  EXPECT_EQ(ann.sends(masked(more, "at ")), Frame::binary);
  EXPECT_EQ(ann.sends(masked(last | ping, "Hello")), Frame::control);
  EXPECT_EQ(bob.sends(masked(last | pong, "")), Frame::control);
  EXPECT_EQ(ann.sends(masked(more, "")), Frame::binary);
  EXPECT_EQ(bob.sends(masked(last | more, "")), Frame::binary);
  EXPECT_EQ(ann.sends(masked(last | more, "dawn")), Frame::binary);
  EXPECT_EQ(ann.message, "at dawn");
  EXPECT_EQ(ann.reply, "\x8a\x05Hello");
  EXPECT_EQ(bob.message, long_piece);
  EXPECT_EQ(bob.reply, "");
  EXPECT_FALSE(ann.place || bob.place);
}

TEST(Frames, WhatOneCallerBreaksDoesNotReachTheNext) {
  FrameReader reader;
  const auto protocol_error = "\x88\x02\x03\xea"s;
  const std::vector<std::tuple<std::string, Frame, std::string>> cases{
      {"\x82\x02hi", Frame::broken, protocol_error},  // no mask
      {masked(last | more, "no beginning"), Frame::broken, protocol_error},
      {masked(last | 0x40 | binary, "compressed"), Frame::broken, protocol_error},
      {masked(last | 0x03, "reserved"), Frame::broken, protocol_error},
      {masked(ping, "in pieces"), Frame::broken, protocol_error},
      {masked(last | ping, std::string(126, 'x')).substr(0, 8), Frame::broken, protocol_error},
      {masked(words, "half a letter \xc3"), Frame::text, ""},
      {masked(last | words, ""), Frame::text, ""},
      {masked(last | close, "\x03\xe8"), Frame::goodbye, "\x88\x02\x03\xe8"},
      {masked(binary, "never finished"), Frame::binary, ""},
      {masked(last | binary, ""), Frame::binary, ""}};
  for (const auto& [frame, outcome, reply] : cases) {
    Caller first{&reader};
    EXPECT_EQ(first.sends(frame), outcome) << testing::PrintToString(frame);
    EXPECT_EQ(first.reply, reply) << testing::PrintToString(frame);
    Caller next{&reader};
    EXPECT_EQ(next.sends(masked(last | binary, "mine")), Frame::binary);
    EXPECT_EQ(next.message + next.reply, "mine");
  }
}

TEST(Frames, AMessageCannotBeginInsideAnother) {
  FrameReader reader;
  Caller caller{&reader};
  caller.sends(masked(binary, "one"));
  EXPECT_EQ(caller.sends(masked(last | binary, "two")), Frame::broken);
}

}  // namespace
}  // namespace starshell
