#include "picture/looks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace starshell::picture {
namespace {

using Drawn = wire::Feature;

constexpr Ink lamplight{0xffd970};
constexpr Ink prize{0xf58fe0};
constexpr Ink timber{0xc98f56};

// clang-format off
constexpr std::array all_looks{
    Look{Drawn::HILL, {0x63523c}, {{0xa88f68}, 2}, {{0x8a7351}, 14}, Motif::crest, Motif::none, {0xb59b72}},
    Look{Drawn::FIELD, {0x515a2e}, {{0x828e48}, 1.5}, {{0x6b763b}, 12}, Motif::crop, Motif::none, {0x9aa757}},
    Look{Drawn::ROUGH, {0x4b4a45}, {{0x7d7a70}, 1.5, 4}, {{0x6c6a61}, 12, 5}, Motif::stones, Motif::none, {0x9b978a}},
    Look{Drawn::WOOD, {0x1c4630}, {{0x3e8158}, 2}, {{0x2b6644}, 14}, Motif::tree, Motif::none, {0x3e8158}},
    Look{Drawn::WATER, {0x1d4468}, {{0x4b86b5}, 2}, {{0x2f6798}, 12}, Motif::wave, Motif::none, {0x5c9acb}},
    Look{Drawn::ROAD, {0x7d7565}, {}, {{0x7d7565}, 14}},
    Look{Drawn::BUILDING, {0x62585e}, {{0xc4bac0}, 2.5}, {{0x9d9299}, 10}, Motif::house, Motif::none, {0x8a7e85}},
    Look{Drawn::SIGHT, {0xffffff, 0.1}, {{0xffffff, 0.4}, 1}, {{0xffffff, 0.4}, 2}},
    Look{Drawn::REACH, {0x6fe0d0, 0.12}, {{0x6fe0d0}, 1.5, 4}, {{0x6fe0d0}, 2, 4}},
    Look{Drawn::ZONE, {0x62b8ff, 0.12}, {{0x8ccbff}, 2.5, 10}, {{0x8ccbff}, 2.5, 10}},
    Look{Drawn::LIGHT, {lamplight.rgb, 0.36}, {{lamplight.rgb, 0.8}, 1.2}, {{lamplight.rgb, 0.5}, 12}, Motif::none, Motif::flame, lamplight},
    Look{Drawn::HAZARD, {0xff6a5a, 0.14}, {{0xff8a7a}, 2, 5}, {{0xff8a7a}, 4, 5}, Motif::warning, Motif::none, {0xff8a7a}},
    Look{Drawn::HEDGE, ink::none, {}, {{0x2c6a3a}, 7}, Motif::tree, Motif::none, {0x62b062}},
    Look{Drawn::WIRE, ink::none, {}, {{0xb9c0c8}, 1.5}, Motif::cross, Motif::none, {0xb9c0c8}},
    Look{Drawn::WALL, ink::none, {}, {{0xddd8cc}, 6}},
    Look{Drawn::WINDOW, ink::none, {}, {{0x7fd4f0}, 6, 4}},
    Look{Drawn::DOOR, ink::none, {}, {timber, 10}},
    Look{Drawn::OPEN_DOOR, ink::none, {}, {timber, 3, 3.5}},
    Look{Drawn::SMOKE, {0xcfd3d8, 0.5}, {{0xe4e7ea, 0.7}, 1.5}, {{0xcfd3d8, 0.6}, 18}, Motif::puff, Motif::none, {0xf2f4f6, 0.6}},
    Look{Drawn::BURROW, {0x2a2018, 0.6}, {timber, 1.5, 4}, {timber, 5, 7}, Motif::none, Motif::hole, timber},
    Look{Drawn::OBJECTIVE, {prize.rgb, 0.05}, {prize, 2.5}, {prize, 3}, Motif::none, Motif::flag, prize},
    Look{Drawn::UNLIT, {0, 0.15}, {ink::quiet, 1, 4}, {ink::quiet, 2, 4}, Motif::none, Motif::out, ink::quiet},
    Look{Drawn::FLASH, {0xfff3b0, 0.12}, {{0xfff3b0}, 2, 3}, {{0xfff3b0}, 3, 3}, Motif::none, Motif::burst, {0xfff3b0}},
    Look{Drawn::MARK, {0xffffff, 0.08}, {ink::quiet, 1.5}, {ink::quiet, 3}, Motif::none, Motif::pin, ink::bright},
};
// clang-format on

std::vector<Spot> star(Spot middle, double radius, int points, double waist) {
  std::vector<Spot> corners;
  corners.reserve(2 * static_cast<std::size_t>(points));
  for (int i = 0; i < 2 * points; ++i) {
    corners.push_back(middle + heading(180.0 * i / points) * (i % 2 == 0 ? radius : radius * waist));
  }
  return corners;
}

void trace_motif(Pen& pen, Motif motif, Spot at, double radius) {
  const auto scaled = [&](std::initializer_list<Spot> offsets) {
    std::vector<Spot> spots;
    for (const Spot offset : offsets) spots.push_back(at + offset * radius);
    return spots;
  };
  switch (motif) {
    case Motif::none: break;
    case Motif::tree:
      for (const Spot lobe : scaled({{0, -0.35}, {-0.42, 0.25}, {0.42, 0.25}})) pen.circle(lobe, radius * 0.56);
      break;
    case Motif::stones:
      for (const Spot stone : scaled({{-0.6, 0.3}, {0.1, -0.4}, {0.6, 0.5}})) pen.circle(stone, radius * 0.22);
      break;
    case Motif::wave: pen.line(scaled({{-1, 0.15}, {-0.5, -0.2}, {0, 0.15}, {0.5, -0.2}, {1, 0.15}})); break;
    case Motif::house: pen.polygon(scaled({{-0.7, 0.7}, {-0.7, -0.1}, {0, -0.8}, {0.7, -0.1}, {0.7, 0.7}})); break;
    case Motif::crest: pen.line(scaled({{-1, 0.4}, {-0.2, -0.45}, {0.2, -0.45}, {1, 0.4}})); break;
    case Motif::crop:
      pen.line(scaled({{-0.6, -0.4}, {0, 0.6}, {0.6, -0.4}})).line(scaled({{0, 0.6}, {0, -0.7}}));
      break;
    case Motif::puff: pen.circle(at, radius * 0.8); break;
    case Motif::cross: pen.line(scaled({{-0.7, -0.7}, {0.7, 0.7}})).line(scaled({{-0.7, 0.7}, {0.7, -0.7}})); break;
    case Motif::warning:
      pen.polygon(scaled({{0, -0.9}, {0.95, 0.75}, {-0.95, 0.75}})).line(scaled({{0, -0.15}, {0, 0.35}}));
      break;
    case Motif::hole: pen.circle(at, radius * 0.85); break;
    case Motif::flame: pen.polygon(star(at, radius, 10, 0.6)); break;
    case Motif::out: pen.circle(at, radius * 0.75).line(scaled({{-0.8, 0.8}, {0.8, -0.8}})); break;
    case Motif::burst: pen.polygon(star(at, radius * 1.1, 4, 0.3)); break;
    case Motif::flag: pen.polygon(scaled({{-0.6, 1}, {-0.6, -1}, {1, -0.4}, {-0.3, 0.15}, {-0.3, 1}})); break;
    case Motif::pin: pen.polygon(star(at, radius * 0.8, 2, 1)); break;
  }
}

}  // namespace

const Look& look_of(const wire::Feature& feature) {
  const auto* found = std::ranges::find(all_looks, feature.look(), &Look::look);
  return found == all_looks.end() ? all_looks.back() : *found;
}

void draw_motifs(Pen& pen, Motif motif, Ink colour, std::span<const Spot> spots, double radius) {
  if (motif == Motif::none || spots.empty()) return;
  for (const Spot spot : spots) trace_motif(pen, motif, spot, radius);
  switch (motif) {
    case Motif::tree:
    case Motif::stones:
    case Motif::house: pen.paint(colour); break;
    case Motif::hole: pen.paint(ink::dark, {colour, radius * 0.3}); break;
    case Motif::flame:
    case Motif::burst:
    case Motif::flag:
    case Motif::pin: pen.paint(colour, {ink::dark, 1}); break;
    default: pen.stroke({colour, std::max(1.0, radius * 0.2)});
  }
}

void draw_run(Pen& pen, const Look& look, std::span<const Spot> spots) {
  constexpr double gap = 11;
  constexpr std::size_t most_motifs = 400;
  if (look.look == Drawn::WINDOW) pen.line(spots).stroke({ink::dark, look.line.width});
  pen.line(spots).stroke(look.line);
  if (!look.is_linear()) return;
  std::vector<Spot> along;
  for (std::size_t i = 1; i < spots.size(); ++i) {
    const Spot step = spots[i] - spots[i - 1];
    const int count = static_cast<int>(std::lround(length(step) / gap));
    for (int k = 0; k < count && along.size() < most_motifs; ++k)
      along.push_back(spots[i - 1] + step * ((k + 0.5) / count));
  }
  draw_motifs(pen, look.pattern, look.detail, along, 5.5);
}

void draw_sample(Pen& pen, const Look& look, wire::Feature::Shape shape, Spot middle) {
  const Box patch{middle, 36, 28, 3};
  pen.box(patch).paint(ink::ground);
  if (look.is_linear() || shape == Drawn::LINE) {
    draw_run(pen, look, std::array{middle - Spot{13, 0}, middle + Spot{13, 0}});
    return;
  }
  if (shape != Drawn::SPOT) pen.box(patch).paint(look.fill, look.edge);
  if (look.look == Drawn::LIGHT && shape == Drawn::CELLS) return;
  draw_motifs(pen, look.pattern == Motif::none ? look.emblem : look.pattern, look.detail, std::array{middle}, 9.5);
}

}  // namespace starshell::picture
