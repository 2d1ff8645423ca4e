#include "engine/act.hpp"

#include "common/text.hpp"
#include "engine/codec.hpp"
#include "engine/to_wire.hpp"
#include "engine/view_changes.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell {
namespace {

constexpr std::size_t most_orders_undone = 2000;

std::string dropped(const HeldOrder& order) {
  return fmt::format("The held order {} is dropped.", quote(trim(order.text)));
}

bool status_differs(const Ledger& was, const Ledger& now, Viewer viewer) {
  // The umpire's prompt says what is held.
  return now.draw_offers != was.draw_offers || now.paused != was.paused ||
         now.timeline.verdict != was.timeline.verdict || now.holds_for(viewer) != was.holds_for(viewer) ||
         (viewer == Viewer::umpire && !now.held.empty());
}

}  // namespace

Act::Act(const Game& before, const Past* past, Faces* recorded)
    : before_(before),
      past_(past),
      ledger_(before.ledger()),
      position_(before.position()),
      position_step_(ledger_.steps),
      committed_(ledger_.dice),
      natural_(recorded != nullptr ? *recorded : committed_) {
  ++ledger_.steps;
}

void Act::tell(Audience audience, News kind, std::string_view text) {
  for (const auto viewer : scenario().listening(ledger_)) {
    if (audience.includes(viewer)) reports_[index(viewer)].push_back({kind, std::string(text), {}, {}});
  }
}

OrRefusal<void> Act::change(Viewer by, std::string_view text, const Change& make, const Manner& manner) {
  const auto side = is_side(by) ? std::optional(side_of(by)) : std::nullopt;
  RuledFaces faces(natural_, ledger_.rulings, side, manner.may_hold, manner.kept);
  Referee referee(faces, scenario().listening(ledger_), ledger_.umpire && !manner.is_final);
  OrRefusal<Position::Pointer> next;
  try {
    next = make(referee);
  } catch (const HeldAtRoll&) {
    hold({*side, std::string(text), faces.thrown(), faces.held_text()});
    return {};
  }
  if (!next) return refuse(next);

  if (position_) {
    ledger_.timeline.last = {ledger_.steps,     position_step_, by,
                             std::string(text), faces.thrown(), ledger_.rolls_shown[index(Viewer::umpire)] + 1};
    if (ledger_.umpire) {
      tell(Audience::umpire_alone(), News::event,
           fmt::format("Order {}, {}: {}", ledger_.steps, scenario().name_of(by), printable(trim(text))));
    }
  }
  position_ = *next;
  ledger_.timeline.verdict = referee.verdict();
  Reports made = std::move(referee).reports();
  for (std::size_t i = 0; i < max_viewers; ++i) {
    if (reports_[i].empty()) {
      reports_[i].swap(made[i]);
    } else {
      std::ranges::move(made[i], std::back_inserter(reports_[i]));
    }
  }
  return {};
}

OrRefusal<void> Act::play(SideId side, std::string_view text, std::span<const Phrase> readings, const Manner& manner) {
  if (!progress().awaits(viewer_of(side)) && !scenario().is_any_time(readings.front().verb))
    return refuse("The game is waiting for {}.", scenario().names_of(progress().awaited));
  return change(
      viewer_of(side), text, [&](Referee& referee) { return position_->play(side, readings, referee); }, manner);
}

OrRefusal<void> Act::play(SideId side, std::string_view text, const Manner& manner) {
  const auto readings = scenario().grammar(viewer_of(side), ledger_.umpire).read(text);
  if (!readings) return refuse(readings);
  if (is_table_talk(readings->front().verb))
    return refuse("Only the side itself can say {}.", quote(readings->front().verb));
  return play(side, text, *readings, manner);
}

std::vector<int> Act::throw_again(const Thrown& roll) {
  std::vector<int> faces(roll.faces.size());
  for (int& face : faces) face = natural_.draw(Audience::from_bits(roll.audience), roll.sides);
  return faces;
}

void Act::hold(HeldOrder order) {
  const std::string text = quote(trim(order.text));
  // At a second hold the side is told nothing new, or it could count the rolls.
  if (!before_.ledger().holds_for(viewer_of(order.side))) {
    tell(Audience::only(order.side).without(Audience::umpire_alone()), News::notice,
         fmt::format("Your order {} is with the umpire.", text));
  }
  const std::string side = scenario().name_of(order.side);
  tell(Audience::umpire_alone(), News::notice,
       order.rolls.empty() ? fmt::format("Held for approval: {}, {}.", side, text)
                           : fmt::format("Held: {}, {}, at {}.", side, text, order.roll_text));
  ledger_.held.push_back(std::move(order));
}

void Act::mark_as_ruling(std::string reason) {
  compare_whole_views_ = true;
  ruling_reason_ = std::move(reason);
}

OrRefusal<std::optional<Act::Undoing>> Act::look_back(const std::function<bool(const Played&)>& wanted) const {
  if (past_ == nullptr) throw PastNeeded();
  Undoing undoing;
  for (Played order = ledger_.timeline.last; order.number != 0; order = undoing.before->ledger().timeline.last) {
    if (undoing.orders.size() == most_orders_undone)
      return refuse("The game can be taken back {} orders at a time.", most_orders_undone);
    undoing.before = scenario().restore(past_->step(order.before).saved);
    undoing.orders.push_back(order);
    if (wanted(order)) return undoing;
  }
  return std::nullopt;
}

void Act::rewind(const Undoing& undoing, std::string_view why) {
  std::array<std::string, max_viewers> first_undone;
  for (const auto& order : undoing.orders) {
    for (const auto& told : past_->step(order.number).told) {
      wire::Response response;
      ensure(response.ParseFromString(told.response), "a stored update is damaged");
      undone_from_[index(told.viewer)] = told.sequence;
      // An amended order's update begins with the notice of its own rewind.
      const int skipped = response.update().has_undone_from() ? 1 : 0;
      if (response.update().reports_size() > skipped)
        first_undone[index(told.viewer)] = response.update().reports(skipped).text();
    }
  }
  for (const auto viewer : scenario().listening(ledger_)) {
    if (!undone_from_[index(viewer)]) continue;
    const std::string& first = first_undone[index(viewer)];
    reports_[index(viewer)].push_back(
        {News::notice,
         first.empty() ? std::string(why) : fmt::format("{} Everything is undone from: {}", why, first),
         {},
         {}});
  }
  for (const auto& order : std::exchange(ledger_.held, {})) {
    tell(Audience::only(order.side), News::notice, dropped(order));
  }
  position_ = undoing.before->position();
  position_step_ = undoing.orders.back().before;
  ledger_.timeline = undoing.before->ledger().timeline;
  ledger_.take_back.reset();
  compare_whole_views_ = true;
}

void Act::let_offers_lapse() {
  const bool ended = progress().result || ledger_.timeline.verdict;
  const bool new_go = before_.position() && progress().go != before_.progress().go;
  std::erase_if(ledger_.draw_offers, [&](SideId side) {
    return ended || !progress().plays(side) || (new_go && progress().awaits(viewer_of(side)));
  });
  std::erase_if(ledger_.held, [&](const HeldOrder& order) {
    const bool lapses = ended || !progress().awaits(viewer_of(order.side));
    if (lapses) tell(Audience::only(order.side), News::notice, dropped(order));
    return lapses;
  });
  if (ended || new_go || (ledger_.take_back && progress().playing != before_.progress().playing))
    ledger_.take_back.reset();
}

void Act::show_changes(const Game& after, Viewer viewer, wire::Update& update) {
  if (!compare_whole_views_) {
    const bool moved_on =
        position_ != before_.position() && position_->show_changes(*before_.position(), viewer, update);
    if (moved_on || status_differs(before_.ledger(), after.ledger(), viewer))
      after.show_status(viewer, *update.mutable_status());
    return;
  }
  // The setup itself may differ, and then no part of what is known compares equal.
  wire::View was;
  wire::View now;
  before_.show(viewer, was);
  after.show(viewer, now);
  to_wire(scenario().billing(), now);
  show_differences(was, now, update);
  if (undone_from_[index(viewer)]) update.set_undone_from(*undone_from_[index(viewer)]);
  auto& reports = reports_[index(viewer)];
  if (ruling_reason_ && (update.ByteSizeLong() > 0 || !reports.empty())) {
    const std::string text = fmt::format("The umpire rules{}.{}", *ruling_reason_, differences_in_words(was, now));
    reports.insert(reports.begin() + (viewer == Viewer::umpire ? 1 : 0), {News::event, text, {}, {}});
  }
}

void Act::label_rolls_for_the_umpire() {
  std::uint32_t number = ledger_.rolls_shown[index(Viewer::umpire)];
  for (auto& report : reports_[index(Viewer::umpire)]) {
    for (auto& roll : report.rolls) {
      std::vector<SideId> sides;
      for (const auto viewer : scenario().viewers(false)) {
        if (is_side(viewer) && roll.audience.includes(viewer)) sides.push_back(side_of(viewer));
      }
      const std::string seen_by = roll.audience == Audience::everyone() ? "all"
                                  : sides.empty()                       ? "you alone"
                                                                        : scenario().names_of(sides);
      roll.text = fmt::format("#{} {} (seen by {})", ++number, roll.text, seen_by);
    }
  }
}

Step Act::finish() && {
  let_offers_lapse();
  label_rolls_for_the_umpire();
  const auto listening = scenario().listening(ledger_);
  auto next = std::make_shared<Game>(before_.scenario_, std::move(ledger_), position_);
  Step step{next, {}, {}};
  step.told.reserve(listening.size());
  alignas(std::max_align_t) std::array<char, 4096> room;  // for most orders' updates
  google::protobuf::Arena arena(room.data(), room.size());
  for (const auto viewer : listening) {
    auto& response = *google::protobuf::Arena::CreateMessage<wire::Response>(&arena);
    wire::Update& update = *response.mutable_update();
    // A game's first update holds reports alone: a viewer starts from a whole view.
    if (before_.position()) show_changes(*next, viewer, update);
    for (auto& report : reports_[index(viewer)])
      to_wire(std::move(report), next->ledger_.rolls_shown[index(viewer)], *update.add_reports());
    if (update.reports().empty() && update.ByteSizeLong() == 0) continue;
    update.set_sequence(++next->ledger_.sequences[index(viewer)]);
    step.told.push_back({viewer, update.sequence(), response.SerializeAsString()});
  }
  if (!committed_.drawn().empty()) {
    Encoder dice;
    codec::write(dice, committed_.drawn());
    step.dice = std::move(dice).finish();
  }
  return step;
}

}  // namespace starshell
