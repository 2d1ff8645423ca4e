#include "net/peer.hpp"

#include <gtest/gtest.h>

namespace starshell {
namespace {

Peer at(std::string_view text) { return Peer::read(text).value(); }

TEST(Peer, AnIpv6HouseholdIsItsFirst64BitsAndAnIpv4OneIsItself) {
  EXPECT_EQ(at("2001:db8:0:1:aaaa::1").household(), at("2001:DB8:0:1:ffff:ffff:ffff:ffff").household());
  EXPECT_NE(at("2001:db8:0:1::1").household(), at("2001:db8:0:0::1").household());
  EXPECT_NE(at("192.0.2.1").household(), at("192.0.2.2").household());
  EXPECT_EQ(at("::ffff:192.0.2.1").household().text(), "192.0.2.1");
}

TEST(Peer, ASubnetHoldsWhatSharesItsFirstBits) {
  const Subnet docker = Subnet::read(" 172.17.0.1/12 ").value();
  for (const auto* inside : {"172.16.0.0", "172.31.255.255"}) EXPECT_TRUE(docker.holds(at(inside))) << inside;
  for (const auto* outside : {"172.15.255.255", "172.32.0.0", "::ac10:1"}) EXPECT_FALSE(docker.holds(at(outside)));
  EXPECT_TRUE(Subnet::read("[::1]")->holds(at("::1")));
  EXPECT_FALSE(Subnet::read("10.0.0.1")->holds(at("10.0.0.0")));
  EXPECT_TRUE(Subnet::read("fc00::/7")->holds(at("fd12::1")));
  for (const auto* bad : {"", "proxy", "10.0.0", "10.0.0.0/33", "::/129", "10.0.0.0/", "10.0.0.1:80"})
    EXPECT_FALSE(Subnet::read(bad)) << bad;
}

TEST(Peer, OnlyWhatATrustedProxyWroteIsBelieved) {
  const std::vector proxies{Subnet::read("10.0.0.0/8").value()};
  const auto from = [&](std::string_view peer, std::string_view header) {
    return forwarded_from(at(peer), header, proxies).text();
  };
  EXPECT_EQ(from("192.0.2.9", "192.0.2.1"), "192.0.2.9");
  EXPECT_EQ(from("10.0.0.1", "192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(from("10.0.0.1", "198.51.100.7, 192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(from("10.0.0.1", "198.51.100.7, 192.0.2.1:5000,10.0.0.2,"), "192.0.2.1");
  EXPECT_EQ(from("10.0.0.1", "[2001:db8::1]:5000"), "2001:db8::1");
  EXPECT_EQ(from("10.0.0.1", "198.51.100.7, unknown"), "10.0.0.1");
  EXPECT_EQ(from("10.0.0.1", ""), "10.0.0.1");
}

}  // namespace
}  // namespace starshell
