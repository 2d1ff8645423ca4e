// A host on a real database, with threads that the test runs by hand, a repeatable clock and randomness, and a
// store that fails on request.
#pragma once

#include <deque>
#include <list>
#include <map>

#include "../store/scratch_folder.hpp"
#include "host/host.hpp"
#include "host/secrets.hpp"
#include "store/store.hpp"
#include "whispers.hpp"

namespace starshell {

class FlakyStore final : public Store {
 public:
  std::unique_ptr<Store> real;
  Commit::Outcome says = Commit::Outcome::saved;
  bool writes_anyway = false;
  bool reads_fail = false;
  std::vector<std::size_t> groups;  // the size of each

  Commit commit(std::span<Write> writes) override {
    groups.push_back(writes.size());
    if (says == Commit::Outcome::saved) return real->commit(writes);
    if (writes_anyway) real->commit(writes);
    return {says, "as asked"};
  }
  std::optional<StoredGame> game(const std::string& name) override { return reader().game(name); }
  StoredScenario scenario(const std::string& digest) override { return reader().scenario(digest); }
  std::vector<StoredUpdate> updates(const Page& page) override { return reader().updates(page); }
  std::vector<Entry> entries(GameId game, std::int64_t after, std::size_t most) override {
    return reader().entries(game, after, most);
  }
  std::optional<std::string> answer(GameId game, std::size_t seat, const std::string& order_id) override {
    return reader().answer(game, seat, order_id);
  }
  StoredStep step(GameId game, std::int64_t number) override { return reader().step(game, number); }
  std::vector<std::string> games_awaiting_computer() override { return reader().games_awaiting_computer(); }
  Census census() override { return reader().census(); }
  Timetable& timetable() override { return reader().timetable(); }
  Outbox& outbox() override { return reader().outbox(); }
  Postbag& postbag() override { return reader().postbag(); }
  Catalogue& catalogue() override { return reader().catalogue(); }

 private:
  Store& reader() const {
    if (reads_fail) throw StoreError("as asked");
    return *real;
  }
};

class Line final : public Connection {
 public:
  std::vector<std::string> bytes;
  std::vector<wire::Response> got;
  std::string from = "192.0.2.7";
  bool closed = false;
  std::uint32_t tag = 0;

  void send(std::string response) override {
    ensure(got.emplace_back().ParseFromString(response), "the host sent a malformed message");
    bytes.push_back(std::move(response));
  }
  void close() override { closed = true; }
  std::string address() const override { return from; }

  // The text of each update that it has been sent.
  std::vector<std::string> heard() const {
    std::vector<std::string> texts;
    for (const auto& response : got) {
      if (response.has_update()) texts.push_back(response.update().reports(0).text());
    }
    return texts;
  }
};

// A request, with one field set by `fill`.
template <class Fill>
wire::Request request(Fill fill) {
  wire::Request made;
  fill(made);
  return made;
}

inline wire::Request order(const std::string& text, const std::string& id) {
  wire::Request made;
  made.mutable_order()->set_id(fmt::format("{:8}", id));
  made.mutable_order()->set_text(text);
  return made;
}

inline wire::Request sheet(const std::string& text, const std::string& id) {
  wire::Request made;
  made.mutable_sheet()->set_id(id.size() < 8 ? fmt::format("{:8}", id) : id);
  made.mutable_sheet()->set_text(text);
  return made;
}

inline wire::Request join(const std::string& game, const std::string& invitation, char key) {
  wire::Request made;
  made.mutable_join()->set_game(game);
  made.mutable_join()->set_invitation(invitation);
  if (key != 0) made.mutable_join()->set_key(std::string(key_bytes, key));
  made.mutable_join()->set_contribution(std::string(key_bytes, key));
  return made;
}

inline wire::Request history(std::uint64_t after) {
  return request([&](auto& made) { made.mutable_history()->set_after(after); });
}

inline wire::Request create(const std::string& file = "Hush", bool umpire = false) {
  wire::Request made;
  made.mutable_create()->set_host_key("host key");
  made.mutable_create()->set_file(file);
  made.mutable_create()->set_umpire(umpire);
  return made;
}

class Rig {
 public:
  // With the toy rules, unless it is given others.
  explicit Rig(const Library* library = nullptr) : library_(library != nullptr ? library : &rules) { restart(); }

  static Seed nth_draw(const std::string& stream, int number) {
    Seed seed;
    std::ranges::copy(hash_of(fmt::format("{} {}", stream, number)), seed.begin());
    return seed;
  }

  // As after a crash: whatever had not been run is lost, and every line is dead.
  void restart() {
    home.clear();
    pool.clear();
    writer.clear();
    host.reset();
    store.real.reset();
    start_on(std::move(open_store(database).value()));
  }

  void start_on(std::unique_ptr<Store> opened) {
    store.real = std::move(opened);
    const auto onto = [](std::deque<Task>& queue) { return [&queue](Task task) { queue.push_back(std::move(task)); }; };
    Surroundings surroundings{.threads = {onto(home), onto(pool), onto(writer)},
                              .now = [this] { return now; },
                              .random = [this](std::string_view stream) { return draw(std::string(stream)); }};
    host = std::make_unique<Host>(*library_, store, std::move(surroundings), "host key", host_limits);
    run_one(pool);  // its look for games that await the computer
    run_one(home);
  }

  static bool run_one(std::deque<Task>& queue) {
    if (queue.empty()) return false;
    const Task task = std::move(queue.front());
    queue.pop_front();
    task();
    return true;
  }

  void settle() {
    while (run_one(home) || run_one(pool) || run_one(writer)) {
    }
  }

  void settle_without(const std::deque<Task>& stalled) {
    while (run_one(home) || run_one(&stalled == &pool ? writer : pool)) {
    }
  }

  Line& connect() {
    host->connect(lines_.emplace_back());
    return lines_.back();
  }

  void send(Line& line, wire::Request made) const {
    made.set_protocol(protocol_version);
    made.set_tag(++line.tag);
    host->receive(line, made.SerializeAsString());
  }

  wire::Response ask(Line& line, wire::Request made) {
    send(line, std::move(made));
    settle();
    for (const auto& response : line.got) {
      if (response.tag() == line.tag) return response;
    }
    throw std::runtime_error("the request was not answered");
  }

  wire::Response ask(wire::Request made) { return ask(connect(), std::move(made)); }

  // Seats are numbered as in `Created.invitations`: red, blue, spectator, umpire. The keys are "a", "b" and so on.
  Line& seat(const wire::Created& game, int number) {
    Line& line = connect();
    const auto key = static_cast<char>('a' + number);
    ensure(ask(line, join(game.game(), game.invitations(number).secret(), key)).has_view(), "could not take a seat");
    return line;
  }

  ScratchFolder folder;
  std::string database = folder / "games.db";
  whispers::Rules rules;
  FlakyStore store;
  HostLimits host_limits = HostLimits::at_any_rate();  // from the next restart
  std::int64_t now = 1'000'000'000;                    // 2001-09-09 01:46:40 UTC
  std::deque<Task> home, pool, writer;
  std::unique_ptr<Host> host;

 private:
  Seed draw(const std::string& stream) { return nth_draw(stream, ++draws_[stream]); }

  const Library* library_;
  std::list<Line> lines_;
  std::map<std::string, int> draws_;
};

}  // namespace starshell
