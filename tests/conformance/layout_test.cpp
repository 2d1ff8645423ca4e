// The arrows of the design: which folder may include which, and what the programs link.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "common/text.hpp"

namespace starshell::conformance {
namespace {

namespace fs = std::filesystem;

using Names = std::set<std::string>;

// A folder's own headers, the wire and common/ are open to it besides. "*" is everything.
Names allowed_to(const std::string& folder) {
  static const std::map<std::string, Names> arrows{
      {"common", {}},
      {"common/letter", {}},
      {"common/picture", {}},
      {"client-cli", {"client", "letter", "picture"}},
      {"server/geometry", {}},
      {"server/engine", {}},
      {"server/scenario", {}},
      {"server/store", {}},
      {"server/maps", {"geometry", "scenario"}},
      {"server/offline", {"engine", "maps", "picture", "scenario"}},
      {"server/record", {"engine"}},
      {"server/host", {"engine", "record", "store"}},
      {"server/net", {"host"}},
      {"server/mail", {"host", "letter", "picture", "store"}},
      {"server/webhook", {"host"}},
      {"server/app", {"*"}},
      {"server/rules", {"engine", "maps", "scenario", "a rule set"}},
  };
  if (folder.starts_with("server/rules/")) return {"engine", "geometry", "maps", "scenario"};
  const auto found = arrows.find(folder);
  if (found == arrows.end()) throw std::runtime_error("The design has no folder " + folder);
  return found->second;
}

struct Source {
  std::string folder;
  std::string name;
  std::vector<std::string> lines;
};

std::vector<Source> sources() {
  const fs::path root = STARSHELL_SOURCE_DIR;
  std::vector<Source> all;
  for (const char* top : {"common", "client-cli", "server"}) {
    for (const auto& entry : fs::recursive_directory_iterator(root / top)) {
      const auto& path = entry.path();
      if (path.extension() != ".cpp" && path.extension() != ".hpp") continue;
      all.push_back({path.parent_path().lexically_relative(root), path.filename()});
      std::ifstream file(path);
      for (std::string line; std::getline(file, line);) all.back().lines.push_back(line);
    }
  }
  return all;
}

// The name of the library that a folder makes, under which its headers are included.
std::string library_in(const fs::path& folder) {
  constexpr std::string_view call = "starshell_library(";
  std::ifstream file(STARSHELL_SOURCE_DIR / folder / "CMakeLists.txt");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(call)) return std::string(split(std::string_view(line).substr(call.size())).at(0));
  }
  return "";
}

// Each rule set's name, and its library's.
std::map<std::string, std::string> rule_sets() {
  std::map<std::string, std::string> found;
  for (const auto& entry : fs::directory_iterator(STARSHELL_SOURCE_DIR "/server/rules")) {
    if (entry.is_directory()) found[entry.path().filename()] = library_in(entry.path());
  }
  return found;
}

// The includes of a file that go against the design.
std::vector<std::string> trespasses_of(const Source& source) {
  Names allowed = allowed_to(source.folder);
  allowed.insert({"common", "starshell", library_in(source.folder)});
  if (allowed.contains("a rule set")) {
    for (const auto& [name, library] : rule_sets()) allowed.insert(library);
  }
  const std::map<std::string, Names> kept_in{
      {"SQLiteCpp", {"server/store"}}, {"sqlite3.h", {"server/store"}}, {"boost/beast", {"server/net", "client-cli"}}};
  std::vector<std::string> found;
  for (const auto& line : source.lines) {
    if (line.starts_with("#include \"")) {
      const auto library = line.substr(10, line.find_first_of("/\"", 10) - 10);
      if (line.find("..") != std::string::npos || !(allowed.contains(library) || allowed.contains("*"))) {
        found.push_back(line);
      }
    } else if (line.starts_with("#include <")) {
      for (const auto& [header, folders] : kept_in) {
        if (line.starts_with("#include <" + header) && !folders.contains(source.folder)) found.push_back(line);
      }
    }
  }
  return found;
}

Names words_of(std::string_view text) {
  Names words;
  for (const auto word : split(text)) words.emplace(word);
  return words;
}

TEST(Layout, EachFolderIncludesOnlyWhatTheDesignAllows) {
  const auto all = sources();
  ASSERT_GT(all.size(), 100U);
  for (const auto& source : all) {
    EXPECT_EQ(trespasses_of(source), std::vector<std::string>{}) << source.folder << "/" << source.name;
  }
}

TEST(Layout, AnIncludeAgainstTheArrowsIsNoticed) {
  for (const auto& [folder, line] : std::map<std::string, std::string>{
           {"client-cli", "#include \"engine/match.hpp\""},
           {"common", "#include \"../server/engine/match.hpp\""},
           {"server/host", "#include \"night/state.hpp\""},
           {"server/net", "#include <sqlite3.h>"},
           {"server/offline", "#include \"rules/library.hpp\""},
           {"server/rules/night-skirmish", "#include \"host/log.hpp\""},
       }) {
    EXPECT_EQ(trespasses_of({folder, "file.cpp", {line}}), std::vector{line});
  }
}

TEST(Layout, TheClientLinksNothingOfTheServer) {
  const Names client = words_of(CLIENT_LINKS);
  const Names server = words_of(SERVER_LINKS);
  Names shared;
  std::ranges::set_intersection(client, server, std::inserter(shared, shared.end()));
  shared.erase("picture");
  EXPECT_EQ(shared, (Names{"common", "letter", "proto"}));
  for (const auto& [name, library] : rule_sets()) EXPECT_TRUE(server.contains(library)) << name;
}

TEST(Layout, OnlyTheRegistryAndItsOwnFolderNameARuleSet) {
  const auto all = sources();
  for (const auto& [name, library] : rule_sets()) {
    Names naming;
    for (const auto& source : all) {
      for (const auto& line : source.lines) {
        if (line.find(name) != std::string::npos) naming.insert(source.folder);
      }
    }
    naming.erase("server/rules/" + name);
    EXPECT_EQ(naming, Names{"server/rules"}) << name;
  }
}

}  // namespace
}  // namespace starshell::conformance
