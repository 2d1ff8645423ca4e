#include "client/keyring.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "client/stop.hpp"

namespace starshell::cli {
namespace {

namespace fs = std::filesystem;

class KeyringTest : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder); }

  SavedSeat claim(const Link& link, std::string_view side) {
    return keyring.amend(link, [&](SavedSeat& seat) {
      if (seat.key.empty()) seat.key = random_bytes(32);
      seat.handle = keyring.handle_for(link, side);
    });
  }

  fs::path folder = fs::path(testing::TempDir()) / ("starshell-" + to_hex(random_bytes(8)));
  Keyring keyring{folder / "state"};
  Link raiders = *read_link("http://club.example:8080/g/mill#first");
  Link picket = *read_link("http://club.example:8080/g/mill#second");
};

TEST_F(KeyringTest, ASeatIsFoundAgainAtAnotherAddress) {
  const std::string key = claim(raiders, "raiders").key;
  EXPECT_EQ(keyring.seat(*read_link("http://10.0.0.7/g/mill#first")).value().key, key);
  EXPECT_FALSE(keyring.seat(picket));
}

TEST_F(KeyringTest, NobodyElseCanReadAnyOfIt) {
  claim(raiders, "raiders");
  keyring.save_order(raiders, "end", 1);
  int files = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    EXPECT_EQ(entry.status().permissions() & (fs::perms::group_all | fs::perms::others_all), fs::perms::none) << entry;
    files += entry.is_regular_file() ? 1 : 0;
  }
  EXPECT_GE(files, 2);
}

TEST_F(KeyringTest, ClaimsThatRaceAgreeOnOneKey) {
  std::vector<std::string> keys(8);
  {
    std::vector<std::jthread> racers;
    racers.reserve(keys.size());
    for (auto& key : keys) racers.emplace_back([&] { key = claim(raiders, "raiders").key; });
  }
  EXPECT_THAT(keys, testing::Each(keyring.seat(raiders).value().key));
}

TEST_F(KeyringTest, AHandleOrItsBeginningStandsForTheLink) {
  const std::string handle = claim(raiders, "raiders").handle;
  claim(picket, "picket");
  EXPECT_EQ(keyring.link_for(handle).text(), raiders.text());
  EXPECT_EQ(keyring.link_for("Pick").text(), picket.text());
  claim(*read_link("http://club.example/g/bridge#third"), "raiders");
  EXPECT_THAT([&] { keyring.link_for("raiders"); }, testing::ThrowsMessage<Stop>(testing::HasSubstr(handle)));
  EXPECT_THROW(keyring.link_for("umpire"), Stop);
}

TEST_F(KeyringTest, AnOrderIsAbandonedOnlyOnceItsOwnerLetsGo) {
  Trail trail;
  trail.add("deploy auto");
  std::optional<SavedOrder> owned = keyring.save_order(raiders, "say déjà vu", 7, trail);
  const std::string id = owned->id;
  EXPECT_TRUE(keyring.abandoned_orders(raiders).empty());

  owned.reset();
  EXPECT_TRUE(keyring.abandoned_orders(picket).empty());
  auto found = keyring.abandoned_orders(raiders);
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(std::tie(found[0].id, found[0].text, found[0].go, found[0].before),
            std::tuple(id, "say déjà vu", 7U, trail));
  EXPECT_TRUE(keyring.abandoned_orders(raiders).empty()) << "only one process may settle it";

  found[0].discard();
  found.clear();
  EXPECT_TRUE(keyring.abandoned_orders(raiders).empty());
}

TEST_F(KeyringTest, ADamagedSeatIsNeverOverwrittenAndHidesNoOther) {
  claim(raiders, "raiders");
  const fs::path file = fs::directory_iterator(folder / "state/seats")->path() / "seat";
  std::ofstream(file) << "key 12";
  claim(picket, "picket");
  EXPECT_THROW(claim(raiders, "raiders"), Stop);
  EXPECT_EQ(fs::file_size(file), 6);
  EXPECT_EQ(keyring.seats().size(), 1);
}

}  // namespace
}  // namespace starshell::cli
