#include "offline/shrink.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "scenario/backdrop.hpp"

namespace starshell {
namespace {

constexpr std::size_t most_pixels = 200'000'000;
constexpr std::size_t longest_side_kept = 3000;
constexpr int jpeg_quality = 78;

struct Raster {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<unsigned char> rgb;
};

using Codec = std::unique_ptr<void, decltype(&tjDestroy)>;

tl::unexpected<Refusal> damaged() { return refuse("it is damaged"); }

OrRefusal<Raster> blank(std::size_t width, std::size_t height) {
  if (width * height > most_pixels)
    return refuse("it has over {} million pixels, which is the limit", most_pixels / 1'000'000);
  return Raster{width, height, std::vector<unsigned char>(width * height * 3)};
}

OrRefusal<Raster> decode_png(std::span<const unsigned char> file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> freed(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, file.data(), file.size()) == 0) return damaged();
  png.format = PNG_FORMAT_RGB;
  auto raster = blank(png.width, png.height);
  if (raster && png_image_finish_read(&png, nullptr, raster->rgb.data(), 0, nullptr) == 0) return damaged();
  return raster;
}

OrRefusal<Raster> decode_jpeg(std::span<const unsigned char> file) {
  const Codec codec(tjInitDecompress(), tjDestroy);
  int width = 0;
  int height = 0;
  int unused = 0;
  if (tjDecompressHeader3(codec.get(), file.data(), file.size(), &width, &height, &unused, &unused) != 0)
    return damaged();
  auto raster = blank(static_cast<std::size_t>(width), static_cast<std::size_t>(height));
  if (raster && tjDecompress2(codec.get(), file.data(), file.size(), raster->rgb.data(), width, 0, height, TJPF_RGB,
                              TJFLAG_LIMITSCANS) != 0) {
    return damaged();
  }
  return raster;
}

OrRefusal<Raster> decode_webp(std::span<const unsigned char> file) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(file.data(), file.size(), &width, &height) == 0) return damaged();
  auto raster = blank(static_cast<std::size_t>(width), static_cast<std::size_t>(height));
  if (raster &&
      WebPDecodeRGBInto(file.data(), file.size(), raster->rgb.data(), raster->rgb.size(), width * 3) == nullptr)
    return damaged();
  return raster;
}

// Each pixel is the mean of those that it covers.
Raster reduced(const Raster& large, std::size_t longest_side) {
  const std::size_t was = std::max(large.width, large.height);
  Raster small{std::max<std::size_t>(large.width * longest_side / was, 1),
               std::max<std::size_t>(large.height * longest_side / was, 1),
               {}};
  small.rgb.reserve(small.width * small.height * 3);
  for (std::size_t row = 0; row < small.height; ++row) {
    for (std::size_t column = 0; column < small.width; ++column) {
      std::array<std::size_t, 3> sum{};
      std::size_t count = 0;
      for (auto y = row * large.height / small.height; y < (row + 1) * large.height / small.height; ++y) {
        for (auto x = column * large.width / small.width; x < (column + 1) * large.width / small.width; ++x, ++count) {
          for (std::size_t colour = 0; colour < 3; ++colour)
            sum[colour] += large.rgb[(y * large.width + x) * 3 + colour];
        }
      }
      for (const auto total : sum) small.rgb.push_back(static_cast<unsigned char>(total / count));
    }
  }
  return small;
}

std::string encode_jpeg(const Raster& raster) {
  const Codec codec(tjInitCompress(), tjDestroy);
  const auto width = static_cast<int>(raster.width);
  const auto height = static_cast<int>(raster.height);
  unsigned long size = tjBufSize(width, height, TJSAMP_420);
  std::string file(size, '\0');
  auto* out = reinterpret_cast<unsigned char*>(file.data());
  if (tjCompress2(codec.get(), raster.rgb.data(), width, 0, height, TJPF_RGB, &out, &size, TJSAMP_420, jpeg_quality,
                  TJFLAG_NOREALLOC) != 0) {
    throw std::runtime_error(tjGetErrorStr2(codec.get()));
  }
  file.resize(size);
  return file;
}

}  // namespace

OrRefusal<std::string> shrunk_picture(std::string_view file, std::size_t most_bytes) {
  const std::span bytes(reinterpret_cast<const unsigned char*>(file.data()), file.size());
  const auto kind = kind_of_picture(file);
  const auto raster = kind == PictureKind::png    ? decode_png(bytes)
                      : kind == PictureKind::jpeg ? decode_jpeg(bytes)
                                                  : decode_webp(bytes);
  if (!raster) return refuse(raster);
  for (auto side = std::min(longest_side_kept, std::max(raster->width, raster->height)); side > 0;
       side = side * 3 / 4) {
    if (auto jpeg = encode_jpeg(reduced(*raster, side)); jpeg.size() <= most_bytes) return jpeg;
  }
  return refuse("it cannot be made small enough");
}

}  // namespace starshell
