#include "host/lobby.hpp"

#include "common/duration.hpp"
#include "common/link.hpp"
#include "host/drafting.hpp"
#include "host/secrets.hpp"
#include "record/chain.hpp"

namespace starshell {
namespace {

using wire::Failure;

constexpr std::size_t longest_file_name = 1024;

OrRefusal<std::shared_ptr<const Scenario>> load_shipped(Services& services, const std::string& name) {
  auto text = services.library.shipped(name);
  if (!text) return refuse(text);
  return services.shelf.load({.scenario = std::move(*text)}, printable(name));
}

OrRefusal<std::shared_ptr<const Scenario>> load_scenario(Services& services, const wire::Create& request) {
  auto text = request.has_shipped() ? services.library.shipped(request.shipped()) : request.file();
  if (!text) return refuse(text);
  const std::string& name = request.has_shipped() ? request.shipped() : request.file_name();
  return services.shelf.load({.scenario = std::move(*text),
                              .house_rules = request.house_rules(),
                              .house_rules_name = request.house_rules_name()},
                             name.empty() ? "scenario" : printable(name));
}

std::string wrong_host_key() {
  return failure(Failure::NOT_ALLOWED,
                 "That is not this server's host link. The server keeps it beside its database, in a file whose name "
                 "ends in \".host\".");
}

std::string no_room_for_a_game(const HostLimits& most) {
  return failure(Failure::REFUSED, fmt::format("This server keeps at most {}, and is full. Whoever runs it can delete "
                                               "old ones, or raise --max-games.",
                                               count_of(static_cast<int>(most.games), "game")));
}

// It may yet stay, so a client is to try again and find out.
std::string being_removed() { return failure(Failure::NOT_SAVED, "This game is being archived or deleted."); }

OrFailure<void> check_form(const wire::Create& request) {
  if (request.scenario_case() == wire::Create::SCENARIO_NOT_SET) {
    return fail(Failure::BAD_REQUEST, "A new game needs a scenario: a file, or the name of one that is shipped.");
  }
  if (request.file().size() > max_scenario_bytes) {
    return fail(Failure::BAD_REQUEST, fmt::format("A scenario may be at most {} bytes.", max_scenario_bytes));
  }
  if (request.house_rules().size() > max_house_rules_bytes) {
    return fail(Failure::BAD_REQUEST, fmt::format("House rules may be at most {} bytes.", max_house_rules_bytes));
  }
  if (std::max({request.file_name().size(), request.shipped().size(), request.house_rules_name().size()}) >
      longest_file_name) {
    return fail(Failure::BAD_REQUEST, fmt::format("A scenario's name may be at most {} bytes.", longest_file_name));
  }
  if (const auto sound = check_turn_time(request.turn_seconds()); !sound && request.turn_seconds() != 0) {
    return fail(Failure::REFUSED, sound.error().reason);
  }
  return {};
}

}  // namespace

// A game that has been set up but has no name or seats yet.
struct Lobby::Begun {
  std::shared_ptr<const Scenario> scenario;
  NewGame game;
  Entry entry;
  std::vector<Viewer> computers;
  std::int64_t turn_seconds = 0;
};

Lobby::Lobby(Services& services, std::string_view host_key) : services_(&services), host_key_hash_(hash_of(host_key)) {}

bool Lobby::is_host_key(const std::string& key) const { return hash_of(key) == host_key_hash_; }

void Lobby::create(wire::Create request, Reply reply) {
  if (!is_host_key(request.host_key())) return reply(wrong_host_key());
  if (const auto sound = check_form(request); !sound) return reply(sound.error());

  reply = [this, reply = std::move(reply)](std::string answer) {
    --creating_;
    if (answer == no_room_for_a_game(services_->most)) services_->meters.refused(Limit::games);
    reply(std::move(answer));
  };
  const Seed seed = services_->surroundings.random("seed");
  services_->slowly<Begun>(
      [services = services_, request = std::move(request), seed, ahead = creating_++]() -> OrFailure<Begun> {
        if (services->store.census().games + ahead >= services->most.games)
          return tl::unexpected(no_room_for_a_game(services->most));
        const auto scenario = load_scenario(*services, request);
        if (!scenario) return fail(Failure::REFUSED, scenario.error().reason);
        const ScenarioFiles& files = (*scenario)->files();
        Begun begun{.scenario = *scenario,
                    .game = {.scenario_digest = digest_of(files),
                             .files = {files.scenario, files.tables, files.house_rules},
                             .umpire = request.umpire(),
                             .shuffle = request.shuffle(),
                             .computer_hard = request.hard()},
                    .entry = {.number = 1, .kind = "begin", .revision = (*scenario)->billing().revision}};
        if (const auto& why = (*scenario)->billing().no_computer; !why.empty() && !request.computer().empty())
          return fail(Failure::REFUSED, why);
        const auto sides = seats_of(**scenario, false);
        for (const auto& side : request.computer()) {
          const auto seat = find_seat(**scenario, std::span(sides).first(sides.size() - 1), side);
          if (!seat)
            return fail(Failure::REFUSED, "The computer cannot play " + quote(side) + ". " + seat.error().reason);
          if (std::ranges::count(begun.computers, *seat) == 0) begun.computers.push_back(*seat);
        }
        Step step = begun.scenario->begin({.umpire = request.umpire(), .shuffle = request.shuffle()}, seed);
        begun.entry.input = terms_of(files, request.umpire(), request.shuffle(), step.next->dice_commitment());
        record(step, seats_of(*begun.scenario, request.umpire()), begun.entry);
        begun.turn_seconds = request.turn_seconds();
        return begun;
      },
      [this, reply = std::move(reply)](OrFailure<Begun> begun) {
        begun ? save_new_game(std::move(*begun), reply) : reply(begun.error());
      });
}

void Lobby::save_new_game(Begun begun, Reply reply) {
  const auto& outside = services_->surroundings;
  begun.game.name = game_name_from(outside.random("name"));
  begun.game.created_at = begun.entry.at = outside.now();
  seal(begun.entry, "");

  wire::Response response;
  auto& created = *response.mutable_created();
  created.set_game(begun.game.name);
  created.set_title(begun.scenario->billing().title);
  Write write;
  for (const auto seat : seats_of(*begun.scenario, begun.game.umpire)) {
    if (std::ranges::count(begun.computers, seat) > 0) continue;
    auto& invitation = *created.add_invitations();
    invitation.set_seat(seat_id(*begun.scenario, seat));
    invitation.set_secret(secret_from(outside.random("invitation")));
    write.invitations.push_back({.seat = index(seat), .secret_hash = hash_of(invitation.secret())});
  }
  if (begun.turn_seconds != 0) {
    const TurnClocks clocks{begun.turn_seconds, std::vector<SideClock>(begun.scenario->billing().sides.size())};
    write.clocks = clocks.stored(begun.entry.at);
  }
  write.new_game = std::move(begun.game);
  write.entry = std::move(begun.entry);

  // If a commit in doubt did go through, it has left a game to which nobody has a link.
  services_->journal.save(std::move(write), [this, answer = response.SerializeAsString(), name = created.game(),
                                             computers = std::move(begun.computers),
                                             reply = std::move(reply)](Commit::Outcome outcome, const Write& saved) {
    if (outcome != Commit::Outcome::saved) return reply(not_saved());
    log(LogLevel::info, "game {} is created", static_cast<std::int64_t>(saved.game));
    seat_computers(name, computers, [=](const std::string& failed) { reply(failed.empty() ? answer : failed); });
  });
}

void Lobby::seat_computers(const std::string& name, std::vector<Viewer> seats, Reply reply) {
  if (seats.empty()) return reply("");
  const Viewer seat = seats.front();
  seats.erase(seats.begin());
  open(name, [=, this](OrFailure<LiveGame*> game) {
    if (!game) return reply(game.error());
    (*game)->seat_computer(seat, [=, this](const std::string& failed) {
      failed.empty() ? seat_computers(name, seats, reply) : reply(failed);
    });
  });
}

void Lobby::import_map(const wire::ImportMap& request, Reply reply) {
  answer_the_host(
      request.host_key(), [&library = services_->library, request] { return imported(library, request); },
      std::move(reply));
}

void Lobby::check_draft(const wire::Draft& request, Reply reply) {
  answer_the_host(
      request.host_key(), [&library = services_->library, request] { return drafted(library, request); },
      std::move(reply));
}

void Lobby::answer_the_host(const std::string& host_key, std::function<OrFailure<std::string>()> work, Reply reply) {
  if (!is_host_key(host_key)) return reply(wrong_host_key());
  services_->slowly<std::string>(std::move(work), [reply = std::move(reply)](const OrFailure<std::string>& answer) {
    reply(answer ? *answer : answer.error());
  });
}

void Lobby::reissue(const wire::Reissue& request, Reply reply) {
  if (!is_host_key(request.host_key())) return reply(wrong_host_key());
  open(request.game(), [seat = request.seat(), reply = std::move(reply)](OrFailure<LiveGame*> game) {
    game ? (*game)->reissue(seat, reply) : reply(game.error());
  });
}

void Lobby::list_scenarios(Reply reply) {
  if (!scenarios_.empty()) return reply(scenarios_);
  services_->slowly<std::string>(
      [services = services_] {
        wire::Response response;
        auto& list = *response.mutable_scenarios();
        for (const auto& name : services->library.shipped_names()) {
          const auto scenario = load_shipped(*services, name);
          ensure(scenario.has_value(), "a shipped scenario does not load");
          const Billing& billing = (*scenario)->billing();
          auto& entry = *list.add_scenarios();
          entry.set_name(name);
          entry.set_title(billing.title);
          entry.set_rules(billing.rules);
          for (const auto& side : billing.sides) {
            auto& out = *entry.add_sides();
            out.set_id(side.id);
            out.set_name(side.name);
          }
        }
        return response.SerializeAsString();
      },
      [this, reply = std::move(reply)](OrFailure<std::string> answer) {
        if (!answer) return reply(answer.error());
        scenarios_ = *answer;
        reply(*answer);
      });
}

void Lobby::open(const std::string& name, Opened opened) {
  if (!is_token(name)) return opened(fail(Failure::NOT_ALLOWED, "That is not the name of a game. Check the link."));
  if (closed_.contains(name)) return opened(tl::unexpected(being_removed()));
  if (const auto found = games_.find(name); found != games_.end()) {
    found->second->touch();
    return opened(found->second.get());
  }

  auto& waiting = loading_[name];
  waiting.push_back(std::move(opened));
  if (waiting.size() > 1) return;
  services_->slowly<LoadedGame>([services = services_, name] { return load_game(*services, name); },
                                [this, name](OrFailure<LoadedGame> loaded) {
                                  const auto callers = std::move(loading_.extract(name).mapped());
                                  if (!loaded) {
                                    for (const auto& caller : callers) caller(tl::unexpected(loaded.error()));
                                    return;
                                  }
                                  auto& game = games_[name];
                                  game = std::make_unique<LiveGame>(*services_, name, std::move(*loaded));
                                  log(LogLevel::debug, "game {} is in memory", static_cast<std::int64_t>(game->id()));
                                  for (const auto& caller : callers) caller(game.get());
                                });
}

bool Lobby::close(const std::string& name) {
  closed_.insert(name);
  const auto found = games_.find(name);
  if (loading_.contains(name) || (found != games_.end() && !found->second->wind_up(being_removed()))) return false;
  games_.erase(name);
  archive_.forget(name);
  return true;
}

void Lobby::change_host_key(std::string_view key) { host_key_hash_ = hash_of(key); }

void Lobby::prompt_computer() {
  using Names = std::vector<std::string>;
  services_->slowly<Names>([&store = services_->store] { return store.games_awaiting_computer(); },
                           [this](const OrFailure<Names>& names) {
                             for (const auto& name : names.value_or(Names{})) {
                               open(name, [](OrFailure<LiveGame*> game) {
                                 if (game) (*game)->prompt_computer();
                               });
                             }
                           });
}

void Lobby::put_away_idle_games() {
  const auto gone = std::erase_if(games_, [](const auto& entry) { return entry.second->idle(); });
  if (gone > 0) log(LogLevel::debug, "{} idle games have left memory; {} remain", gone, games_.size());
  services_->shelf.tidy();
}

}  // namespace starshell
