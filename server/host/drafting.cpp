#include "host/drafting.hpp"

namespace starshell {
namespace {

constexpr std::string_view draft_name = "draft";

// From lines of "FILE:LINE: cause".
void list_mistakes(std::string_view mistakes, wire::Drafted& out) {
  for (std::string_view text : split(mistakes, "\n")) {
    auto& mistake = *out.add_mistakes();
    const auto cause = text.find(": ");
    if (text.starts_with(fmt::format("{}:", draft_name)) && cause != std::string_view::npos) {
      const auto place = split(text.substr(0, cause), ":");
      mistake.set_line(static_cast<std::uint32_t>(read_whole_number(place.back()).value_or(0)));
      text.remove_prefix(cause + 2);
    }
    mistake.set_cause(printable(text));
  }
}

}  // namespace

OrFailure<std::string> imported(const Library& library, const wire::ImportMap& request) {
  const auto map = library.import_map({request.file(), request.file_name(), request.scale(), nullptr});
  if (!map) return fail(wire::Failure::REFUSED, map.error().reason);
  wire::Response response;
  response.mutable_imported()->set_scenario(map->scenario);
  response.mutable_imported()->mutable_notes()->Add(map->notes.begin(), map->notes.end());
  return response.SerializeAsString();
}

// A draft is not shelved: the next keystroke replaces it.
OrFailure<std::string> drafted(const Library& library, const wire::Draft& request) {
  wire::Response response;
  auto& out = *response.mutable_drafted();
  if (request.has_shipped()) {
    const auto text = library.shipped(request.shipped());
    if (!text) return fail(wire::Failure::REFUSED, text.error().reason);
    out.set_file(*text);
  }
  const auto scenario = library.load({.scenario = request.has_shipped() ? out.file() : request.file()}, draft_name);
  if (scenario) {
    (*scenario)->begin({.umpire = true, .silent = true}, Seed{}).next->view(Viewer::umpire, *out.mutable_view());
  } else {
    list_mistakes(scenario.error().reason, out);
  }
  return response.SerializeAsString();
}

}  // namespace starshell
