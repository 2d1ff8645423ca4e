// Each reader on an input of the usual size and on one ten times as large, in ordinary shapes and awkward ones.
// `x_time` and `x_heap` are how much more the larger takes: about 10 is linear, and about 100 quadratic.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

#include "common/record_file.hpp"
#include "common/sheet_orders.hpp"
#include "fuzzing/desk.hpp"
#include "fuzzing/games.hpp"
#include "heap.hpp"
#include "letter/reading.hpp"
#include "mail/wishes.hpp"
#include "record/verify.hpp"
#include "rules/library.hpp"

namespace starshell::bench {
namespace {

// `{0}` in the pattern is the count so far, and `{1}` and `{2}` are that as a place on a grid 100 wide.
std::string times(int count, const std::string& pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i % 100 * 3 + 1, i / 100 * 3 + 1);
  return text;
}

const std::string& ford() {
  static const std::string text = fuzz::project_file("fuzz/seeds/scenario/ford.toml");
  return text;
}

// The ford's sides on a larger table, with these keys.
std::string table_with(const std::string& keys) {
  return "title = 'T'\nrules = 'night-skirmish'\nturns = 9\ntable = { width = 400, height = 400 }\n" + keys +
         ford().substr(ford().find("[[sides]]"));
}

std::string map_with(const std::string& keys) {
  return R"({"resolution":{"map_size":{"x":310,"y":310}},)" + keys + "}";
}

std::string mail_of(const std::string& type, const std::string& body) {
  return "From: ann@example.net\nContent-Type: " + type + "\n\n" + body;
}

const Match& game() {
  static const auto scenario = library().load({ford()}, "ford").value();
  static const auto match = scenario->begin({}, {}).next;
  return *match;
}

const wire::View& first_view() {
  static const auto view = [] {
    wire::View seen;
    game().view({}, seen);
    return seen;
  }();
  return view;
}

wire::Created create_ford(fuzz::Desk& desk) {
  wire::Request request;
  request.mutable_create()->set_host_key(fuzz::desk_key);
  request.mutable_create()->set_file(ford());
  return desk.ask(desk.connect(), request).created();
}

// The JSON of a game of so many lines of chat.
std::string record_of(int lines) {
  fuzz::Desk desk;
  const auto created = create_ford(desk);
  std::array seats{&desk.connect(), &desk.connect()};
  desk.ask(*seats[0], fuzz::joining(created, 0));
  desk.ask(*seats[1], fuzz::joining(created, 1));
  std::size_t number = 0;
  for (int i = 0; i < lines; ++i) desk.ask(*seats[0], fuzz::ordering("say Who goes there?", ++number));
  desk.ask(*seats[0], fuzz::ordering("resign", ++number));
  std::string bytes;
  wire::Request request;
  for (std::size_t size = 1; bytes.size() < size;) {
    request.mutable_record()->set_offset(bytes.size());
    const auto answer = desk.ask(*seats[0], request);
    bytes += answer.record().part();
    size = answer.record().size();
  }
  wire::Record record;
  ensure(record.ParseFromString(bytes), "the game has no record");
  return record_json(record).value();
}

// Each returns whether the input was taken.
using Reader = bool (*)(const std::string& input);

bool scenario(const std::string& input) { return library().load(fuzz::files_in(input), "bench").has_value(); }

bool map(const std::string& input) { return library().import_map({input, "bench", "3", nullptr}).has_value(); }

bool reply(const std::string& input) {
  const auto read = letter::read_mail(input);
  if (read) benchmark::DoNotOptimize(mail::read_wishes(read->text, first_view()));
  return read.has_value();
}

bool order(const std::string& input) { return game().order({}, input, {}).has_value(); }

bool sheet(const std::string& input) {
  const auto lines = read_sheet(input);
  const auto rules = [](std::string_view text) {
    wire::Odds unused;
    return game().odds({}, text, unused);
  };
  return lines && !understand_sheet(*lines, first_view(), rules).empty();
}

bool frame(const std::string& input) {
  static fuzz::Desk desk("", 1);
  fuzz::Caller caller;
  desk.host().connect(caller);
  desk.host().receive(caller, input);
  desk.settle();
  desk.host().disconnect(caller);
  return !caller.closed;
}

bool record(const std::string& input) {
  const std::string path = fuzz::scratch_file("record.json");
  std::ofstream(path) << input;
  const auto read = read_record(path);
  if (!read) return false;
  // It prints its findings.
  std::fflush(stdout);
  const int kept = dup(STDOUT_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  const int status = verify_record(library(), *read);
  std::fflush(stdout);
  dup2(kept, STDOUT_FILENO);
  close(kept);
  close(nowhere);
  return status == 0;
}

// Protocol 1, tag 1, and one field of the request that holds these bytes.
std::string request_with(int field, const std::string& bytes) {
  wire::Request request;
  request.set_protocol(protocol_version);
  request.set_tag(1);
  request.GetReflection()->MutableUnknownFields(&request)->AddLengthDelimited(field, bytes);
  return request.SerializeAsString();
}

struct Shape {
  const char* name;
  Reader read;
  bool taken;  // at both sizes
  int usual;
  std::string (*of)(int count);
};

// clang-format off
const std::vector<Shape> shapes{
  {"scenario/walls", scenario, true, 500, [](int n) {
     return table_with(times(n, "[[terrain]]\nkind = 'wall'\npoints = [[{1}.5, {2}], [{1}.5, {2}.9]]\n")); }},
  {"scenario/one_line", scenario, true, 500, [](int n) {
     return table_with("terrain = [" + times(n, "{{kind='wall',points=[[{1}.5,{2}],[{1}.5,{2}.9]]}},") + "]\n"); }},
  {"scenario/named_walls", scenario, true, 500, [](int n) {
     return table_with(times(n, "[[terrain]]\nkind = 'wall'\nname = 'Wall {0}'\npoints = [[{1}.5, {2}], [{1}.5, {2}.9]]\n")); }},
  {"scenario/unknown_keys", scenario, false, 10'000, [](int n) { return table_with(times(n, "k{0} = 1\n")); }},
  {"scenario/dotted_keys", scenario, false, 1900, [](int n) { return table_with(times(n, "k{0}.a=1\nk{0}.b=1\n")); }},
  {"scenario/headings", scenario, false, 1900, [](int n) { return table_with(times(n, "[[k{0}]]\n[[k{0}]]\n")); }},
  {"scenario/late_headings", scenario, false, 1900, [](int n) { return table_with(times(n, "[k{0}.a]\n") + times(n, "[k{0}]\n")); }},
  {"scenario/deep", scenario, false, 100'000, [](int n) { return "a = " + times(n, "["); }},
  {"scenario/house_rules", scenario, false, 1200, [](int n) {
     return table_with("[conditions]\n" + times(10 * n, "a{0}=1\n")) + "#=== house rules\n[conditions]\n" + times(n, "b{0}=1\n"); }},

  {"map/walls", map, true, 500, [](int n) {
     return map_with(R"("line_of_sight":[)" + times(n, R"([{{"x":{1},"y":{2}}},{{"x":{1}.9,"y":{2}}}],)") + "]"); }},
  {"map/one_wall", map, true, 1000, [](int n) {
     return map_with(R"("line_of_sight":[[)" + times(n, R"({{"x":{1},"y":{2}}},)") + "]]"); }},
  {"map/picture", map, true, 100'000, [](int n) { return map_with(R"("image":"iVBORw0KGgoA)" + times(n, "AAAA") + '"'); }},
  {"map/unknown_keys", map, true, 20'000, [](int n) { return map_with(times(n, R"("k{0}":1,)")); }},
  {"map/deep", map, false, 40'000, [](int n) { return map_with(R"("a":)" + times(n, "[")); }},

  {"mail/orders", reply, true, 200, [](int n) { return mail_of("text/plain", times(n, "move Scout to {1},{2}\n")); }},
  {"mail/quotation", reply, true, 1500, [](int n) { return mail_of("text/plain", "end\n" + times(n, "> Line {0} of the report.\n")); }},
  {"mail/one_line", reply, true, 15'000, [](int n) { return mail_of("text/plain", times(n, "then ") + "end\n"); }},
  {"mail/stars", reply, true, 50'000, [](int n) { return mail_of("text/plain", times(n, "*") + "end" + times(n, "*")); }},
  {"mail/markers", reply, true, 1500, [](int n) {
     return mail_of("text/plain", times(n, std::string(letter::closing_marker) + "\n")); }},
  {"mail/attributions", reply, true, 600, [](int n) {
     return mail_of("text/plain", times(n, "On 2 May, Ann <ann@example.net> wrote:\n\n> end\n")); }},
  {"mail/html", reply, true, 1500, [](int n) { return mail_of("text/html", times(n, "<div><b>end</b> {0}</div>")); }},
  {"mail/html_deep", reply, false, 15'000, [](int n) { return mail_of("text/html", times(n, "<div>")); }},
  {"mail/html_stray_ends", reply, false, 10'000, [](int n) { return mail_of("text/html", times(n, "<b>") + times(n, "</i>")); }},
  {"mail/html_entities", reply, true, 15'000, [](int n) { return mail_of("text/html", times(n, "&amp;a")); }},
  {"mail/headers", reply, true, 1000, [](int n) { return times(n, "X-{0}: a\n") + mail_of("text/plain", "end"); }},
  {"mail/parameters", reply, true, 1000, [](int n) { return mail_of("text/plain" + times(n, ";\n p{0}=a"), "end"); }},
  {"mail/references", reply, true, 1000, [](int n) { return "References:" + times(n, " <{0}@a>\n") + mail_of("text/plain", "end"); }},
  {"mail/parts", reply, true, 9, [](int n) {
     return mail_of("multipart/mixed; boundary=b", times(n, "--b\n\nmove Scout to {1},{2}\n") + "--b--\n"); }},

  {"order/chat", order, true, 12, [](int n) { return "say" + times(n, " ho"); }},
  {"order/waypoints", order, false, 25, [](int n) { return "move Scout to 190,20 via" + times(n, " {1},{2}"); }},
  {"order/pieces", order, false, 30, [](int n) { return "hide " + times(n, "Scout,") + "Nobody"; }},
  {"order/keywords", order, false, 25, [](int n) { return "move" + times(n, " to via"); }},
  {"sheet/orders", sheet, true, 20, [](int n) { return times(n, "{0}. move Scout to 22,20 else hide Scout\n"); }},
  {"sheet/bullets", sheet, true, 6000, [](int n) { return times(n, "- ") + "end\n"; }},
  {"sheet/full_stops", sheet, true, 350, [](int n) { return "hide" + times(n, " 1."); }},
  {"sheet/one_line", sheet, true, 120, [](int n) { return "end" + times(n, " else end"); }},

  {"wire/points", frame, true, 250, [](int n) { return request_with(wire::Request::kSignalFieldNumber, times(n, "\x0a\x04\x08\x02\x10\x02")); }},
  {"wire/unknown_fields", frame, true, 700, [](int n) { return request_with(wire::Request::kPingFieldNumber, times(n, "\x78\x01")); }},
  {"wire/small_items", frame, true, 50'000, [](int n) { return request_with(wire::Request::kCreateFieldNumber, times(n, "\x7a\x01z")); }},
  {"wire/deep", frame, false, 1500, [](int n) { return request_with(wire::Request::kPingFieldNumber, times(n, "{{")); }},

  {"record/entries", record, true, 200, record_of},
  {"record/one_string", record, false, 200'000, [](int n) { return R"({"title":")" + times(n, "\\n") + "\"}"; }},
  {"record/empty_entries", record, false, 9000, [](int n) { return R"({"entries":[)" + times(n, "{{}},") + "{}]}"; }},
  {"record/deep", record, false, 20'000, [](int n) { return R"({"entries":)" + times(n, "["); }},
};
// clang-format on

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

// The two sizes take turns and the best time of each is kept, so that other work on the machine spoils neither.
void measure(benchmark::State& state, const Shape& shape) {
  const std::array inputs{shape.of(shape.usual), shape.of(10 * shape.usual)};
  std::array best{1e9, 1e9};
  for ([[maybe_unused]] const auto round : state) {
    for (std::size_t size = 0; size < 2; ++size) {
      const double start = thread_seconds();
      const bool taken = shape.read(inputs.at(size));
      best.at(size) = std::min(best.at(size), thread_seconds() - start);
      if (taken != shape.taken) return state.SkipWithError(taken ? "it was taken" : "it was refused");
    }
  }
  const auto heap = [&](std::size_t size) {
    return static_cast<double>(peak_heap_of([&] { shape.read(inputs.at(size)); }));
  };
  const double usual_heap = heap(0);
  state.counters = {{"bytes", static_cast<double>(inputs[0].size())},
                    {"seconds", best[0]},
                    {"heap", usual_heap},
                    {"x_time", best[1] / best[0]},
                    {"x_heap", heap(1) / usual_heap}};
}

[[maybe_unused]] const bool registered = [] {
  for (const auto& shape : shapes) {
    benchmark::RegisterBenchmark(shape.name, measure, shape)->Iterations(3)->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace starshell::bench
