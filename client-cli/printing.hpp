// What commands print on the standard output: pages, dates and JSON.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/line.hpp"
#include "client/stop.hpp"

namespace google::protobuf {
class Message;
}

namespace starshell::cli {

void print(const Page& page);
// A link that a terminal breaks by itself can still be copied whole.
void print_unbroken(const Line& line);

// In the user's time zone, from seconds since 1970.
std::string date_text(std::int64_t seconds);

// Fields at their default value are written too, so that a script need not know the defaults.
std::string json_of(const google::protobuf::Message& message);
std::string json_of(const std::string& text);
// With commas between them.
std::string joined(const std::vector<std::string>& items);
Exit print_json(const std::string& json);

}  // namespace starshell::cli
