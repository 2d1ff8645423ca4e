#include "host/sheets.hpp"

#include <algorithm>
#include <memory>

#include "common/sheet_orders.hpp"
#include "engine/codec.hpp"
#include "host/chat.hpp"
#include "host/secrets.hpp"

namespace starshell {

BOOST_DESCRIBE_STRUCT(SheetOrder, (), (text, kind))
BOOST_DESCRIBE_STRUCT(SheetItem, (), (number, orders, mistake))

// As much of an enemy piece as tells whether it has been found out since.
struct EnemyInView {
  std::uint32_t id = 0;
  int symbol = 0;
  std::string name;

  bool operator==(const EnemyInView&) const = default;
};
BOOST_DESCRIBE_STRUCT(EnemyInView, (), (id, symbol, name))

// A sheet as it was understood when it first came. It is stored before any line is played, so that a repeat is not
// judged afresh against a game that those lines have changed.
struct SheetPlan {
  std::vector<SheetItem> items;
  std::uint32_t go = 0;
  std::uint64_t sequence = 0;
  std::vector<EnemyInView> enemies;
};
BOOST_DESCRIBE_STRUCT(SheetPlan, (), (items, go, sequence, enemies))

namespace {

using LineOutcome = wire::SheetOutcome::Line;

// A stored plan begins with this, as no serialised Response can.
constexpr char plan_mark = '\0';

EnemyInView enemy_in_view(const wire::Piece& piece) { return {piece.id(), piece.symbol(), piece.name()}; }

OrFailure<std::string> draw_up_plan(const Match& match, Viewer seat, const wire::Sheet& sheet) {
  const auto lines = read_sheet(sheet.text());
  if (!lines) return fail(wire::Failure::REFUSED, lines.error().reason);
  if (lines->empty())
    return fail(wire::Failure::REFUSED, "That sheet has no orders: every line is blank or a comment.");
  wire::View view;
  match.view(seat, view);
  list_seat_orders(seat, view);
  const SecondOpinion rules = [&](std::string_view order) {
    wire::Odds unused;
    return match.odds(seat, order, unused);
  };
  SheetPlan plan{.items = understand_sheet(*lines, view, rules),
                 .go = sheet.has_go() ? sheet.go() : match.standing(seat).go,
                 .sequence = match.sequence(seat)};
  for (const auto& piece : view.pieces()) {
    if (piece.side() != index(seat)) plan.enemies.push_back(enemy_in_view(piece));
  }
  Encoder out;
  codec::write(out, plan);
  return plan_mark + std::move(out).finish();
}

// An enemy has come into view or been turned over, or the rules report some other find. Losing sight of one is
// reported as a sighting too, but is nothing to act on.
bool shows_something_new(const wire::Update& update, Viewer seat, const SheetPlan& plan) {
  bool lost_sight = false;
  for (const auto& piece : update.pieces()) {
    if (piece.side() == index(seat)) continue;
    if (!piece.has_last_seen() && std::ranges::count(plan.enemies, enemy_in_view(piece)) == 0) return true;
    if (std::ranges::count(plan.enemies, piece.id(), &EnemyInView::id) == 0) return true;
    lost_sight = lost_sight || piece.has_last_seen();
  }
  return !lost_sight && std::ranges::count(update.reports(), wire::Report::SIGHTING, &wire::Report::kind) > 0;
}

bool has_spotted(Store& store, Page page, const SheetPlan& plan) {
  for (auto updates = store.updates(page); !updates.empty(); updates = store.updates(page)) {
    for (const auto& stored : updates) {
      wire::Response told;
      if (!told.ParseFromString(stored.response)) throw StoreError("an update is damaged");
      if (shows_something_new(told.update(), static_cast<Viewer>(page.viewer), plan)) return true;
    }
    page.after = updates.back().sequence;
  }
  return false;
}

// What is stored under the id of an order at which the sheet stopped.
std::string stopped_answer(LineOutcome::Fate fate, const std::string& reason) {
  wire::Response response;
  auto& line = *response.mutable_sheet_outcome()->add_lines();
  line.set_fate(fate);
  line.set_reason(reason);
  return response.SerializeAsString();
}

// The engine's reason, if the seat cannot go on with the turn that the sheet was written for. It gives that before it
// looks at the order.
std::optional<std::string> turn_lost(const Match& match, Viewer seat, const std::string& text, std::uint32_t go) {
  const Standing standing = match.standing(seat);
  if (standing.go == go && std::ranges::count(standing.awaited, side_of(seat)) > 0) return std::nullopt;
  const auto step = match.order(seat, text, go);
  return step ? std::nullopt : std::optional(step.error().reason);
}

// Every order that is reached gets a stored answer, even one that is held back, and the way on depends on those
// answers alone. A repeat therefore takes the same way.
class SheetInPlay final : public std::enable_shared_from_this<SheetInPlay> {
 public:
  SheetInPlay(Services& services, Lobby& lobby, SheetFrom from, const std::string& id, Reply reply)
      : services_(&services), lobby_(&lobby), from_(std::move(from)), id_(hash_of(id)), reply_(std::move(reply)) {}

  void open(wire::Sheet sheet) {
    with_game([this, sheet = std::move(sheet)](LiveGame& game) {
      slowly<std::string>(
          [&store = services_->store, number = game.id(), scenario = game.scenario(), match = game.match(),
           seat = from_.seat, id = id_of("plan"), sheet]() -> OrFailure<std::string> {
            if (auto earlier = store.answer(number, index(seat), id)) return std::move(*earlier);
            return draw_up_plan(*match, seat, sheet);
          },
          [this](std::string plan) { keep_plan(std::move(plan)); });
    });
  }

 private:
  // Longer than any id that a client may choose.
  std::string id_of(std::string_view part) const { return fmt::format("{} {}", id_, part); }

  // The game is looked for at each step, since nothing keeps it in memory between them.
  void with_game(std::function<void(LiveGame&)> then) {
    lobby_->open(from_.game, [self = shared_from_this(), then = std::move(then)](OrFailure<LiveGame*> game) {
      game ? then(**game) : self->reply_(game.error());
    });
  }

  template <class T>
  void slowly(std::function<OrFailure<T>()> work, std::function<void(T)> then) {
    services_->slowly<T>(std::move(work), [self = shared_from_this(), then = std::move(then)](OrFailure<T> result) {
      result ? then(std::move(*result)) : self->reply_(result.error());
    });
  }

  void give(wire::Order order, LiveGame::Instead instead, void (SheetInPlay::*then)(const std::string&)) {
    with_game([this, order = std::move(order), instead = std::move(instead), then](LiveGame& game) {
      game.order(
          from_.seat, from_.key, order, nullptr,
          [self = shared_from_this(), then](const std::string& answer) { (*self.*then)(answer); }, instead);
    });
  }

  void keep_plan(std::string plan) {
    wire::Order order;
    order.set_id(id_of("plan"));
    give(order, [plan = std::move(plan)](const Match&) { return plan; }, &SheetInPlay::begin);
  }

  void begin(const std::string& answer) {
    if (!answer.starts_with(plan_mark)) return reply_(answer);
    try {
      Decoder in(std::string_view(answer).substr(1));
      codec::read(in, plan_);
    } catch (const BrokenInvariant&) {
      return reply_(failure(wire::Failure::REFUSED, "This version of the server cannot go on with that sheet."));
    }
    for (const auto& item : plan_.items) {
      if (from_.share) from_.share->orders.spend(std::max<std::int64_t>(std::ssize(item.orders), 1));
      auto& line = *outcome_.mutable_sheet_outcome()->add_lines();
      line.set_number(item.number);
      line.set_text(item.text());
      line.set_fate(item.mistake.empty() ? LineOutcome::NOT_PLAYED : LineOutcome::MISTAKE);
      line.set_reason(item.mistake);
      if (!item.mistake.empty()) item_ = plan_.items.size();
    }
    go_on();
  }

  const SheetOrder& order_in_hand() const { return plan_.items[item_].orders[fallback_]; }
  LineOutcome& line_in_hand() { return *outcome_.mutable_sheet_outcome()->mutable_lines(static_cast<int>(item_)); }

  void go_on() {
    for (; stop_ && item_ < plan_.items.size() && order_in_hand().kind != SheetOrder::Kind::any_time; fallback_ = 0) {
      line_in_hand().set_reason(*stop_);
      ++item_;
    }
    if (item_ == plan_.items.size()) return reply_(outcome_.SerializeAsString());
    if (order_in_hand().kind != SheetOrder::Kind::end) return play("");
    if (skipped_) return play(fmt::format("{} was skipped.", quote(*skipped_)));
    with_game([this](LiveGame& game) {
      const Page page{game.id(),          index(from_.seat),       plan_.sequence,
                      game.last_number(), limits::history_updates, limits::history_bytes};
      slowly<bool>([&store = services_->store, page, plan = plan_] { return has_spotted(store, page, plan); },
                   [this](bool spotted) { play(spotted ? "Something new was spotted." : ""); });
    });
  }

  void play(const std::string& why_hold_back) {
    wire::Order order;
    order.set_id(id_of(fmt::format("{}.{}", item_, fallback_)));
    order.set_text(order_in_hand().text);
    order.set_go(plan_.go);
    auto instead = unless_chat_fits(*services_, order.text());
    if (order_in_hand().kind != SheetOrder::Kind::any_time) {
      instead = [seat = from_.seat, order, why_hold_back](const Match& match) -> std::optional<std::string> {
        if (const auto lost = turn_lost(match, seat, order.text(), order.go())) {
          return stopped_answer(LineOutcome::NOT_PLAYED, *lost);
        }
        if (why_hold_back.empty()) return std::nullopt;
        return stopped_answer(LineOutcome::HELD_BACK,
                              why_hold_back + " It is still your turn: give more orders, or \"end\" again.");
      };
    }
    give(std::move(order), std::move(instead), &SheetInPlay::take_answer);
  }

  void take_answer(const std::string& answer) {
    wire::Response response;
    if (!response.ParseFromString(answer)) return reply_(not_saved());
    if (response.has_failure() && response.failure().code() != wire::Failure::REFUSED) return reply_(answer);
    LineOutcome& line = line_in_hand();
    const auto add_reason = [&](const std::string& reason) {
      line.set_reason(line.reason().empty() ? reason : line.reason() + ' ' + reason);
    };
    if (response.has_accepted()) {
      line.set_fate(fallback_ == 0 ? LineOutcome::DONE : LineOutcome::FALLBACK);
      line.set_after(response.accepted().after());
      line.set_sequence(response.accepted().sequence());
    } else if (response.has_failure()) {
      add_reason(response.failure().reason());
      if (++fallback_ < plan_.items[item_].orders.size()) return go_on();
      line.set_fate(LineOutcome::SKIPPED);
      if (!skipped_) skipped_ = line.text();
    } else {
      const LineOutcome& stopped = response.sheet_outcome().lines(0);
      line.set_fate(stopped.fate());
      add_reason(stopped.reason());
      stop_ = stopped.fate() == LineOutcome::HELD_BACK ? "It comes after \"end\"." : stopped.reason();
    }
    ++item_;
    fallback_ = 0;
    go_on();
  }

  Services* services_;
  Lobby* lobby_;
  SheetFrom from_;
  std::string id_;
  Reply reply_;

  SheetPlan plan_;
  wire::Response outcome_;
  std::size_t item_ = 0;
  std::size_t fallback_ = 0;            // 0 for the order itself
  std::optional<std::string> skipped_;  // the first line that was
  std::optional<std::string> stop_;     // why no more is played that needs the turn
};

}  // namespace

void play_sheet(Services& services, Lobby& lobby, SheetFrom from, wire::Sheet sheet, Reply reply) {
  if (!is_side(from.seat)) {
    return reply(failure(wire::Failure::NOT_ALLOWED, "A sheet is for a side's turn. Give rulings one at a time."));
  }
  const auto playing = std::make_shared<SheetInPlay>(services, lobby, std::move(from), sheet.id(), std::move(reply));
  playing->open(std::move(sheet));
}

}  // namespace starshell
