// Universal VTT maps, after a first line that is the scale as typed. The scenario made of one must open.
#include "common/text.hpp"
#include "fuzzing/games.hpp"
#include "fuzzing/mutation.hpp"
#include "rules/library.hpp"

namespace starshell::fuzz {
namespace {

bool read_map(std::string_view input) {
  const std::string scale(take_until(input, "\n"));
  // The file's name becomes the title, so it is fuzzed too.
  const auto imported = library().import_map({input, scale + ".dd2vtt", scale, nullptr});
  if (!granted(imported)) return false;
  for (const auto& note : imported->notes) check_reason({note});
  ensure(is_utf8(imported->scenario), "an imported scenario is not UTF-8");
  const auto scenario = library().load({imported->scenario}, "imported.toml").value();
  check_view(*scenario->begin({.umpire = true}, Seed{}).next, Viewer::umpire);
  return true;
}

Texts map_seeds() {
  Texts seeds;
  for (const auto& map : project_files("fuzz/seeds/map")) {
    for (const std::string scale : {"\n", "2,5 cm\n", "1 in\n"}) seeds.push_back(scale + map);
  }
  return seeds;
}

Texts map_dictionary() {
  Texts words = words_in(map_seeds());
  words.insert(words.end(), {"null", "[]", "{}", "/*", "*/", "//", "\\u0000", "\\ud800", "\ufeff", "e-300", "mm",
                             "/9j/", "UklGR", "data:image/png;base64,", R"({"x":1,"y":1},)"});
  return words;
}

}  // namespace

const Target map_target{"map", read_map, map_seeds, map_dictionary, mutate_text};

}  // namespace starshell::fuzz
