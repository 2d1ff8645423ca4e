#include "net/site.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "common/embedded.hpp"
#include "common/file.hpp"
#include "common/link.hpp"
#include "common/text.hpp"

namespace starshell {

std::span<const EmbeddedFile> web_client_files();

namespace {

constexpr std::size_t largest_web_file = std::size_t{16} << 20;

constexpr std::string_view without_client = R"(This is a Starshell server: a referee for wargames fought in the dark.

It was built without Node.js, so it has no browser client. To add one, whoever runs it can install Node.js 18 or later
with npm, and run scripts/build again.

To join a game now, build the starshell program from Starshell's source and give it the whole of the link that you were
sent, with the part after "#":

    starshell play 'http://HOST:PORT/g/GAME#SECRET'

Opening the link here has not used it up.
)";

// The page loads nothing from elsewhere, runs nothing inline, cannot be framed, and tells no other site its address.
constexpr std::string_view safeguards =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\nConnection: close\r\n";

// Empty for a kind of file that is not served.
std::string_view type_of(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> types{
      {{".html", "text/html; charset=utf-8"},
       {".js", "text/javascript; charset=utf-8"},
       {".css", "text/css; charset=utf-8"},
       {".svg", "image/svg+xml"}}};
  const auto* found = std::ranges::find_if(types, [&](const auto& type) { return name.ends_with(type.first); });
  return found == types.end() ? "" : found->second;
}

std::string gzip(std::string_view bytes) {
  constexpr int window_with_gzip_header = 15 + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_with_gzip_header, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);  // cannot fail, given room for the bound
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

bool accepts_gzip(std::string_view header) {
  return std::ranges::any_of(split(header, ","), [](std::string_view item) {
    const auto parts = split(item, "; \t");
    const bool refused = parts.size() > 1 && parts[1].find_first_not_of("qQ=0.") == std::string_view::npos;
    return !parts.empty() && fold(parts[0]) == "gzip" && !refused;
  });
}

std::vector<std::string_view> steps_of(std::string_view target) {
  return split(target.substr(0, target.find('?')), "/");
}

}  // namespace

bool is_front_door(std::string_view target) {
  const auto steps = steps_of(target);
  return steps.empty() || (steps.size() == 2 && steps[0] == "g" && is_token(steps[1]));
}

std::string text_page(std::string_view status, std::string_view text, bool with_body) {
  return fmt::format("HTTP/1.1 {}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n{}{}\r\n{}",
                     status, text.size(), safeguards, status.starts_with("405") ? "Allow: GET, HEAD\r\n" : "",
                     with_body ? text : "");
}

std::string metrics_page(std::string_view text, bool with_body) {
  return fmt::format(
      "HTTP/1.1 200 OK\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
      "Content-Length: {}\r\n{}\r\n{}",
      text.size(), safeguards, with_body ? text : "");
}

Site Site::built_in() {
  Site site;
  for (const auto& file : web_client_files())
    site.files_[fmt::format("{}{}", file.name, file.ending)] = {type_of(file.ending), file.text};
  return site;
}

OrRefusal<Site> Site::from_folder(const std::string& folder) {
  Site site;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (type_of(name).empty()) continue;
    auto bytes = read_file(entry.path(), largest_web_file);
    if (!bytes) return refuse(bytes);
    site.read_from_disk_.push_back(std::make_shared<const std::string>(std::move(*bytes)));
    site.files_[name] = {type_of(name), *site.read_from_disk_.back()};
  }
  if (error) return refuse("Cannot read the folder {}: {}.", printable(folder), error.message());
  if (!site.has_client()) return refuse("{} holds no index.html.", printable(folder));
  return site;
}

std::string Site::answer(const PageRequest& request) {
  const auto steps = steps_of(request.target);
  auto found = files_.end();
  if (is_front_door(request.target)) {
    if (!has_client()) return text_page("200 OK", without_client, request.with_body);
    found = files_.find("index.html");
  } else if (steps.size() == 2 && steps[0] == "assets") {
    found = files_.find(steps[1]);
  }
  if (found == files_.end()) {
    return text_page("404 Not Found", "There is nothing here. A game's link looks like /g/GAME#SECRET.\n",
                     request.with_body);
  }

  File& file = found->second;
  if (file.tag.empty()) {
    const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(file.plain.data()), file.plain.size());
    file.tag = fmt::format("W/\"{:x}-{:x}\"", file.plain.size(), sum);
  }
  const std::string headers =
      fmt::format("ETag: {}\r\nCache-Control: no-cache\r\nVary: Accept-Encoding\r\n{}", file.tag, safeguards);
  if (request.if_none_match.find(file.tag) != std::string_view::npos)
    return fmt::format("HTTP/1.1 304 Not Modified\r\n{}\r\n", headers);
  const bool packed = accepts_gzip(request.accept_encoding);
  if (packed && file.gzipped.empty()) file.gzipped = gzip(file.plain);
  const std::string_view body = packed ? file.gzipped : file.plain;
  return fmt::format("HTTP/1.1 200 OK\r\nContent-Type: {}\r\nContent-Length: {}\r\n{}{}\r\n{}", file.type, body.size(),
                     packed ? "Content-Encoding: gzip\r\n" : "", headers, request.with_body ? body : "");
}

}  // namespace starshell
