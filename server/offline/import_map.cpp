// `starshell-server import-map`.
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "common/file.hpp"
#include "common/text.hpp"
#include "maps/plan.hpp"
#include "offline/offline.hpp"
#include "offline/shrink.hpp"

namespace starshell {
namespace {

// A scenario that is about to be replaced may hold an evening's editing.
OrRefusal<void> keep_earlier(const std::string& path, const std::string& replacement) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error) || std::filesystem::is_empty(path, error) ||
      read_file(path, max_scenario_bytes).value_or("") == replacement) {
    return {};
  }
  std::string kept = path + ".old";
  for (int number = 2; std::filesystem::exists(kept, error); ++number) kept = fmt::format("{}.old{}", path, number);
  std::filesystem::rename(path, kept, error);
  if (error) return refuse("Cannot set {} aside: {}.", printable(path), error.message());
  fmt::print("What was in {} is kept as {}.\n", printable(path), printable(kept));
  return {};
}

OrRefusal<void> import_to_file(const Library& library, const ImportOptions& options) {
  std::error_code unknown;
  if (std::filesystem::equivalent(options.map, options.output, unknown))
    return refuse("{} is the map itself. Give the scenario a name of its own.", printable(options.output));
  const auto file = read_file(options.map, largest_map_file);
  if (!file) return refuse(file);
  const auto imported = library.import_map({*file, options.map, options.scale, shrunk_picture});
  if (!imported) return refuse("{}: {}", printable(options.map), imported.error().reason);
  if (auto kept = keep_earlier(options.output, imported->scenario); !kept) return kept;
  std::ofstream out(options.output, std::ios::binary);
  if (!(out << imported->scenario << std::flush))
    return refuse("Cannot write {}: {}.", printable(options.output), std::generic_category().message(errno));
  for (const auto& note : imported->notes) fmt::print("{}\n", note);
  fmt::print("Wrote {}, which can be played as it is.\n", printable(options.output));
  return {};
}

}  // namespace

int import_map(const Library& library, const ImportOptions& options) {
  const auto done = import_to_file(library, options);
  if (!done) fmt::print(stderr, "{}\n", done.error().reason);
  return done ? 0 : 1;
}

}  // namespace starshell
