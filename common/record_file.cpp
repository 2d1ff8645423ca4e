#include "common/record_file.hpp"

#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t hash_bytes = 32;
// A real record has one object to every 30 bytes or more, and each costs memory however empty it is.
constexpr std::ptrdiff_t most_json_objects = 8'000'000;
// The JSON reader spends some 300 bytes on each bracket that is open, even in a part that it has found wrong.
constexpr int deepest_record = 32;

// The reader also takes strings in single quotes.
bool is_nested_too_deep(std::string_view json) {
  int depth = 0;
  char closing_quote = 0;
  for (std::size_t at = 0; at < json.size() && depth <= deepest_record; ++at) {
    const char c = json[at];
    if (closing_quote != 0) {
      if (c == '\\') ++at;
      if (c == closing_quote) closing_quote = 0;
    } else if (c == '"' || c == '\'') {
      closing_quote = c;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return depth > deepest_record;
}

bool has_seat(const wire::Record& record, std::uint32_t seat) {
  return std::cmp_less(seat, record.sides_size()) || seat == spectator_seat || (seat == umpire_seat && record.umpire());
}

OrRefusal<void> check_entry_form(const wire::Record& record, const wire::Record::Entry& entry) {
  const bool seated = entry.kind() == "order" || entry.kind() == "claim";
  if ((seated && !entry.has_seat()) || !has_seat(record, entry.seat())) {
    return refuse("entry {} is from no seat of this game", entry.number());
  }
  if (entry.text().size() > max_order_bytes) {
    return refuse("the text of entry {} is over the limit of {} bytes", entry.number(), max_order_bytes);
  }
  for (const auto& told : entry.told()) {
    if (!told.has_viewer() || !has_seat(record, told.viewer()) || told_to(entry, told.viewer()) != &told.update()) {
      return refuse("entry {} tells a viewer that this game does not have, or one viewer twice", entry.number());
    }
  }
  return {};
}

// It reads pipes too, and stops at once if the file is plainly something else.
OrRefusal<std::string> read_json(const std::string& path) {
  const auto too_large = [&] {
    return refuse("{} is over the limit of {} MiB for a record.", printable(path), max_record_file_bytes >> 20);
  };
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size && size > max_record_file_bytes) {
    return too_large();
  }
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::string block(std::size_t{64} << 10, '\0');
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    const bool first = text.empty();
    text.append(block, 0, static_cast<std::size_t>(file.gcount()));
    if (text.size() > max_record_file_bytes) return too_large();
    if (!first) continue;
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
      return refuse("{} is in UTF-16. Save it as UTF-8.", printable(path));
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    text.erase(0, text.find_first_not_of(" \t\r\n"));
    if (!text.starts_with('{')) break;
  }
  if (!file.is_open() || file.bad()) return refuse("{} cannot be read: {}.", printable(path), std::strerror(errno));
  if (!text.starts_with('{')) {
    return refuse("{} is not a record, which is the JSON that \"starshell export\" writes.", printable(path));
  }
  if (std::ranges::count(text, '{') > most_json_objects) {
    return refuse("{} is over the limit of {} objects for a record.", printable(path), most_json_objects);
  }
  if (is_nested_too_deep(text)) {
    return refuse("{} is not a whole record: it is nested over {} deep.", printable(path), deepest_record);
  }
  return text;
}

OrRefusal<std::string> message_json(const google::protobuf::Message& message) {
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json);
  if (!status.ok()) return refuse("The record cannot be written as JSON: {}", printable(status.ToString()));
  return json;
}

}  // namespace

OrRefusal<void> check_form(const wire::Record& record) {
  if (record.format() != record_format) {
    if (record.format() == 0) return refuse("it names no format");
    return refuse("it is in format {}, and this version of Starshell reads format {}", record.format(), record_format);
  }
  if (record.seed().size() != hash_bytes || record.commitment().size() != hash_bytes) {
    return refuse("its seed and commitment must be {} bytes each", hash_bytes);
  }
  if (record.sides().empty() || std::cmp_greater(record.sides_size(), spectator_seat)) {
    return refuse("it must have from 1 to {} sides", spectator_seat);
  }
  if (record.entries().empty() || record.entries_size() > max_record_entries) {
    return refuse("it must have from 1 to {} entries", max_record_entries);
  }
  for (std::uint32_t seat = 0; seat <= umpire_seat; ++seat) {
    const auto wanted = has_seat(record, seat) || (seat == umpire_seat && record.no_truth().empty()) ? 1 : 0;
    if (std::ranges::count(record.openings(), seat, &wire::Record::Opening::viewer) != wanted) {
      return refuse("it must have one opening view for each viewer");
    }
  }
  if (std::ranges::any_of(record.openings(), [](const auto& opening) { return opening.viewer() > umpire_seat; })) {
    return refuse("it has an opening view for no viewer");
  }
  for (const auto& entry : record.entries()) {
    if (auto sound = check_entry_form(record, entry); !sound) return sound;
  }
  return {};
}

OrRefusal<wire::Record> read_record(const std::string& path) {
  const auto json = read_json(path);
  if (!json) return refuse(json);
  const google::protobuf::LogSilencer quiet;
  wire::Record record;
  if (const auto status = google::protobuf::util::JsonStringToMessage(*json, &record); !status.ok()) {
    const std::string message(status.message());
    return refuse("{} is not a whole record, or is from a newer Starshell. The JSON reader says {}.", printable(path),
                  quote(message.substr(0, message.find('\n'))));
  }
  if (const auto sound = check_form(record); !sound) {
    return refuse("{} is not a usable record: {}.", printable(path), sound.error().reason);
  }
  return record;
}

OrRefusal<std::string> record_json(wire::Record record) {
  google::protobuf::RepeatedPtrField<wire::Record::Entry> entries;
  entries.Swap(record.mutable_entries());
  auto json = message_json(record);
  if (!json) return json;
  json->back() = ',';
  *json += R"("entries":[)";
  for (const auto& entry : entries) {
    auto line = message_json(entry);
    if (!line) return line;
    *json += (json->ends_with('[') ? "\n" : ",\n") + *line;
  }
  *json += "\n]}\n";
  return json;
}

std::string seat_name(const wire::Record& record, std::uint32_t seat) {
  if (std::cmp_less(seat, record.sides_size())) return printable(record.sides(static_cast<int>(seat)).name());
  return seat == umpire_seat ? "the umpire" : "the spectators";
}

const wire::Update* told_to(const wire::Record::Entry& entry, std::uint32_t viewer) {
  const auto found = std::ranges::find(entry.told(), viewer, &wire::Record::Told::viewer);
  return found == entry.told().end() ? nullptr : &found->update();
}

}  // namespace starshell
