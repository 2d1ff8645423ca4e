#include "client/trust.hpp"

#include <gmock/gmock.h>

namespace starshell::cli {
namespace {

std::string said_of(const Link& link, const std::string& own, const std::string& peer) {
  testing::internal::CaptureStderr();
  warn_if_in_the_clear(link, own, peer);
  return testing::internal::GetCapturedStderr();
}

TEST(Trust, AKeyThatGoesToAnotherMachineInTheClearIsWarnedOfOnce) {
  unsetenv("STARSHELL_NETWORK_WARNINGS");
  const Link link{.host = "club.test", .port = "7827", .secret = "swordfish"};
  EXPECT_EQ(said_of(link, "127.0.0.1", "127.0.0.2"), "");
  EXPECT_EQ(said_of(link, "192.0.2.1", "192.0.2.1"), "");
  EXPECT_EQ(said_of({.tls = true, .host = "club.test", .port = "7827"}, "192.0.2.1", "192.0.2.2"), "");
  setenv("STARSHELL_NETWORK_WARNINGS", "Off", 1);
  EXPECT_EQ(said_of(link, "192.0.2.1", "192.0.2.2"), "");
  unsetenv("STARSHELL_NETWORK_WARNINGS");

  const auto warning = said_of(link, "192.0.2.1", "192.0.2.2");
  EXPECT_THAT(warning, testing::HasSubstr("club.test:7827 unencrypted"));
  EXPECT_THAT(warning, testing::Not(testing::HasSubstr("swordfish")));
  EXPECT_EQ(said_of(link, "192.0.2.1", "192.0.2.2"), "");
}

}  // namespace
}  // namespace starshell::cli
