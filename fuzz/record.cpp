// Records, through `verify`. An input is the JSON of a file or, since JSON is slow to read and easy to break, the
// same message in binary. `verify` runs every check whatever the others find, so no hash keeps a change from the
// replay.
#include <google/protobuf/stubs/logging.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "common/record_file.hpp"
#include "fuzzing/desk.hpp"
#include "fuzzing/games.hpp"
#include "fuzzing/mutation.hpp"
#include "record/rerun.hpp"
#include "record/verify.hpp"
#include "rules/library.hpp"

namespace starshell::fuzz {
namespace {

OrRefusal<wire::Record> record_in(std::string_view input) {
  if (input.starts_with('{')) {
    const std::string path = scratch_file("record.json");
    std::ofstream(path, std::ios::binary) << input;
    return read_record(path);
  }
  wire::Record record;
  if (!record.ParseFromString(std::string(input))) return refuse("It is not a message.");
  if (const auto sound = check_form(record); !sound) return refuse(sound);
  return record;
}

bool verify_input(std::string_view input) {
  const google::protobuf::LogSilencer quiet;
  const auto record = record_in(input);
  return granted(record) && verify_record(library(), *record) == 0;
}

// The script's first orders on a real host, and then an end.
wire::Record record_of(const Script& script, bool umpired) {
  constexpr std::size_t orders_played = 5;
  Desk desk;
  wire::Request request;
  auto& create = *request.mutable_create();
  create.set_host_key(desk_key);
  create.set_file(script.files.scenario);
  create.set_house_rules(script.files.house_rules);
  create.set_umpire(umpired);
  const wire::Created game = desk.ask(desk.connect(), request).created();
  std::map<std::string, Caller*> seats;
  for (int seat = 0; seat < game.invitations_size(); ++seat) {
    desk.ask(*(seats[game.invitations(seat).seat()] = &desk.connect()), joining(game, seat));
  }
  auto orders = script.orders;
  orders.resize(std::min(orders.size(), orders_played));
  orders.emplace_back(orders.front().first, "team Quietly now");
  if (umpired) {
    for (const char* ruling : {"next roll 2", "rewind", "declare draw", "finish"})
      orders.emplace_back("umpire", ruling);
  } else {
    for (const auto& invitation : game.invitations()) orders.emplace_back(invitation.seat(), "resign");
  }
  std::size_t number = 0;
  for (const auto& [seat, order] : orders) desk.ask(*seats.at(seat), ordering(order, ++number));
  request.mutable_record();
  wire::Record record;
  const auto answer = desk.ask(*seats.at("spectator"), request);
  ensure(answer.has_record() && record.ParseFromString(answer.record().part()), "a seed's game has no record");
  return record;
}

// As if the rules had been revised part of the way through, which is when a record holds a stored state.
wire::Record with_a_state(wire::Record record) {
  const auto scenario = library().load({record.scenario(), record.tables(), record.house_rules()}, "record").value();
  // Far enough from the end for a rewind to find what it goes back to.
  const int last = std::max(record.entries_size() - 8, 0);
  Rerun rerun(*scenario, record, false);
  for (int i = 0; i <= last; ++i) {
    rerun.play(record.entries(i)).value();
    record.mutable_entries(i)->set_revision(0);
  }
  record.mutable_entries(last)->set_state(rerun.match().save());
  for (auto& entry : *record.mutable_entries()) entry.clear_chain();
  return record;
}

Texts record_seeds() {
  Texts seeds;
  bool umpired = false;
  for (const auto& script : scripts()) {
    umpired = !umpired;
    const auto record = record_of(script, umpired);
    if (seeds.empty()) seeds.push_back(record_json(record).value());
    seeds.push_back(record.SerializeAsString());
    seeds.push_back(with_a_state(record).SerializeAsString());
  }
  return seeds;
}

Texts record_dictionary() {
  return {"begin", "claim",  "order",        "announcement", "notice", "rewind",
          "undo",  "finish", "amend 1 to 2", "null",         "[]"};
}

void mutate_record(std::string& input, const Chance& chance) {
  const google::protobuf::LogSilencer quiet;
  wire::Record record;
  if (input.starts_with('{') || !record.ParseFromString(input)) return mutate_text(input, chance);
  auto& entries = *record.mutable_entries();
  const auto stored = std::ranges::find_if(entries, [](const auto& entry) { return !entry.state().empty(); });
  if (stored != entries.end() && chance.below(2) == 0) {
    // Most of a state is numbers of one byte, and any other length would spoil all that follows.
    std::string& state = *stored->mutable_state();
    state[chance.below(state.size())] = static_cast<char>(chance.below(chance.below(2) == 0 ? 24 : 56));
  } else if (!entries.empty() && chance.below(2) == 0) {
    mutate_message(entries[static_cast<int>(chance.below(static_cast<std::size_t>(entries.size())))], chance);
  } else {
    mutate_message(record, chance);
  }
  input = record.SerializeAsString();
}

}  // namespace

const Target record_target{"record", verify_input, record_seeds, record_dictionary, mutate_record};

}  // namespace starshell::fuzz
