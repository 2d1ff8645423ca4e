// Reads a Universal VTT file: one JSON object, whose places are in grid squares.
#include <algorithm>
#include <boost/json/parser.hpp>
#include <cmath>

#include "common/saved_text.hpp"
#include "common/text.hpp"
#include "maps/plan.hpp"
#include "scenario/backdrop.hpp"
#include "scenario/open_table.hpp"

namespace starshell {
namespace {

namespace json = boost::json;

// docs/maps.md lists these.
constexpr std::ptrdiff_t most_json_items = 500'000;
constexpr std::size_t deepest_json = 16;
constexpr double farthest_square = 1e6;

// A figure's base needs the first. With the second a small map is still more than a move or two across.
constexpr int smallest_chosen_square = 25;
constexpr int largest_chosen_square = 60;
constexpr int usual_table = 1200;

struct Unreadable {
  Refusal refusal;
};

// A value of the file, and the way to it for a message.
class Item {
 public:
  Item(const json::value* value, std::string path)
      : value_(value != nullptr && value->is_null() ? nullptr : value), path_(std::move(path)) {}

  explicit operator bool() const { return value_ != nullptr; }

  Item operator[](std::string_view key) const {
    expect(value_ != nullptr && value_->is_object(), "an object in braces");
    const auto& object = value_->get_object();
    const auto* found = object.find(key);
    if (found == object.end())
      found = std::ranges::find(object, key, [](const json::key_value_pair& pair) { return fold_key(pair.key()); });
    return {found == object.end() ? nullptr : &found->value(),
            fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
  }

  // A list that is absent is empty.
  std::vector<Item> items() const {
    std::vector<Item> all;
    if (value_ == nullptr) return all;
    expect(value_->is_array(), "a list");
    for (const auto& item : value_->get_array()) all.emplace_back(&item, fmt::format("{}[{}]", path_, all.size()));
    return all;
  }

  double number() const {
    expect(value_ != nullptr && value_->is_number(), "a number, without quotes");
    const auto number = value_->to_number<double>();
    expect(std::abs(number) <= farthest_square, "at most a million");
    return number;
  }

  bool flag(bool if_absent) const {
    expect(value_ == nullptr || value_->is_bool(), "true or false, without quotes");
    return value_ == nullptr ? if_absent : value_->get_bool();
  }

  std::string_view text() const {
    expect(value_ == nullptr || value_->is_string(), "text in quotes");
    return value_ == nullptr ? std::string_view() : std::string_view(value_->get_string());
  }

  void expect(bool holds, std::string_view wanted) const {
    if (holds) return;
    if (value_ == nullptr) throw Unreadable{{fmt::format("The map has no {}.", quote(path_))}};
    throw Unreadable{{fmt::format("The map's {} must be {}.", quote(path_), wanted)}};
  }

 private:
  const json::value* value_;
  std::string path_;
};

// Millimetres from the table's corner, not yet rounded, and perhaps off the table.
struct Spot {
  double x = 0;
  double y = 0;

  Point rounded() const { return {static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))}; }
};

class PlanReader {
 public:
  PlanReader(const Item& map, std::optional<Length> square) {
    read_size(map["resolution"], square);
    for (const auto* key : {"line_of_sight", "objects_line_of_sight"}) {
      for (const auto& line : map[key].items()) add_line(TerrainKind::wall, line.items());
    }
    for (const auto& portal : map["portals"].items()) {
      const auto ends = portal["bounds"].items();
      portal["bounds"].expect(ends.size() >= 2, "a list of two points");
      add_line(portal["closed"].flag(true) ? TerrainKind::door : TerrainKind::window, ends);
    }
    note(outside_, "Left out {} beyond the table's edge.", "line");
    note(clipped_, "Cut {} at the table's edge.", "line");
    note(lengthless_, "Left out {} of under a millimetre.", "segment");
    close_gaps();
    read_lights(map["lights"].items());
    read_picture(map["image"].text());
  }

  Plan finish() && { return std::move(plan_); }

 private:
  void note(int count, fmt::format_string<std::string> sentence, std::string_view noun) {
    if (count > 0) plan_.notes.push_back(fmt::format(sentence, count_of(count, noun)));
  }

  void read_size(const Item& resolution, std::optional<Length> square) {
    if (const Item origin = resolution["map_origin"]) origin_ = {origin["x"].number(), origin["y"].number()};
    const Item size = resolution["map_size"];
    const double across = size["x"].number();
    const double down = size["y"].number();
    size.expect(across > 0 && down > 0, "more than 0 each way");
    const double longest = std::max(across, down);
    const double fitting = std::floor(usual_table / longest / 5) * 5;
    square_ = square ? square->mm : std::clamp<double>(fitting, smallest_chosen_square, largest_chosen_square);
    const auto squares = fmt::format("{:g} by {:g} squares of {:g} cm", across, down, square_ / 10);
    if (longest * square_ > largest_table.mm || std::min(across, down) * square_ < smallest_table.mm) {
      throw Unreadable{{fmt::format("The map is {}, and a table may be from {} to {} each way. Give another scale.",
                                    squares, to_text(smallest_table), to_text(largest_table))}};
    }
    plan_.far_corner = Spot{across * square_, down * square_}.rounded();
    plan_.notes.push_back(fmt::format("The map is {}{}: a table of {} by {}.", squares,
                                      square ? "" : " (no scale was given)", to_text(Length{plan_.far_corner.x}),
                                      to_text(Length{plan_.far_corner.y})));
  }

  Spot spot(const Item& point) const {
    return {(point["x"].number() - origin_.x) * square_, (point["y"].number() - origin_.y) * square_};
  }

  // The part that is on the table, by Liang and Barsky's method.
  std::optional<std::pair<Spot, Spot>> clip(Spot from, Spot to) const {
    const Spot step{to.x - from.x, to.y - from.y};
    double enters = 0;
    double leaves = 1;
    // Half a millimetre's grace keeps a wall that was drawn along the edge.
    const std::array<std::pair<double, double>, 4> edges{{{-step.x, from.x + 0.49},
                                                          {step.x, plan_.far_corner.x + 0.49 - from.x},
                                                          {-step.y, from.y + 0.49},
                                                          {step.y, plan_.far_corner.y + 0.49 - from.y}}};
    for (const auto& [outward, room] : edges) {
      if (outward == 0 && room < 0) return std::nullopt;
      if (outward < 0) enters = std::max(enters, room / outward);
      if (outward > 0) leaves = std::min(leaves, room / outward);
    }
    if (enters > leaves) return std::nullopt;
    const auto along = [&](double part) { return Spot{from.x + step.x * part, from.y + step.y * part}; };
    return std::pair(enters > 0 ? along(enters) : from, leaves < 1 ? along(leaves) : to);
  }

  // A line that leaves the table and comes back becomes two.
  void add_line(TerrainKind kind, const std::vector<Item>& points) {
    const std::size_t before = plan_.terrain.size();
    bool cut = false;
    for (std::size_t end = 1; end < points.size(); ++end) {
      const Spot start = spot(points[end - 1]);
      const Spot finish = spot(points[end]);
      const auto part = clip(start, finish);
      cut = cut || !part || std::hypot(part->first.x - start.x, part->first.y - start.y) > 0 ||
            std::hypot(part->second.x - finish.x, part->second.y - finish.y) > 0;
      if (!part) continue;
      const Point from = part->first.rounded();
      const Point to = part->second.rounded();
      if (from == to) {
        ++lengthless_;
      } else if (plan_.terrain.size() > before && plan_.terrain.back().points.back() == from) {
        plan_.terrain.back().points.push_back(to);
      } else {
        plan_.terrain.push_back({kind, "", {from, to}});
      }
    }
    if (cut) ++(plan_.terrain.size() == before ? outside_ : clipped_);
  }

  // Real maps have gaps of up to 0.04 of a square that their authors cannot see.
  void close_gaps() {
    const Length widest{std::max(2, static_cast<int>(square_ / 10))};
    const auto closed = weld(plan_.terrain, plan_.far_corner, widest);
    if (!closed) throw Unreadable{closed.error()};
    if (*closed > 0)
      plan_.notes.push_back(fmt::format("Welded {} of up to {}.", count_of(*closed, "gap"), to_text(widest)));
  }

  void read_lights(const std::vector<Item>& lights) {
    const Ground ground(plan_.far_corner, plan_.terrain);
    const Doors shut(ground.door_count(), false);
    int outside = 0;
    int dark = 0;
    int moved = 0;
    for (const auto& light : lights) {
      const Spot at = spot(light["position"]);
      const double radius = std::min<double>(light["range"].number() * square_, largest_table.mm);
      if (!clip(at, at)) {
        ++outside;
        continue;
      }
      constexpr std::array<Point, 7> nudges{{{0, 0}, {2, 1}, {-2, -1}, {-1, 2}, {1, -2}, {3, -2}, {-3, 2}}};
      const auto* nudge = std::ranges::find_if(nudges, [&](Point by) {
        const Point place = at.rounded() + by;
        return ground.on_table(place) && ground.sight(place, place, shut, {});
      });
      if (radius < 1 || nudge == nudges.end()) {
        ++dark;
        continue;
      }
      moved += nudge == nudges.begin() ? 0 : 1;
      plan_.lights.push_back({at.rounded() + *nudge, {static_cast<int>(std::lround(radius))}, {}});
    }
    note(outside, "Left out {} beyond the table's edge.", "light");
    note(dark, "Left out {} that would shine on nothing.", "light");
    note(moved, "Moved {} off a wall. Check that each shines on the side that you meant.", "light");
  }

  void read_picture(std::string_view text) {
    if (trim(text).empty()) return;
    auto bytes = from_base64(text);
    if (bytes && kind_of_picture(*bytes)) {
      plan_.picture = std::move(*bytes);
    } else {
      plan_.notes.emplace_back(
          "Left out the picture: it is not a PNG, JPEG or WebP held in the file. A path or address is never opened.");
    }
  }

  Plan plan_;
  Spot origin_;        // in squares
  double square_ = 0;  // millimetres
  int outside_ = 0;
  int clipped_ = 0;
  int lengthless_ = 0;
};

OrRefusal<json::value> parse_json(std::string_view text) {
  if (text.starts_with("\ufeff")) text.remove_prefix(3);
  const auto first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return refuse("The file is empty. Export the map again.");
  if (text.substr(first).starts_with("```"))
    return refuse("Delete the lines of backticks that were copied with the map.");
  // A comment may come first.
  if (text[first] != '{' && text[first] != '/')
    return refuse(
        "That is not a Universal VTT map, which is JSON and begins with \"{{\". Export it as .dd2vtt or .uvtt.");
  // Nearly all of a large file is its picture, which has none of these. What is left bounds the memory for the rest.
  if (std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; }) > most_json_items)
    return refuse("The map has over {} values, which is the limit.", most_json_items);
  json::parse_options options;
  options.max_depth = deepest_json;
  options.allow_comments = options.allow_trailing_commas = options.allow_invalid_utf8 = true;
  json::parser parser({}, options);
  json::error_code error;
  // After some errors, such as a stray "/" for a value, Boost 1.81 gives a count that is far outside the text.
  const std::size_t read = std::min(parser.write(text, error), text.size());
  if (!error) {
    auto map = parser.release();
    if (map.is_object()) return map;
    return refuse("That is JSON, but not a Universal VTT map. Export it as .dd2vtt or .uvtt.");
  }
  if (error == json::error::incomplete) return refuse("The map stops short. It may not have been copied whole.");
  if (error == json::error::too_deep) return refuse("The map's values may be nested {} deep at most.", deepest_json);
  const std::string_view near = trim(text.substr(read - std::min<std::size_t>(read, 12), 24));
  const bool no_number = text.substr(read).starts_with("NaN") || near.find("Infinity") != std::string_view::npos;
  return refuse("The map is not valid JSON on line {}, near {}: {}.",
                std::ranges::count(text.substr(0, read), '\n') + 1, quote(near),
                no_number ? "NaN and Infinity are not numbers that it can hold" : error.message());
}

}  // namespace

OrRefusal<Plan> read_universal_vtt(std::string_view file, std::optional<Length> square) {
  const bool utf16 = file.substr(0, 4).find('\0') != std::string_view::npos;
  const auto map = utf16 ? parse_json(without_utf16(file)) : parse_json(file);
  if (!map) return refuse(map);
  try {
    return PlanReader({&*map, ""}, square).finish();
  } catch (const Unreadable& unreadable) {
    return tl::unexpected(unreadable.refusal);
  }
}

}  // namespace starshell
