#include "host/drafting.hpp"

namespace starshell {
namespace {

constexpr std::string_view draft_name = "draft";
constexpr std::string_view draft_rules_name = "house rules";

// From lines of "FILE:LINE: cause".
void list_mistakes(std::string_view mistakes, wire::Drafted& out) {
  for (std::string_view text : split(mistakes, "\n")) {
    auto& mistake = *out.add_mistakes();
    const auto colon = text.find(": ");
    const auto place = split(text.substr(0, colon), ":");
    const std::string_view file = colon == std::string_view::npos || place.empty() ? "" : place.front();
    std::string cause = printable(file == draft_name || file == draft_rules_name ? text.substr(colon + 2) : text);
    const auto line = place.size() == 2 ? read_whole_number(place.back()) : std::nullopt;
    if (line && file == draft_name) mistake.set_line(static_cast<std::uint32_t>(*line));
    if (line && file == draft_rules_name) cause = fmt::format("In the house rules, line {}: {}", *line, cause);
    mistake.set_cause(std::move(cause));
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
  if (request.house_rules().size() > max_house_rules_bytes) {
    return fail(wire::Failure::BAD_REQUEST, fmt::format("House rules may be at most {} bytes.", max_house_rules_bytes));
  }
  wire::Response response;
  auto& out = *response.mutable_drafted();
  if (request.has_shipped()) {
    const auto text = library.shipped(request.shipped());
    if (!text) return fail(wire::Failure::REFUSED, text.error().reason);
    out.set_file(*text);
  }
  const auto scenario = library.load({.scenario = request.has_shipped() ? out.file() : request.file(),
                                      .house_rules = request.house_rules(),
                                      .house_rules_name = std::string(draft_rules_name)},
                                     draft_name);
  if (scenario) {
    (*scenario)->begin({.umpire = true, .silent = true}, Seed{}).next->view(Viewer::umpire, *out.mutable_view());
  } else {
    list_mistakes(scenario.error().reason, out);
  }
  return response.SerializeAsString();
}

}  // namespace starshell
