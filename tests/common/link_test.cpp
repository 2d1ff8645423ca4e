#include "common/link.hpp"

#include <gmock/gmock.h>

namespace starshell {
namespace {

TEST(Link, APastedLinkReadsLikeACleanOne) {
  for (const auto* pasted : {"http://club.example:8080/g/abc#Key_1", " <HTTP://Club.Example:8080/g/abc/#Key_1>\r\n",
                             "\"http://club.example:8080/g/abc?from=chat#Key_1.\""}) {
    EXPECT_EQ(read_link(pasted).value().text(), "http://club.example:8080/g/abc#Key_1") << pasted;
  }
}

TEST(Link, AHostLinkNamesNoGame) {
  const auto link = read_link("https://[::1]/#key").value();
  EXPECT_EQ(link.host, "::1");
  EXPECT_EQ(link.port, "443");
  EXPECT_EQ(link.game, "");
  EXPECT_EQ(link.text(), "https://[::1]/#key");
}

TEST(Link, ALinkWithoutItsSecretSaysSo) {
  EXPECT_THAT(read_link("http://club.example/g/abc").error().reason, testing::HasSubstr("secret"));
}

TEST(Link, OtherTextIsRefused) {
  for (const auto* text : {"", "abc", "ftp://a/g/b#c", "http://a/g/..#c", "http://a/x/b#c", "http://a:99999/g/b#c"}) {
    EXPECT_FALSE(read_link(text)) << text;
  }
}

}  // namespace
}  // namespace starshell
