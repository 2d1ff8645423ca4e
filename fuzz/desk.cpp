#include "fuzzing/desk.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "../tests/store/scratch_folder.hpp"
#include "common/file.hpp"
#include "host/secrets.hpp"
#include "rules/library.hpp"

namespace starshell::fuzz {

std::string scratch_file(const std::string& name) {
  static const ScratchFolder folder;
  return folder / name;
}

// The host catches exceptions, so one thrown here could be lost.
void Caller::send(std::string response) {
  wire::Response parsed;
  if (!parsed.ParseFromString(response)) fault = "the host sent a malformed message";
  const auto& failure = parsed.failure();
  if (failure.code() == wire::Failure::FROZEN || failure.code() == wire::Failure::NOT_SAVED ||
      failure.reason().starts_with("A fault in the server")) {
    fault = failure.reason();
  }
  if (parsed.tag() != 0) answers.push_back(std::move(parsed));
}

Desk::Desk(const std::string& database, int era) : path_(scratch_file(fmt::format("games-{}.db", era))) {
  for (const char* ending : {"-wal", "-shm"}) std::filesystem::remove(path_ + ending);
  std::ofstream(path_, std::ios::binary) << database;
  store_ = std::move(open_store(path_).value());
  const auto later = [this](Task task) { tasks_.push_back(std::move(task)); };
  const auto random = [this, era](std::string_view /*stream*/) {
    Seed seed{};
    std::ranges::copy(hash_of(fmt::format("{} {}", era, ++draws_)), seed.begin());
    return seed;
  };
  Surroundings surroundings{.threads = {later, later, later}, .now = [this] { return now; }, .random = random};
  host_ = std::make_unique<Host>(library(), *store_, std::move(surroundings), desk_key);
  settle();
}

Caller& Desk::connect() {
  host_->connect(callers_.emplace_back());
  return callers_.back();
}

void Desk::settle() {
  // The computer may have been given every side, and a whole game would take too long.
  constexpr int most_tasks = 400;
  for (int run = 0; run < most_tasks && !tasks_.empty(); ++run) {
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    task();
  }
  for (const auto& caller : callers_) {
    if (!caller.fault.empty()) throw std::logic_error(caller.fault);
  }
}

wire::Response Desk::ask(Caller& caller, wire::Request request) {
  const std::size_t answered = caller.answers.size();
  request.set_protocol(protocol_version);
  request.set_tag(1);
  host_->receive(caller, request.SerializeAsString());
  settle();
  return caller.answers.at(answered);
}

std::string Desk::shut() && {
  tasks_.clear();
  host_.reset();
  store_.reset();
  return read_file(path_, std::size_t{16} << 20).value();
}

wire::Request joining(const wire::Created& game, int seat) {
  wire::Request request;
  auto& join = *request.mutable_join();
  join.set_game(game.game());
  join.set_invitation(game.invitations(seat).secret());
  join.set_key(std::string(key_bytes, static_cast<char>('a' + seat)));
  join.set_contribution(join.key());
  return request;
}

wire::Request ordering(std::string_view text, std::size_t number) {
  wire::Request request;
  request.mutable_order()->set_id(fmt::format("{:08}", number));
  request.mutable_order()->set_text(std::string(text));
  return request;
}

}  // namespace starshell::fuzz
