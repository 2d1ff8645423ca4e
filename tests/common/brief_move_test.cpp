#include "common/brief_move.hpp"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "common/protocol.hpp"

namespace starshell {
namespace {

// A move, with more in its report, its shift or its update.
wire::Response move_with(const std::string& report, const std::string& shift, const std::string& update) {
  wire::Response response;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      R"(tag: 7 accepted { after: 299 sequence: 300 } update { sequence: 300 reports { kind: MOVE text: "It moves."
         track { piece: 4 points { x: 0 y: -5 } points { x: 300 y: 400 } } )" +
          report + " } shifts { piece: 4 " + shift + " } " + update + " }",
      &response));
  return response;
}

constexpr const char* at_the_end = "at { x: 300 y: 400 }";

TEST(BriefMove, APlainMoveGetsShorterAndComesBackExactly) {
  const auto whole = move_with("", at_the_end, "");
  auto brief = whole;
  ASSERT_TRUE(abridge(brief));
  EXPECT_FALSE(brief.has_update());
  EXPECT_EQ(std::vector(brief.move().path().begin(), brief.move().path().end()), (std::vector{0, -5, 300, 400}));
  EXPECT_LT(brief.ByteSizeLong() + 15, whole.ByteSizeLong());
  unabridge(brief);
  EXPECT_EQ(brief.SerializeAsString(), whole.SerializeAsString());
}

TEST(BriefMove, AnUpdateWithAnythingMoreIsLeftWhole) {
  for (const auto& whole :
       {move_with("rolls {}", at_the_end, ""), move_with("pieces: 2", at_the_end, ""),
        move_with("", "at { x: 300 y: 401 }", ""), move_with("", "", ""),
        move_with("", std::string(at_the_end) + " ready: true", ""), move_with("", at_the_end, "pieces_gone: 9"),
        move_with("", at_the_end, "clock {}"), move_with("", at_the_end, "undone_from: 0"),
        move_with("", at_the_end, "shifts { piece: 5 }"), wire::Response()}) {
    auto brief = whole;
    EXPECT_FALSE(abridge(brief)) << whole.ShortDebugString();
    EXPECT_EQ(brief.SerializeAsString(), whole.SerializeAsString());
  }
}

}  // namespace
}  // namespace starshell
