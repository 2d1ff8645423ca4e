#include "mass/known.hpp"

#include "common/text.hpp"

namespace starshell::mass {
namespace {

std::vector<Body> bodies_shown(const Known& known) {
  std::vector<Body> bodies;
  bodies.reserve(known.pieces.size());
  for (std::size_t key = 0; key < known.pieces.size(); ++key) {
    const Shown& piece = known.pieces[key];
    if (piece.at && !piece.last_seen) bodies.push_back({key, piece.details.look, piece.details.look.shape(*piece.at)});
  }
  return bodies;
}

}  // namespace

std::string_view in_words(Stance stance) {
  return std::array{"pursue", "stand", "fall back"}.at(static_cast<std::size_t>(stance));
}

std::string label_of(const Details& piece) {
  return piece.papers ? std::to_string(piece.papers->number) : letter_label(piece.letter);
}

std::string title_of(const Conditions& rules, const Details& piece) {
  const std::string kind = capitalised(kind_of(rules, piece.look));
  return piece.papers && !piece.papers->name.empty() ? kind + " " + piece.papers->name : kind;
}

std::string name_of(const Conditions& rules, const Details& piece) {
  if (piece.papers && !piece.papers->name.empty()) return title_of(rules, piece);
  return fmt::format("{}{} {}", piece.papers ? "" : "enemy ", reported_kind_of(rules, piece.look), label_of(piece));
}

Outlook::Outlook(const Setting& its_setting, const Known& its_knowledge)
    : setting(its_setting), known(its_knowledge), field(setting, known.scene.sky, bodies_shown(known)) {
  for (const auto& body : field.bodies) {
    if (body.look.side == side) {
      (body.look.unit() ? units : characters).push_back(&body);
    } else if (body.look.unit()) {
      enemies.push_back(&body);
    }
  }
  for (auto* list : {&units, &characters, &enemies}) std::ranges::sort(*list, {}, &Body::key);
}

std::string Outlook::labels(std::span<const Body> bodies) const {
  std::string text;
  for (const auto& body : bodies) text += (text.empty() ? "" : ",") + label(body);
  return text;
}

std::string Outlook::names(std::span<const Body> bodies) const {
  std::vector<std::string> all;
  for (const auto& body : bodies) all.push_back(name(body));
  return listing(all, "and");
}

}  // namespace starshell::mass
