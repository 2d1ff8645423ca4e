// A finished game's record as a file of JSON. This header includes protobuf.
#pragma once

#include <string>

#include "common/protocol.hpp"
#include "common/refusal.hpp"
#include "starshell/v1/record.pb.h"

namespace starshell {

inline constexpr std::uint32_t record_format = 1;
inline constexpr std::size_t max_record_bytes = std::size_t{32} << 20;  // on the wire
inline constexpr std::size_t max_record_file_bytes = std::size_t{256} << 20;
inline constexpr int max_record_entries = 100'000;

inline constexpr std::uint32_t spectator_seat = 8;
inline constexpr std::uint32_t umpire_seat = 9;

// Refuses a record that lacks a part or names a seat that the game does not have. It does not ask whether it is honest.
OrRefusal<void> check_form(const wire::Record& record);

// The record that comes back has passed `check_form`.
OrRefusal<wire::Record> read_record(const std::string& path);

// Each entry has a line to itself.
OrRefusal<std::string> record_json(wire::Record record);

// "Raiders", "the spectators", "the umpire".
std::string seat_name(const wire::Record& record, std::uint32_t seat);

// Null if the viewer was told nothing.
const wire::Update* told_to(const wire::Record::Entry& entry, std::uint32_t viewer);

inline bool is_ruling(const wire::Record::Entry& entry) {
  return entry.kind() == "order" && entry.seat() == umpire_seat;
}

}  // namespace starshell
