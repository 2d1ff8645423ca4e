#include "engine/codec.hpp"

#include <gtest/gtest.h>

namespace starshell {
namespace {

struct Older {
  int number = 0;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Older, (), (number, text))

struct Newer {
  int number = 0;
  std::string text;
  std::optional<Point> at = Point{7, 7};
  std::vector<bool> flags;
  std::variant<int, Length> either;

  bool operator==(const Newer&) const = default;
};
BOOST_DESCRIBE_STRUCT(Newer, (), (number, text, at, flags, either))

template <class T>
std::string encoded(const T& value) {
  Encoder out;
  codec::write(out, value);
  return std::move(out).finish();
}

template <class T>
T decoded(std::string_view bytes) {
  Decoder in(bytes);
  T value{};
  codec::read(in, value);
  return value;
}

TEST(Codec, WritesCbor) {
  // RFC 8949: an array of two, the negative number -1 - 499, and a string of two bytes.
  EXPECT_EQ(encoded(Older{-500, "hi"}), "\x82\x39\x01\xF3\x42hi");
}

TEST(Codec, NumbersOfOneByteEndAt23AndAtMinus24) {
  // RFC 8949, appendix A.
  EXPECT_EQ(encoded(std::vector{0, 23, 24, -1, -24, -25}), std::string("\x86\x00\x17\x18\x18\x20\x37\x38\x18", 9));
}

TEST(Codec, WhatIsWrittenIsReadBack) {
  const Newer value{-70'000, std::string(5000, 'x'), std::nullopt, {true, false, true}, Length{25}};
  EXPECT_EQ(decoded<Newer>(encoded(value)), value);
}

TEST(Codec, FieldsThatAnOlderGameLacksKeepTheirDefaults) {
  EXPECT_EQ(decoded<Newer>(encoded(Older{3, "old"})), (Newer{3, "old"}));
}

TEST(Codec, ANewerGameIsRefusedRatherThanReadInPart) {
  EXPECT_THROW(decoded<Older>(encoded(Newer{})), BrokenInvariant);
}

TEST(Codec, AGameThatIsCutShortAnywhereIsRefused) {
  const std::string whole = encoded(Newer{300, "text", Point{1, 2}, {true}, 5});
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THROW(decoded<Newer>(whole.substr(0, size)), BrokenInvariant) << size;
  }
}

TEST(Codec, ANumberTooLargeForItsFieldIsRefused) { EXPECT_THROW(decoded<std::uint8_t>(encoded(256)), BrokenInvariant); }

}  // namespace
}  // namespace starshell
