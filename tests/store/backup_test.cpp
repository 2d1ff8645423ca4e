#include "store/backup.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "scratch_folder.hpp"
#include "store/database.hpp"

namespace starshell {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;

class Backups : public testing::Test {
 protected:
  void SetUp() override {
    Database::open(path, std::span(steps).first(1)).value()->writer().exec("INSERT INTO games VALUES ('mill')");
  }

  std::vector<std::string> files() const {
    std::vector<std::string> names;
    for (const auto& file : fs::directory_iterator(folder / "")) names.push_back(file.path().filename());
    std::ranges::sort(names);
    return names;
  }

  ScratchFolder folder;
  std::string path = folder / "games.db";
  std::vector<EmbeddedFile> steps{
      {"001", "CREATE TABLE games (name)"}, {"002", "UPDATE games SET name = 'new'"}, {"003", "nonsense"}};
};

TEST_F(Backups, AnUpgradeFirstKeepsAPrivateCopyOfTheDatabaseAsItWas) {
  const std::string backup = Database::open(path, std::span(steps).first(2)).value()->backup_before_upgrade();
  EXPECT_THAT(files(), ElementsAre("games.db", MatchesRegex("games.db.version-1-[0-9]{8}-[0-9]{6}")));
  EXPECT_EQ(fs::status(backup).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(SQLite::Database(backup).execAndGet("SELECT name FROM games").getString(), "mill");
  EXPECT_EQ(SQLite::Database(backup).execAndGet("PRAGMA user_version").getInt(), 1);

  EXPECT_EQ(Database::open(path, std::span(steps).first(2)).value()->backup_before_upgrade(), "");
  EXPECT_EQ(files().size(), 2);
}

TEST_F(Backups, AnUpgradeThatFailsChangesNothingAndLeavesNoCopy) {
  EXPECT_THAT(Database::open(path, steps).error().reason, HasSubstr("has not been changed"));
  EXPECT_THAT(files(), ElementsAre("games.db"));
  EXPECT_EQ(SQLite::Database(path).execAndGet("SELECT name FROM games").getString(), "mill");
}

TEST_F(Backups, AnUpgradeIsNotBegunWithoutASoundCopy) {
  SQLite::Database(path, SQLite::OPEN_READWRITE)
      .exec("CREATE TABLE a (x PRIMARY KEY); CREATE TABLE b (x REFERENCES a); INSERT INTO b VALUES (1)");
  EXPECT_THAT(Database::open(path, std::span(steps).first(2)).error().reason, HasSubstr("must be backed up"));
  EXPECT_THAT(files(), ElementsAre("games.db"));
  EXPECT_EQ(SQLite::Database(path).execAndGet("PRAGMA user_version").getInt(), 1);
}

TEST_F(Backups, ADraftDoesNotReplaceAFileThatAppearedWhileItWasBeingWritten) {
  {
    auto draft = std::move(DraftFile::beside(folder / "copy").value());
    std::ofstream(folder / "copy") << "theirs";
    EXPECT_THAT(draft.put_in_place(DraftFile::Existing::refuse).error().reason, HasSubstr("File exists"));
  }
  EXPECT_THAT(files(), ElementsAre("copy", "games.db"));
  EXPECT_EQ(fs::file_size(folder / "copy"), 6);
}

}  // namespace
}  // namespace starshell
