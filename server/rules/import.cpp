#include "rules/import.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "common/text.hpp"
#include "maps/plan.hpp"
#include "night/rules.hpp"
#include "scenario/backdrop.hpp"

namespace starshell {
namespace {

// "3", "2,5 cm", "25mm" or "1 in".
OrRefusal<std::optional<Length>> read_scale(std::string_view typed) {
  std::string text = fold(printable(typed));
  if (text.empty()) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  const std::string_view unit = trim(rest);
  const bool inches = unit == "in" || unit == "inch" || unit == "inches" || unit == "\"";
  const double millimetres = number * (inches ? 25.4 : unit == "mm" ? 1 : unit.empty() || unit == "cm" ? 10 : 0);
  if (error == std::errc{} && millimetres >= 5 && millimetres <= 500)
    return Length{static_cast<int>(std::lround(millimetres))};
  return refuse("The scale is the length of one square, from 0.5 to 50 cm, such as \"2.5\" or \"1 in\"; not {}.",
                quote(typed));
}

// "the_old-mill.dd2vtt" is "The old mill". Nothing is left that would need escaping.
std::string title_from(const std::string& file_name) {
  constexpr std::size_t longest = 100;
  std::string title;
  const std::string stem = printable(std::filesystem::path(file_name).stem().string());
  for (const auto word : split(stem, " _-\"\\")) {
    if (title.size() + word.size() < longest) title.append(title.empty() ? "" : " ").append(word);
  }
  return title.empty() ? "Imported map" : capitalised(title);
}

std::string picture_table(const MapToImport& map, Plan& plan) {
  if (plan.picture.empty()) return "";
  if (plan.picture.size() <= largest_backdrop) return "\n" + backdrop_table(plan.picture);
  const auto small =
      map.shrink ? map.shrink(plan.picture, largest_backdrop) : refuse("it is over {} MiB", largest_backdrop >> 20);
  plan.notes.push_back(
      small ? fmt::format("Shrank the picture from {} kB to {}.", plan.picture.size() / 1000, small->size() / 1000)
            : fmt::format("Left out the picture: {}.", small.error().reason));
  return small ? "\n" + backdrop_table(*small) : "";
}

}  // namespace

OrRefusal<ImportedMap> scenario_from_map(const MapToImport& map) {
  const auto square = read_scale(map.scale);
  if (!square) return refuse(square);
  auto plan = read_universal_vtt(map.file, *square);
  if (!plan) return refuse(plan);
  const auto count = [&](TerrainKind kind) {
    return count_of(static_cast<int>(std::ranges::count(plan->terrain, kind, &Terrain::kind)), word_for(kind));
  };
  plan->notes.push_back(fmt::format("The table has {}, {}, {} and {}.", count(TerrainKind::wall),
                                    count(TerrainKind::door), count(TerrainKind::window),
                                    count_of(static_cast<int>(plan->lights.size()), "light")));
  const auto body = night::scenario_for(*plan);
  if (!body) return refuse(body);
  const std::string picture = picture_table(map, *plan);
  return ImportedMap{
      fmt::format("title = \"{}\"\nrules = \"night-skirmish\"\n{}{}", title_from(map.file_name), *body, picture),
      std::move(plan->notes)};
}

}  // namespace starshell
