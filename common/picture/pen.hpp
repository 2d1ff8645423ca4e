// Lines, fills and lettering on a page, which becomes a PNG or an SVG. Only pen.cpp knows of cairo.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace starshell::picture {

// On the page, from its top left corner, in thousandths of its width.
struct Spot {
  double x = 0;
  double y = 0;

  friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
  friend Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
  friend Spot operator*(Spot a, double times) { return {a.x * times, a.y * times}; }
};

inline constexpr double page_width = 1000;

double length(Spot step);
// One unit along a bearing, in degrees clockwise from the top of the page.
Spot heading(double degrees);

struct Box {
  Spot middle;
  double width = 0;
  double height = 0;
  double rounding = 0;  // the radius of its corners

  static Box around(Spot at, double radius) { return {at, 2 * radius, 2 * radius, radius}; }
  double left() const { return middle.x - width / 2; }
  double right() const { return middle.x + width / 2; }
  double top() const { return middle.y - height / 2; }
  double bottom() const { return middle.y + height / 2; }
  bool overlaps(const Box& other) const;
  bool holds(const Box& other) const;
};

struct Ink {
  std::uint32_t rgb = 0;
  double opacity = 1;

  Ink faded(double by) const { return {rgb, opacity * by}; }
};

namespace ink {
inline constexpr Ink none{0, 0};
inline constexpr Ink page{0x14181f};
inline constexpr Ink ground{0x2b3440};
inline constexpr Ink dark{0x0b0e13};
inline constexpr Ink bright{0xf4f1e8};
inline constexpr Ink quiet{0xb4bdc9};
inline constexpr Ink alert{0xffe45c};
}  // namespace ink

struct Stroke {
  Ink ink = ink::none;
  double width = 0;
  double dash = 0;  // 0 for an unbroken line
};

struct Type {
  double size = 0;
  Ink ink = ink::bright;
  bool bold = false;
};

// Something that has been written, and the room that it takes.
struct Lettering {
  std::string text;
  Box box;
};

// Cairo's fonts are shared by the whole process, so only one pen exists at a time: another thread's waits for it.
class Pen {
 public:
  // One that only measures.
  Pen();
  // With no pixels to the unit it draws an SVG.
  Pen(double page_height, double pixels_to_the_unit);
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;
  ~Pen();

  // These add to the path.
  Pen& line(std::span<const Spot> spots);
  Pen& line(Spot from, Spot to);
  Pen& polygon(std::span<const Spot> corners);
  Pen& box(const Box& box);
  Pen& circle(Spot middle, double radius) { return box(Box::around(middle, radius)); }

  // These use it up.
  void paint(Ink fill, Stroke edge = {});
  void stroke(Stroke edge) { paint(ink::none, edge); }
  // Nothing is drawn outside the path until the matching `release`.
  void confine();
  void release();

  // Any bytes may be given as text. It is made printable, and cut to a line's length.
  double width_of(std::string_view text, const Type& type);
  // Ends in an ellipsis if it had to be cut.
  std::string cut_to(std::string_view text, const Type& type, double width);
  void write(std::string_view text, const Type& type, Spot middle);
  // Gives the text's width.
  double write_from(std::string_view text, const Type& type, Spot left);
  const std::vector<Lettering>& written() const { return written_; }

  // The file's bytes. The pen is of no more use.
  std::string finish();

 private:
  struct Cairo;
  std::unique_ptr<Cairo> cairo_;
  std::vector<Lettering> written_;
};

}  // namespace starshell::picture
