// Order text, given to games of every rule set that are part of the way through.
//
//   3 20 umpired    the script, how many of its orders have been played, and perhaps "umpired", "sheet" or both
//   0 move 7 to 3,4 a side's number, or "u" for the umpire, and an order
//
// With "sheet", all that follows the first line is a sheet from the side that is awaited.
#include <algorithm>
#include <map>

#include "common/sheet_orders.hpp"
#include "common/text.hpp"
#include "fuzzing/games.hpp"
#include "fuzzing/mutation.hpp"
#include "rules/library.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::fuzz {
namespace {

constexpr std::size_t most_orders_tried = 12;
constexpr std::size_t orders_between_seeds = 20;

// A game with every step that led to it, so that it can be rewound.
class Course final : public Past {
 public:
  Course(std::shared_ptr<const Scenario> scenario, Step first) : scenario_(std::move(scenario)) {
    steps_.push_back(std::make_shared<Step>(std::move(first)));
  }

  const Scenario& scenario() const { return *scenario_; }
  const Step& last() const { return *steps_.back(); }
  const Match& match() const { return *last().next; }

  Viewer awaited() const {
    const auto sides = match().standing(Viewer::spectator).awaited;
    return sides.empty() ? Viewer{} : viewer_of(sides.front());
  }

  bool play(Viewer viewer, std::string_view order) {
    auto step = match().order_with(*this, viewer, order, {});
    if (granted(step)) steps_.push_back(std::make_shared<Step>(std::move(*step)));
    return step.has_value();
  }

  Recalled step(std::uint64_t number) const override {
    const Step& found = *steps_.at(number - 1);
    return {found.next->save(), found.told};
  }

 private:
  std::shared_ptr<const Scenario> scenario_;
  std::vector<std::shared_ptr<const Step>> steps_;
};

// Each script is played once, and only as far as it is wanted.
Course course_after(std::size_t number, std::size_t orders, bool umpired) {
  static std::map<std::pair<std::size_t, bool>, std::vector<Course>> played;
  const Script& script = scripts().at(number);
  auto& courses = played[{number, umpired}];
  if (courses.empty()) {
    const auto scenario = library().load(script.files, "script").value();
    courses.emplace_back(scenario, scenario->begin({.umpire = umpired}, script.dice));
  }
  orders = std::min(orders, script.orders.size());
  while (courses.size() <= orders) {
    Course course = courses.back();
    const auto& [side, order] = script.orders[courses.size() - 1];
    course.play(side_called(course.scenario(), side), order);
    courses.push_back(std::move(course));
  }
  return courses[orders];
}

OrRefusal<void> forecast(const Course& course, Viewer viewer, std::string_view order) {
  wire::Odds odds;
  auto answer = course.match().odds(viewer, order, odds);
  if (granted(answer)) ensure(odds.ParseFromString(odds.SerializeAsString()), "odds are malformed");
  return answer;
}

// Returns the number of orders that were taken.
int play_lines(Course& course, std::string_view text, bool umpired) {
  int taken = 0;
  for (std::size_t tried = 0; tried < most_orders_tried && !text.empty(); ++tried) {
    const auto line = take_until(text, "\n");
    // The host lets nothing else through.
    if (line.size() < 2 || line.size() > max_order_bytes || !is_utf8(line.substr(2))) continue;
    const std::size_t side = static_cast<unsigned char>(line[0] - '0') % course.scenario().billing().sides.size();
    const Viewer viewer = line[0] == 'u' && umpired ? Viewer::umpire : static_cast<Viewer>(side);
    forecast(course, viewer, line.substr(2));
    if (course.play(viewer, line.substr(2))) ++taken;
  }
  return taken;
}

int play_as_sheet(Course& course, std::string_view text) {
  const auto lines = read_sheet(text);
  if (!granted(lines)) return 0;
  const Viewer viewer = course.awaited();
  wire::View view;
  course.match().view(viewer, view);
  const auto items =
      understand_sheet(*lines, view, [&](std::string_view order) { return forecast(course, viewer, order); });
  int taken = 0;
  for (const auto& item : std::span(items).first(std::min(items.size(), most_orders_tried))) {
    ensure(is_utf8(item.text()), "a sheet's order is not UTF-8");
    if (!item.mistake.empty()) check_reason({item.mistake});
    if (std::ranges::any_of(item.orders, [&](const auto& order) { return course.play(viewer, order.text); })) ++taken;
  }
  return taken;
}

bool read_orders(std::string_view input) {
  auto heading = take_until(input, "\n");
  const auto script = static_cast<std::size_t>(read_whole_number(take_until(heading, " ")).value_or(0));
  const auto orders = static_cast<std::size_t>(read_whole_number(take_until(heading, " ")).value_or(0));
  const bool umpired = heading.starts_with("umpired");
  Course course = course_after(script % scripts().size(), orders, umpired);
  if ((heading.ends_with("sheet") ? play_as_sheet(course, input) : play_lines(course, input, umpired)) == 0) {
    return false;
  }
  check_step(course.scenario(), course.last());
  check_view(course.match(), course.awaited());
  return true;
}

// Each of the viewer's patterns, with something likely for each of its capitals. Many will be refused, but each is
// one change away from an order that the scripts never give.
Texts filled_patterns(const Course& course, Viewer viewer) {
  wire::View view;
  course.match().view(viewer, view);
  Texts orders;
  for (const auto& offer : view.offers()) orders.push_back(offer.example());
  const std::string place = view.board().kind() == wire::Board::Kind{} ? "20,20" : "C4";
  const std::string piece = view.pieces().empty() ? "1" : view.pieces(0).label();
  for (const auto& verb : view.verbs()) {
    for (const auto& pattern : verb.patterns()) {
      std::string order;
      for (const auto word : split(pattern, " []")) {
        const bool blank = word.front() >= 'A' && word.front() <= 'Z';
        order += !blank                      ? std::string(word.substr(0, word.find('|')))
                 : word.starts_with("PLACE") ? place
                 : word.starts_with("PIECE") ? piece
                 : word.starts_with("SIDE")  ? view.sides(0).id()
                                             : "2";
        order += ' ';
      }
      orders.push_back(order);
    }
  }
  return orders;
}

// Every seed ends with a line of chat, which is taken whatever has come before it.
void add_seeds(Texts& seeds, const std::string& heading, char seat, const Texts& orders) {
  constexpr std::size_t orders_to_a_seed = 4;
  for (std::size_t first = 0; first < orders.size(); first += orders_to_a_seed) {
    std::string seed = heading;
    for (std::size_t i = first; i < std::min(first + orders_to_a_seed, orders.size()); ++i) {
      seed += fmt::format("{} {}\n", seat, orders[i]);
    }
    seeds.push_back(seed + "0 say so\n");
  }
}

Texts orders_seeds() {
  Texts seeds;
  for (std::size_t number = 0; number < scripts().size(); ++number) {
    const auto& orders = scripts()[number].orders;
    for (std::size_t played = 0; played < orders.size(); played += orders_between_seeds) {
      const Course course = course_after(number, played, true);
      Texts next;
      for (std::size_t i = played; i < std::min(played + 3, orders.size()); ++i) next.push_back(orders[i].second);
      const auto seat = static_cast<char>('0' + index(side_called(course.scenario(), orders[played].first)));
      add_seeds(seeds, fmt::format("{} {} umpired\n", number, played), seat, next);
    }
    const std::size_t played = std::min(orders.size(), orders_between_seeds);
    const Course course = course_after(number, played, true);
    const std::string heading = fmt::format("{} {} umpired\n", number, played);
    const auto seat = static_cast<char>('0' + index(course.awaited()));
    const Texts own = filled_patterns(course, course.awaited());
    add_seeds(seeds, heading, seat, own);
    add_seeds(seeds, heading, 'u', filled_patterns(course, Viewer::umpire));
    seeds.push_back(fmt::format("{}u hold all\n{} {}\nu set roll to 3\nu accept\nu amend 1 to 2\nu rewind\n", heading,
                                seat, own.front()));
    seeds.push_back(fmt::format("{} 2\n0 undo\n1 undo request\n0 allow\n0 say so\n", number));
    seeds.push_back(fmt::format("{} {} umpired sheet\n# Mine\n1. {} else {}\n- say \"so\"\nend anyway\n", number,
                                played, own.front(), own.at(1)));
  }
  return seeds;
}

// Whatever the manual has in backticks, which is every verb, option and example.
Texts orders_dictionary() {
  Texts phrases;
  for (const auto& page : project_files("docs", ".md")) {
    if (page.find("`end`") == page.npos && page.find("`rewind`") == page.npos) continue;
    for (auto line : split(page, "\n")) {
      while (take_until(line, "`"), !line.empty()) phrases.emplace_back(take_until(line, "`"));
    }
  }
  for (const auto& word : words_in(phrases)) phrases.push_back(" " + word);
  phrases.insert(phrases.end(), {"\nu ", "\n0 ", "\n1 ", "\u00a0", "\u2013", "\u201c", "\x1B[", "\xFF\xFE"});
  return phrases;
}

// The first line is mostly left alone: in another game, the rest would only be refused.
void mutate_orders(std::string& input, const Chance& chance) {
  if (chance.below(10) == 0) return mutate_text(input, chance);
  const std::size_t start = input.find('\n') + 1;
  std::string orders = input.substr(start);
  mutate_text(orders, chance);
  input.replace(start, input.npos, orders);
}

}  // namespace

const Target orders_target{"orders", read_orders, orders_seeds, orders_dictionary, mutate_orders};

}  // namespace starshell::fuzz
