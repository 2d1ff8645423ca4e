#include "engine/view_changes.hpp"

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t most_differences_told = 8;

bool differ(const google::protobuf::MessageLite& a, const google::protobuf::MessageLite& b) {
  return a.SerializeAsString() != b.SerializeAsString();
}

// Calls `visit(was, now)` for each item that has come, gone or changed; the one that is missing is null.
template <class Item, class Visit>
void for_each_difference(const google::protobuf::RepeatedPtrField<Item>& was,
                         const google::protobuf::RepeatedPtrField<Item>& now, Visit visit) {
  const Item* const none = nullptr;
  auto old = was.begin();
  for (const auto& item : now) {
    for (; old != was.end() && old->id() < item.id(); ++old) visit(&*old, none);
    if (old == was.end() || old->id() != item.id()) {
      visit(none, &item);
    } else if (const auto& same = *old++; differ(same, item)) {
      visit(&same, &item);
    }
  }
  for (; old != was.end(); ++old) visit(&*old, none);
}

std::string place_in_words(const wire::Point& at, const wire::Board& board) {
  return board.kind() == wire::Board::TABLE ? to_text(from_wire(at), unit_of(board)) : cell_name(from_wire(at));
}

std::string piece_in_words(const wire::Piece* was, const wire::Piece* now, const wire::Board& board) {
  const wire::Piece& piece = now != nullptr ? *now : *was;
  const std::string name =
      piece.name().empty() ? "Marker " + piece.label() : fmt::format("{} ({})", piece.name(), piece.label());
  if (now == nullptr) return was->has_last_seen() ? "" : name + " is no longer to be seen.";
  if (now->has_last_seen() || !now->has_at()) return "";
  const std::string place = place_in_words(now->at(), board);
  if (was == nullptr || differ(was->at(), now->at())) return fmt::format("{} is now at {}.", name, place);
  if (was->symbol() != now->symbol())
    return name + (now->symbol() <= wire::Piece::REAL_MARKER ? " is hidden." : " is revealed.");
  const std::vector<std::string> badges(now->badges().begin(), now->badges().end());
  if (std::ranges::equal(was->badges(), badges))
    return was->ready() == now->ready() ? "" : name + (now->ready() ? " may act." : " has acted.");
  return fmt::format("{} is now: {}.", name, badges.empty() ? "in good order" : listing(badges, "and"));
}

}  // namespace

void show_changed_features(const Features& before, const Features& after, wire::Update& out) {
  for_each_difference(before, after, [&](const wire::Feature* old, const wire::Feature* feature) {
    if (feature != nullptr) {
      *out.add_features() = *feature;
    } else {
      out.add_features_gone(old->id());
    }
  });
}

void show_differences(const wire::View& was, const wire::View& now, wire::Update& out) {
  for_each_difference(was.pieces(), now.pieces(), [&](const wire::Piece* old, const wire::Piece* piece) {
    if (piece != nullptr) {
      *out.add_pieces() = *piece;
    } else {
      out.add_pieces_gone(old->id());
    }
  });
  show_changed_features(was.features(), now.features(), out);
  if (differ(was.board(), now.board())) *out.mutable_board() = now.board();
  if (differ(was.status(), now.status())) *out.mutable_status() = now.status();
}

std::string differences_in_words(const wire::View& was, const wire::View& now) {
  std::vector<std::string> sentences;
  const auto say = [&](std::string sentence) {
    if (!sentence.empty() && std::ranges::count(sentences, sentence) == 0) sentences.push_back(std::move(sentence));
  };
  for (const auto& stat : now.status().conditions()) {
    const auto same = [&](const wire::Stat& old) { return !differ(old, stat); };
    if (std::ranges::none_of(was.status().conditions(), same))
      say(fmt::format("{}: {}.", capitalised(stat.name()), stat.value()));
  }
  if (differ(was.board(), now.board())) say("The terrain has changed.");
  for_each_difference(was.features(), now.features(), [&](const wire::Feature* old, const wire::Feature* feature) {
    const wire::Feature& changed = feature != nullptr ? *feature : *old;
    const std::string what = changed.name().empty() ? "The " + changed.kind() : changed.name();
    const std::string where = changed.has_at() ? " at " + place_in_words(changed.at(), now.board()) : "";
    const bool out = feature != nullptr && feature->look() == wire::Feature::UNLIT;
    say(what + where +
        (feature == nullptr ? " is gone."
         : out              ? " is out."
         : old == nullptr   ? " is new."
                            : " has changed."));
  });
  for (int i = 0; i < std::min(was.status().sides_size(), now.status().sides_size()); ++i) {
    const auto& side = now.status().sides(i);
    for (const auto& stat : side.stats()) {
      const auto same = [&](const wire::Stat& old) { return !differ(old, stat); };
      if (std::ranges::none_of(was.status().sides(i).stats(), same)) {
        say(fmt::format("{}, {}: {}.", now.sides(static_cast<int>(side.side())).name(), stat.name(), stat.value()));
      }
    }
  }
  for_each_difference(was.pieces(), now.pieces(), [&](const wire::Piece* old, const wire::Piece* piece) {
    say(piece_in_words(old, piece, now.board()));
  });

  std::string text;
  for (const auto& sentence : std::span(sentences).first(std::min(sentences.size(), most_differences_told)))
    text += " " + sentence;
  return sentences.size() > most_differences_told ? text + " The map shows the rest." : text;
}

}  // namespace starshell
