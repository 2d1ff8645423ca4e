#include "host/seat_orders.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "common/choosing.hpp"
#include "common/text.hpp"
#include "host/limits.hpp"
#include "host/live_game.hpp"

namespace starshell {
namespace {

using Terms = Invitation::Terms;

const Grammar& seat_grammar() {
  static const Grammar grammar({
      {"reissue",
       {"reissue SIDE [because TEXT]"},
       "Make a new link for a side's seat. Its old keys and links stop working at once, and everyone is told."},
      {"hand",
       {"hand over to [a] friend", "hand over to [the] computer"},
       "Give up your seat. For a friend you get a link, and your own keys lapse when it is opened. The computer plays "
       "on the server, whether or not you are there, until you \"reclaim\" the seat."},
      {"reclaim", {"reclaim"}, "Take your seat back from the computer, or withdraw a friend's link that is unused."},
      {"veto", {"veto"}, "Stop the host from giving your seat to someone else."},
  });
  return grammar;
}

}  // namespace

void list_seat_orders(Viewer seat, wire::View& view, bool has_computer) {
  if (seat == Viewer::spectator) return;
  for (const auto& verb : seat_grammar().verbs()) {
    const bool umpires = verb.name == "reissue";
    // The host cannot reissue a player's seat over an umpire's head.
    const bool listed = verb.name == "veto" ? !is_side(seat) || !view.has_umpire() : umpires != is_side(seat);
    if (!listed) continue;
    auto& out = *view.add_verbs();
    out.set_name(verb.name);
    out.mutable_patterns()->Add(verb.patterns.begin(), verb.patterns.end());
    out.set_help(verb.help);
    // Clients know by this whether to offer hints.
    if (verb.name != "hand" || has_computer) continue;
    out.mutable_patterns()->RemoveLast();
    out.set_help(verb.help.substr(0, verb.help.find(" The computer")));
  }
}

bool is_seat_order(std::string_view text) {
  const std::string clean = printable(text);
  const std::string_view line = trim(clean);
  const auto& verbs = seat_grammar().verbs();
  return std::ranges::find(verbs, fold(line.substr(0, line.find(' '))), &Verb::name) != verbs.end();
}

std::string seat_name(const Scenario& scenario, Viewer seat) {
  return is_side(seat) ? scenario.billing().sides.at(index(seat)).name : capitalised(seat_id(scenario, seat));
}

OrRefusal<Viewer> find_seat(const Scenario& scenario, std::span<const Viewer> seats, std::string_view words) {
  const std::string wanted = fold(printable(words));
  std::vector<std::string> ids;
  std::vector<std::string> names;
  for (const auto seat : seats) {
    ids.push_back(seat_id(scenario, seat));
    names.push_back(seat_name(scenario, seat));
    if (fold(ids.back()) == wanted) return seat;
  }
  std::vector<Choice> choices;
  choices.reserve(names.size());
  for (const auto& name : names) choices.push_back({"", name});
  if (const auto chosen = choose(wanted, choices, "seat")) return seats[*chosen];
  return refuse("Name one of these seats: {}.", listing(ids, "or"));
}

std::string date_of(std::int64_t seconds) {
  const std::time_t time = seconds;
  std::tm parts{};
  gmtime_r(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d at %H:%M UTC", &parts)};
}

OrRefusal<Reseating> Seating::order(Viewer seat, std::string_view text, const std::string& secret_hash) const {
  const auto readings = seat_grammar().read(text);
  if (!readings) return refuse(readings);
  const Phrase& phrase = readings->front();
  if (phrase.verb == "reissue") {
    if (seat == Viewer::umpire) return reissue_by_umpire(phrase, secret_hash);
    return refuse(
        "Only an umpire gives that order. Without one, the host can reissue a seat with \"starshell reissue\".");
  }
  if (phrase.verb == "veto") return veto(seat);
  if (!is_side(seat)) return refuse("That is a player's order. To share the umpire's seat, make an invitation to it.");
  if (phrase.verb == "reclaim") return reclaim(seat);
  return phrase.pattern == 0 ? hand_to_friend(seat, secret_hash) : hand_to_computer(seat);
}

OrRefusal<Reseating> Seating::reissue_by_umpire(const Phrase& phrase, const std::string& secret_hash) const {
  const auto seat = find_seat(scenario, seats.first(scenario.billing().sides.size()), phrase["SIDE"]);
  if (!seat) return refuse(seat);
  if (const auto room = room_to_reissue(*seat); !room) return refuse(room);
  Reseating change{revoked(*seat), computer_seats,
                   fmt::format("The umpire has made a new link for the seat of {}, and revoked its old keys.{}{}",
                               seat_name(scenario, *seat), phrase["TEXT"].empty() ? "" : " Reason: ", phrase["TEXT"])};
  change.invitations.push_back({.seat = index(*seat), .secret_hash = secret_hash, .terms = Terms::reissued});
  return change;
}

OrRefusal<Reseating> Seating::reissue_by_host(Viewer seat, const std::string& secret_hash) const {
  if (seat == Viewer::spectator) return refuse("The spectators' link has no key to lose, and cannot be reissued.");
  if (is_side(seat) && seats.back() == Viewer::umpire) {
    return refuse("This game has an umpire, who can do that at once with the order \"reissue {}\".",
                  seat_id(scenario, seat));
  }
  if (const auto room = room_to_reissue(seat); !room) return refuse(room);
  const std::string name = seat_name(scenario, seat);
  Invitation fresh{.seat = index(seat), .secret_hash = secret_hash, .terms = Terms::reissued};
  Reseating change{.computer_seats = computer_seats};
  if (ever_claimed(seat)) {
    fresh.opens_at = now + limits::veto_seconds;
    change.invitations = revoked(seat, Terms::reissued);
    change.news = fmt::format(
        "The host has made a new link for the seat of {}, which opens on {}. Whoever holds that seat now can stop "
        "this with the order \"veto\".",
        name, date_of(fresh.opens_at));
  } else {
    // There is no key to object, and the link that this replaces was the host's own to give.
    change.invitations = revoked(seat);
    change.news = fmt::format("The host has replaced the unused link for the seat of {}.", name);
  }
  change.invitations.push_back(std::move(fresh));
  return change;
}

// It works until the new link is claimed, even after the three days: a key that can veto has not been lost.
OrRefusal<Reseating> Seating::veto(Viewer seat) const {
  auto stopped = revoked(seat, Terms::reissued);
  if (stopped.empty()) return refuse("There is nothing to veto: nobody is being given your seat.");
  return Reseating{
      std::move(stopped), computer_seats,
      fmt::format("The host's new link for the seat of {} is vetoed by its holder.", seat_name(scenario, seat))};
}

OrRefusal<Reseating> Seating::hand_to_friend(Viewer seat, const std::string& secret_hash) const {
  if (const auto room = room_to_invite(seat); !room) return refuse(room);
  Reseating change{revoked(seat, Terms::handed_over), computer_seats,
                   fmt::format("The seat of {} is offered to a friend. Its present keys lapse when the new link is "
                               "opened; until then \"reclaim\" withdraws it.",
                               seat_name(scenario, seat)),
                   false};
  change.invitations.push_back({.seat = index(seat), .secret_hash = secret_hash, .terms = Terms::handed_over});
  return change;
}

OrRefusal<Reseating> Seating::hand_to_computer(Viewer seat) const {
  if (over) return refuse("The game is over.");
  if (const auto& why = scenario.billing().no_computer; !why.empty()) return refuse("{}", why);
  if ((computer_seats & seat_bit(seat)) != 0) {
    return refuse("The computer is already playing your seat. \"reclaim\" takes it back.");
  }
  return Reseating{
      {}, computer_seats | seat_bit(seat), fmt::format("The computer now plays {}.", seat_name(scenario, seat))};
}

OrRefusal<Reseating> Seating::reclaim(Viewer seat) const {
  Reseating change{revoked(seat, Terms::handed_over), computer_seats & ~seat_bit(seat)};
  change.is_public = change.computer_seats != computer_seats;
  if (!change.is_public && change.invitations.empty()) return refuse("Your seat has not been handed over.");
  const std::string name = seat_name(scenario, seat);
  change.news = change.is_public ? fmt::format("The computer no longer plays {}.", name)
                                 : fmt::format("The friend's link to the seat of {} is withdrawn.", name);
  return change;
}

Reseating Seating::claim(Invitation claimed) const {
  const auto seat = static_cast<Viewer>(claimed.seat);
  Reseating change{
      {}, computer_seats, fmt::format("Another key has joined this seat, from {}.", claimed.address), false};
  if (claimed.terms != Terms::shared) {
    change = {revoked(seat), computer_seats & ~seat_bit(seat),
              fmt::format("The seat of {} has changed hands.", seat_name(scenario, seat))};
    std::erase_if(change.invitations,
                  [&](const Invitation& other) { return other.secret_hash == claimed.secret_hash; });
  }
  change.invitations.push_back(std::move(claimed));
  return change;
}

OrRefusal<void> Seating::room_to_invite(Viewer seat) const {
  if (revoked(seat).size() >= limits::invitations_to_a_seat) {
    return refuse("This seat has had {} invitations, which is the limit.", limits::invitations_to_a_seat);
  }
  // Half of the room is kept back, so that whoever holds a seat cannot prevent its being reissued.
  if (std::cmp_greater_equal(std::ranges::count(invitations, index(seat), &Invitation::seat),
                             limits::invitations_ever / 2)) {
    return refuse("This seat has had {} invitations with those revoked, which is the limit.",
                  limits::invitations_ever / 2);
  }
  return {};
}

OrRefusal<void> Seating::room_to_reissue(Viewer seat) const {
  if (std::cmp_less(std::ranges::count(invitations, index(seat), &Invitation::seat), limits::invitations_ever))
    return {};
  return refuse("That seat has had {} invitations with those revoked, which is the limit.", limits::invitations_ever);
}

bool Seating::ever_claimed(Viewer seat) const {
  return std::ranges::any_of(invitations,
                             [&](const Invitation& other) { return other.seat == index(seat) && other.claimed(); });
}

std::vector<Invitation> Seating::revoked(Viewer seat, std::optional<Terms> unclaimed) const {
  std::vector<Invitation> changed;
  for (const auto& invitation : invitations) {
    if (invitation.seat != index(seat) || invitation.revoked) continue;
    if (unclaimed && (invitation.claimed() || invitation.terms != *unclaimed)) continue;
    changed.push_back(invitation);
    changed.back().revoked = true;
  }
  return changed;
}

}  // namespace starshell
