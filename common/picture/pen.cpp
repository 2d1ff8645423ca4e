#include "picture/pen.hpp"

#include <cairo-svg.h>
#include <cairo.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <stdexcept>

#include "common/text.hpp"

namespace starshell::picture {
namespace {

constexpr std::size_t most_letters = 160;
constexpr double capital_height = 0.73;  // of the type's size

bool continues_a_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// U+FDD0 to U+FDEF and the last two of each plane, which some versions of cairo refuse.
bool is_noncharacter(std::string_view letter) {
  if (letter.starts_with("\xEF\xB7")) return letter >= "\xEF\xB7\x90" && letter <= "\xEF\xB7\xAF";
  return (letter.ends_with("\xBF\xBE") || letter.ends_with("\xBF\xBF")) &&
         (static_cast<unsigned char>(letter[letter.size() - 3]) & 0x0FU) == 0x0FU;
}

std::string drawable(std::string_view text) {
  const std::string plain = printable(text.substr(0, 4 * most_letters));
  std::string kept;
  for (std::size_t from = 0, letters = 0; from < plain.size() && letters < most_letters; ++letters) {
    std::size_t to = from + 1;
    while (to < plain.size() && continues_a_letter(plain[to])) ++to;
    const auto letter = std::string_view(plain).substr(from, to - from);
    kept += is_noncharacter(letter) ? "\uFFFD" : letter;
    from = to;
  }
  return kept;
}

cairo_status_t append_bytes(void* bytes, const unsigned char* more, unsigned size) {
  static_cast<std::string*>(bytes)->append(more, more + size);
  return CAIRO_STATUS_SUCCESS;
}

void insist_on(cairo_status_t status) {
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("The map cannot be drawn: ") + cairo_status_to_string(status));
}

// Cairo names the page's group from a count of every surface that the process has made. Nothing refers to it.
void drop_surface_number(std::string& svg) {
  constexpr std::string_view name = " id=\"surface";
  if (const auto at = svg.find(name); at != std::string::npos) svg.erase(at, svg.find('"', at + name.size()) + 1 - at);
}

std::mutex& one_pen() {
  static std::mutex mutex;
  return mutex;
}

}  // namespace

double length(Spot step) { return std::hypot(step.x, step.y); }

Spot heading(double degrees) {
  const double radians = degrees * std::numbers::pi / 180;
  return {std::sin(radians), -std::cos(radians)};
}

bool Box::overlaps(const Box& other) const {
  const double across = std::abs(middle.x - other.middle.x) - (width + other.width) / 2;
  if (across >= 0) return false;
  const double down = std::abs(middle.y - other.middle.y) - (height + other.height) / 2;
  if (down >= 0) return false;
  const double radii = rounding + other.rounding;
  return across <= -radii || down <= -radii || length({across + radii, down + radii}) < radii;
}

bool Box::holds(const Box& other) const {
  return other.left() >= left() && other.right() <= right() && other.top() >= top() && other.bottom() <= bottom();
}

struct Pen::Cairo {
  std::scoped_lock<std::mutex> turn{one_pen()};
  std::string bytes;
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface{nullptr, cairo_surface_destroy};
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context{nullptr, cairo_destroy};

  cairo_t* get() const { return context.get(); }

  void dip(Ink colour) const {
    const auto part = [&](unsigned shift) { return ((colour.rgb >> shift) & 0xFFU) / 255.0; };
    cairo_set_source_rgba(get(), part(16), part(8), part(0), colour.opacity);
  }

  // Sizes are few, since an SVG holds each letter's outline once for each size.
  void choose(const Type& type) const {
    cairo_select_font_face(get(), "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                           type.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(get(), std::max(1.0, std::floor(type.size)));
  }
};

Pen::Pen() : Pen(0, 1) {}

Pen::Pen(double page_height, double pixels_to_the_unit) : cairo_(std::make_unique<Cairo>()) {
  const auto pixels = [&](double units) { return std::max(1, static_cast<int>(units * pixels_to_the_unit)); };
  if (pixels_to_the_unit > 0) {
    cairo_->surface.reset(cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels(page_width), pixels(page_height)));
  } else {
    cairo_->surface.reset(cairo_svg_surface_create_for_stream(append_bytes, &cairo_->bytes, page_width, page_height));
    cairo_svg_surface_set_document_unit(cairo_->surface.get(), CAIRO_SVG_UNIT_PX);
  }
  cairo_->context.reset(cairo_create(cairo_->surface.get()));
  auto* context = cairo_->get();
  if (pixels_to_the_unit > 0) cairo_scale(context, pixels_to_the_unit, pixels_to_the_unit);
  cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);

  // Unhinted text is as wide on one surface as on another.
  auto* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(context, options);
  cairo_font_options_destroy(options);
  cairo_->dip(ink::page);
  cairo_paint(context);
}

Pen::~Pen() = default;

Pen& Pen::line(std::span<const Spot> spots) {
  cairo_new_sub_path(cairo_->get());
  for (const Spot spot : spots) cairo_line_to(cairo_->get(), spot.x, spot.y);
  return *this;
}

Pen& Pen::line(Spot from, Spot to) { return line(std::array{from, to}); }

Pen& Pen::polygon(std::span<const Spot> corners) {
  line(corners);
  cairo_close_path(cairo_->get());
  return *this;
}

Pen& Pen::box(const Box& box) {
  constexpr double quarter = std::numbers::pi / 2;
  const double radius = std::min({box.rounding, box.width / 2, box.height / 2});
  auto* context = cairo_->get();
  cairo_new_sub_path(context);
  cairo_arc(context, box.right() - radius, box.bottom() - radius, radius, 0, quarter);
  cairo_arc(context, box.left() + radius, box.bottom() - radius, radius, quarter, 2 * quarter);
  cairo_arc(context, box.left() + radius, box.top() + radius, radius, 2 * quarter, 3 * quarter);
  cairo_arc(context, box.right() - radius, box.top() + radius, radius, 3 * quarter, 4 * quarter);
  cairo_close_path(context);
  return *this;
}

void Pen::paint(Ink fill, Stroke edge) {
  auto* context = cairo_->get();
  if (fill.opacity > 0) {
    cairo_->dip(fill);
    cairo_fill_preserve(context);
  }
  if (edge.width > 0 && edge.ink.opacity > 0) {
    const std::array dashes{edge.dash, edge.dash * 0.7};
    cairo_->dip(edge.ink);
    cairo_set_line_width(context, edge.width);
    cairo_set_line_cap(context, edge.dash > 0 ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(context, dashes.data(), edge.dash > 0 ? 2 : 0, 0);
    cairo_stroke_preserve(context);
  }
  cairo_new_path(context);
}

void Pen::confine() {
  cairo_save(cairo_->get());
  cairo_clip(cairo_->get());
}

void Pen::release() { cairo_restore(cairo_->get()); }

double Pen::width_of(std::string_view text, const Type& type) {
  cairo_->choose(type);
  cairo_text_extents_t extents{};
  cairo_text_extents(cairo_->get(), drawable(text).c_str(), &extents);
  return extents.x_advance;
}

std::string Pen::cut_to(std::string_view text, const Type& type, double width) {
  std::string kept = drawable(text);
  if (width_of(kept, type) <= width) return kept;
  std::vector<std::size_t> ends;
  for (std::size_t end = 1; end < kept.size(); ++end) {
    if (!continues_a_letter(kept[end])) ends.push_back(end);
  }
  const auto cut_at = [&](std::size_t end) { return kept.substr(0, end) + "…"; };
  const auto too_long =
      std::ranges::partition_point(ends, [&](std::size_t end) { return width_of(cut_at(end), type) <= width; });
  return too_long == ends.begin() ? "" : cut_at(*(too_long - 1));
}

void Pen::write(std::string_view text, const Type& type, Spot middle) {
  write_from(text, type, {middle.x - width_of(text, type) / 2, middle.y});
}

double Pen::write_from(std::string_view text, const Type& type, Spot left) {
  const double width = width_of(text, type);
  if (width <= 0) return 0;
  const double height = std::floor(type.size) * capital_height;
  written_.push_back({drawable(text), {{left.x + width / 2, left.y}, width, height}});
  cairo_->dip(type.ink);
  cairo_move_to(cairo_->get(), left.x, left.y + height / 2);
  cairo_show_text(cairo_->get(), written_.back().text.c_str());
  cairo_new_path(cairo_->get());
  return width;
}

std::string Pen::finish() {
  insist_on(cairo_status(cairo_->get()));
  auto* surface = cairo_->surface.get();
  if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
    insist_on(cairo_surface_write_to_png_stream(surface, append_bytes, &cairo_->bytes));
  } else {
    cairo_surface_finish(surface);
    insist_on(cairo_surface_status(surface));
    drop_surface_number(cairo_->bytes);
  }
  return std::move(cairo_->bytes);
}

}  // namespace starshell::picture
