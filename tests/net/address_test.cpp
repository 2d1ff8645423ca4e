#include "net/address.hpp"

#include <gtest/gtest.h>

namespace starshell {
namespace {

std::string read(std::string_view text) {
  const auto address = read_address(text);
  return address ? fmt::format("{} {}", address->host, address->port) : "refused";
}

TEST(Address, IsAHostAPortOrBoth) {
  EXPECT_EQ(read(" 0.0.0.0:80 "), "0.0.0.0 80");
  EXPECT_EQ(read("[::1]:0"), "::1 0");
  EXPECT_EQ(read("[::]"), ":: 7827");
  EXPECT_EQ(read("localhost"), "localhost 7827");
  EXPECT_EQ(read("65535"), "127.0.0.1 65535");
}

TEST(Address, ThatIsMalformedOrAmbiguousIsRefused) {
  for (const char* text : {"", ":80", "::1", "::1:80", "[::1", "[::1]80", "[]:80", "host:", "host:-1", "host:65536",
                           "host:http", "http://host:80", "host:99999999999999999999"}) {
    EXPECT_EQ(read(text), "refused") << text;
  }
}

}  // namespace
}  // namespace starshell
