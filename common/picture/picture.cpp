#include "picture/picture.hpp"

#include <cairo-svg.h>
#include <cairo.h>

#include <algorithm>

namespace starshell::picture {

std::string draw(const wire::TurnReport& report, Format format, const Heat& /*heat*/) {
  std::string bytes;
  const cairo_write_func_t keep = [](void* into, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(into)->append(data, data + size);
    return CAIRO_STATUS_SUCCESS;
  };
  constexpr int size = 600;
  auto* surface = format == Format::png ? cairo_image_surface_create(CAIRO_FORMAT_RGB24, size, size)
                                        : cairo_svg_surface_create_for_stream(keep, &bytes, size, size);
  auto* cairo = cairo_create(surface);
  const auto& board = report.view().board();
  const double scale = size / (1.0 + std::max(board.width(), board.height()));
  for (const auto& piece : report.view().pieces()) {
    if (!piece.has_at()) continue;
    cairo_set_source_rgb(cairo, piece.side() % 2, 0.6, 1 - piece.side() % 2);
    cairo_rectangle(cairo, piece.at().x() * scale, piece.at().y() * scale, 8, 8);
    cairo_fill(cairo);
  }
  cairo_destroy(cairo);
  if (format == Format::png) cairo_surface_write_to_png_stream(surface, keep, &bytes);
  cairo_surface_destroy(surface);
  return bytes;
}

}  // namespace starshell::picture
