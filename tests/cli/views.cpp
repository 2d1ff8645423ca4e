#include "views.hpp"

namespace starshell::cli {

wire::View empty_view(wire::Board::Kind kind, unsigned width, unsigned height) {
  wire::View view;
  view.set_title("The Old Mill");
  view.mutable_seat()->set_role(wire::Seat::PLAYER);
  view.mutable_seat()->set_side(0);
  view.mutable_seat()->set_name("Raiders");
  for (const char* name : {"Raiders", "Picket"}) view.add_sides()->set_name(name);
  view.mutable_board()->set_kind(kind);
  view.mutable_board()->set_width(width);
  view.mutable_board()->set_height(height);
  view.mutable_status()->set_turn(3);
  view.mutable_status()->set_turns(12);
  view.mutable_status()->add_awaited(0);
  return view;
}

Piece& add_piece(wire::View& view, unsigned side, const std::string& label, Piece::Symbol symbol, Point at,
                 const std::string& name) {
  Piece& piece = *view.add_pieces();
  piece.set_id(static_cast<unsigned>(view.pieces_size()));
  piece.set_side(side);
  piece.set_label(label);
  piece.set_name(name);
  piece.set_symbol(symbol);
  piece.set_ready(side == 0);
  to_wire(at, piece.mutable_at());
  return piece;
}

Feature& add_feature(wire::View& view, Feature::Look look, Feature::Shape shape, const std::vector<Point>& points,
                     const std::string& name) {
  Feature& feature = *view.add_features();
  feature.set_look(look);
  feature.set_shape(shape);
  feature.set_name(name);
  if (shape != Feature::SPOT && shape != Feature::CIRCLE) to_wire(points, feature.mutable_points());
  to_wire(points.front(), feature.mutable_at());
  return feature;
}

wire::View mill_view() {
  wire::View view = empty_view(wire::Board::TABLE, 1200, 900);
  add_feature(view, Feature::WALL, Feature::LINE,
              {{800, 430}, {800, 350}, {1000, 350}, {1000, 550}, {800, 550}, {800, 470}});
  add_feature(view, Feature::DOOR, Feature::LINE, {{800, 430}, {800, 470}}, "Mill door");
  add_feature(view, Feature::HEDGE, Feature::LINE, {{500, 50}, {500, 380}});
  add_feature(view, Feature::WOOD, Feature::POLYGON, {{250, 550}, {550, 550}, {600, 800}, {280, 850}});
  add_feature(view, Feature::LIGHT, Feature::CIRCLE, {{700, 450}}, "Picket fire").set_radius(75);
  add_feature(view, Feature::OBJECTIVE, Feature::CIRCLE, {{900, 450}}, "The mill").set_radius(90);

  int number = 0;
  for (const char* name : {"Sergeant Brack", "Ferret", "Odo", "Tüll", "Wren", "Young Pike", "", "", "", "", "", ""}) {
    ++number;
    add_piece(view, 0, std::to_string(number), number <= 6 ? Piece::REAL_MARKER : Piece::FALSE_MARKER,
              {100 + 30 * (number % 3), 70 * number}, name);
  }
  number = 20;
  for (const Point at : std::vector<Point>{{540, 200},
                                           {740, 280},
                                           {820, 580},
                                           {660, 720},
                                           {880, 500},
                                           {840, 400},
                                           {940, 450},
                                           {760, 220},
                                           {760, 560},
                                           {960, 500},
                                           {600, 300},
                                           {1040, 600}}) {
    add_piece(view, 1, std::to_string(++number), Piece::MARKER, at);
  }

  const auto add_verb = [&](const char* name, const std::vector<std::string>& patterns, const char* help) {
    wire::Verb& verb = *view.add_verbs();
    verb.set_name(name);
    verb.mutable_patterns()->Assign(patterns.begin(), patterns.end());
    verb.set_help(help);
  };
  add_verb("move", {"move PIECES to PLACE [via PLACES]", "move PIECES toward|towards PLACE"}, "Walk. Walls block it.");
  add_verb("shoot", {"shoot|fire TARGET with PIECE"}, "Fire a loaded weapon.");
  add_verb("open", {"open NAME with PIECE"}, "Open a door.");
  add_verb("say", {"say TEXT"}, "Speak to everyone.");
  return view;
}

std::vector<std::string> plain(const Page& page) {
  std::vector<std::string> lines;
  for (const auto& line : page) lines.push_back(Display{.unicode = true}.paint(line));
  return lines;
}

std::string text_of(const Page& page) {
  std::string text;
  for (const auto& line : plain(page)) text += line + "\n";
  return text;
}

}  // namespace starshell::cli
