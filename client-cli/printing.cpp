#include "client/printing.hpp"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wrappers.pb.h>

#include <array>
#include <ctime>

namespace starshell::cli {

void print(const Page& page) { Display::of(stdout).print(page); }

void print_unbroken(const Line& line) { fmt::print("{}\n", Display::of(stdout).paint(line)); }

std::string json_of(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (!status.ok()) throw Stop(Exit::refused, "The answer cannot be written as JSON: {}", status.ToString());
  return json;
}

std::string json_of(const std::string& text) {
  google::protobuf::StringValue value;
  value.set_value(text);
  return json_of(value);
}

std::string joined(const std::vector<std::string>& items) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ",") + item;
  return text;
}

Exit print_json(const std::string& json) {
  fmt::print("{}\n", json);
  return Exit::done;
}

std::string date_text(std::int64_t seconds) {
  const std::time_t time = seconds;
  std::tm local{};
  std::array<char, 64> text{};
  if (::localtime_r(&time, &local) != nullptr) std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M %Z", &local);
  return text.data();
}

}  // namespace starshell::cli
