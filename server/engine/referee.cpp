#include "engine/referee.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "engine/invariant.hpp"

namespace starshell {

// What one viewer sees of one walk. A stretch takes its place among the viewer's reports when it begins, so that it
// reads before whatever the move brings to light.
class Referee::Sightline {
 public:
  Sightline(Referee& referee, const Walk& walk, Viewer viewer)
      : referee_(referee), walk_(walk), viewer_(viewer), contacts_((*referee.contacts_)[viewer]) {
    begin_if_shown(walk.from, true);
  }

  void follow(const Stride& stride) {
    if (track_) {
      const bool saw_it_arrive = contact().id == track_->piece && contact().at == stride.at;
      if (saw_it_arrive) {
        if (!at_corner_) track_->points.pop_back();
        track_->points.push_back(stride.at);
        at_corner_ = stride.corner;
      }
      if (!saw_it_arrive || !contact().shown()) end();
    }
    if (!track_) begin_if_shown(stride.at, false);
  }

  void end() {
    if (!track_) return;
    auto& reports = referee_.reports_[index(viewer_)];
    if (track_->points.size() < 2) {
      reports.erase(reports.begin() + static_cast<std::ptrdiff_t>(report_));
    } else {
      const bool own = Audience::only(walk_.side).includes(viewer_);
      std::string& text = reports[report_].text;
      text.reserve(text.size() + usual_words);
      text.append(1, ' ').append(own ? walk_.own_verb : walk_.seen_verb);
      if (walk_.measured) text.append(1, ' ').append(to_text(length_of(track_->points), *walk_.measured));
      if (!from_start_) text.append(" from ").append(walk_.name_of_place(track_->points.front()));
      text.append(" to ").append(walk_.name_of_place(track_->points.back())).push_back('.');
      reports[report_].track = std::move(track_);
    }
    track_.reset();
  }

 private:
  static constexpr std::size_t usual_words = 32;  // bytes, after the piece's name

  static Length length_of(std::span<const Point> path) {
    std::int64_t micrometres = 0;
    for (std::size_t end = 1; end < path.size(); ++end)
      micrometres += square_root(distance_squared(path[end - 1], path[end]) * 1'000'000);
    return {static_cast<int>((micrometres + 999) / 1000)};
  }

  const Contact& contact() const { return contacts_[walk_.piece]; }

  void begin_if_shown(Point at, bool from_start) {
    if (!contact().shown()) return;
    auto& reports = referee_.reports_[index(viewer_)];
    report_ = reports.size();
    reports.push_back({News::move, capitalised(referee_.naming_(walk_.piece, contact())), {}, {}});
    track_ = Track{contact().id, {}};
    track_->points.reserve(2);
    track_->points.push_back(at);
    at_corner_ = true;
    from_start_ = from_start;
  }

  Referee& referee_;
  const Walk& walk_;
  Viewer viewer_;
  const Contacts& contacts_;
  std::optional<Track> track_;
  std::size_t report_ = 0;
  bool at_corner_ = false;  // the track's last point must stay in it
  bool from_start_ = false;
};

void Referee::attend(const AllContacts& contacts, Naming naming) {
  contacts_ = &contacts;
  naming_ = std::move(naming);
}

int Referee::answer(const Question& question) {
  const Throw& dice = throw_of(question);
  const Thrown thrown = faces_.roll(question);
  if (!listening_.empty()) {
    for (const auto& roll : rolls_of(question, thrown)) {
      for (const auto viewer : listening_) {
        if (dice.audience.includes(viewer)) unshown_rolls_[index(viewer)].push_back(roll);
      }
    }
  }
  return answer_to(question, score_of(question, thrown.faces));
}

std::size_t Referee::pick(Audience audience, std::size_t count) {
  return static_cast<std::size_t>(faces_.draw(audience, static_cast<int>(count)) - 1);
}

std::string Referee::name_for(Viewer viewer, PieceId piece) const {
  const Contact& contact = (*contacts_)[viewer][piece];
  return contact.shown() ? naming_(piece, contact) : "someone unseen";
}

void Referee::tell(Audience audience, News kind, std::string_view pattern, std::initializer_list<Argument> arguments) {
  for (const auto viewer : listening_) {
    if (!audience.includes(viewer)) continue;
    std::string text;
    std::vector<ContactId> named;
    std::string_view rest = pattern;
    for (const auto& argument : arguments) {
      const auto gap = rest.find("{}");
      ensure(gap != std::string_view::npos, "a report has more arguments than gaps");
      text += rest.substr(0, gap);
      text += argument.piece ? name_for(viewer, *argument.piece) : argument.text;
      if (argument.piece) {
        const Contact& contact = (*contacts_)[viewer][*argument.piece];
        if (contact.shown() && std::ranges::count(named, contact.id) == 0) named.push_back(contact.id);
      }
      rest.remove_prefix(gap + 2);
    }
    reports_[index(viewer)].push_back({kind, capitalised(text += rest), {}, {}, std::move(named)});
  }
}

void Referee::tell_with_rolls(Audience audience, News kind, std::string_view pattern,
                              std::initializer_list<Argument> arguments) {
  tell(audience, kind, pattern, arguments);
  for (const auto viewer : listening_) {
    if (audience.includes(viewer)) hand_out_rolls(viewer);
  }
}

void Referee::hand_out_rolls(Viewer viewer) {
  auto& rolls = unshown_rolls_[index(viewer)];
  if (rolls.empty()) return;
  auto& reports = reports_[index(viewer)];
  if (reports.empty()) reports.push_back({News::event, "The dice are rolled.", {}, {}});
  for (auto& roll : rolls) reports.back().rolls.push_back(std::move(roll));
  rolls.clear();
}

bool Referee::walk(const Walk& walk, const std::function<bool(Point)>& step) {
  std::vector<Sightline> sightlines;
  sightlines.reserve(listening_.size());
  for (const auto viewer : listening_) sightlines.emplace_back(*this, walk, viewer);
  std::size_t taken = 0;
  for (bool goes_on = true; goes_on && taken < walk.strides.size(); ++taken) {
    goes_on = step(walk.strides[taken].at);
    for (auto& sightline : sightlines) sightline.follow(walk.strides[taken]);
  }
  for (auto& sightline : sightlines) sightline.end();
  return taken == walk.strides.size();
}

void Referee::finish(Progress& progress, Result result) {
  if (provisional_) {
    tell(Audience::everyone(), News::notice, "Play ends. Subject to the umpire: {}", {result.text});
    verdict_ = std::move(result);
    throw PlayEnded();
  }
  tell(Audience::everyone(), News::result, "{}", {result.text});
  progress.awaited.clear();
  progress.result = std::move(result);
}

Reports Referee::reports() && {
  for (const auto viewer : listening_) hand_out_rolls(viewer);
  return std::move(reports_);
}

}  // namespace starshell
