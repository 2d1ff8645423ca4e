// `starshell report`: a seat's turn report in words, and its map as a picture.
#include "client/report.hpp"

#include <algorithm>
#include <filesystem>

#include "client/commands.hpp"
#include "client/export.hpp"
#include "client/pages.hpp"
#include "client/printing.hpp"
#include "client/sitting.hpp"
#include "common/text.hpp"
#include "common/turn_report.hpp"
#include "picture/picture.hpp"

namespace starshell::cli {
namespace {

picture::Format picture_format(const std::string& path) {
  const std::string name = fold(path);
  if (name.ends_with(".png")) return picture::Format::png;
  if (name.ends_with(".svg")) return picture::Format::svg;
  throw Stop(Exit::bad_usage, "--map needs a file whose name ends in .png or .svg, and {} does not.", quote(path));
}

// Any update drops a view's offers, so they are asked for until they are those of the view in hand.
wire::View view_with_offers(Sitting& sitting) {
  wire::Request request;
  request.mutable_offers();
  wire::Offers offers;
  do {
    offers = sitting.ask(request).offers();
  } while (offers.sequence() != sitting.view().sequence());
  wire::View view = sitting.view();
  *view.mutable_offers() = offers.offers();
  return view;
}

}  // namespace

void save_map(const std::string& path, const wire::TurnReport& report) {
  save_file(path, picture::draw(report, picture_format(path)));
}

Exit show_report(const Options& options) {
  // A bad name is refused before the server is troubled.
  if (options.map) picture_format(*options.map);
  Sitting sitting(options, Sitting::Length::visit);
  const wire::View view = view_with_offers(sitting);
  const auto history = sitting.recent_history(view.sequence());
  const wire::TurnReport report = turn_report(view, history, view.clock().deadline());

  Display::of(stderr).print(lines_of(sitting.seat().frozen(), style::alert));
  if (options.map) save_map(*options.map, report);
  if (options.json) return print_json(json_of(report));
  fmt::print("{}", report_text(report));
  print(dice_check(view, sitting.seat().saved().commitment));
  return Exit::done;
}

}  // namespace starshell::cli
