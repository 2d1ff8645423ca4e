#include "fuzzing/mutation.hpp"

#include <google/protobuf/message.h>

#include <array>

#include "common/text.hpp"

namespace starshell::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr std::array<std::int64_t, 20> edges{0,     -1,    1,       2,       8,       9,         10,
                                             255,   256,   999,     2000,    32767,   46341,     65536,
                                             -9999, 99999, 1000000, 2147483, 1 << 30, 2147483647};

std::int64_t some_number(const Chance& chance) {
  if (chance.below(2) == 0) return static_cast<std::int64_t>(chance.below(chance.below(2) == 0 ? 12 : 130));
  return edges.at(chance.below(edges.size())) * (chance.below(8) == 0 ? -1 : 1) + (chance.below(8) == 0 ? 1 : 0);
}

std::string some_numeral(const Chance& chance) {
  constexpr std::array odd{"0.001", "0.05", "-0.0", "1e9", "1e-9", "1e308", "9223372036854775807", "4294967296"};
  return chance.below(6) == 0 ? odd.at(chance.below(odd.size())) : std::to_string(some_number(chance));
}

// The first run of those characters after a random place; it is empty if there is none.
std::string_view some_run(std::string_view text, std::string_view characters, const Chance& chance) {
  auto start = text.find_first_of(characters, chance.below(text.size()));
  if (start == text.npos) return text.substr(text.size());
  start = text.find_last_not_of(characters, start) + 1;
  return text.substr(start, text.find_first_not_of(characters, start) - start);
}

// What lies between the two marks that are nearest to a random place.
std::string_view some_stretch(std::string_view text, char mark, const Chance& chance) {
  const auto start = text.rfind(mark, chance.below(text.size())) + 1;
  return text.substr(start, text.find(mark, start) - start);
}

// Mostly a field that is set already.
const FieldDescriptor* some_field(const Message& message, const Chance& chance) {
  std::vector<const FieldDescriptor*> fields;
  if (chance.below(4) != 0) message.GetReflection()->ListFields(message, &fields);
  const auto* const type = message.GetDescriptor();
  if (fields.empty()) {
    for (int i = 0; i < type->field_count(); ++i) fields.push_back(type->field(i));
  }
  return fields.empty() ? nullptr : fields[chance.below(fields.size())];
}

void mutate_repeated(Message& message, const FieldDescriptor* field, const Chance& chance) {
  const auto& fields = *message.GetReflection();
  const int size = fields.FieldSize(message, field);
  const auto some_item = [&] { return static_cast<int>(chance.below(static_cast<std::size_t>(size))); };
  if (size > 0 && chance.below(6) == 0) {
    fields.SwapElements(&message, field, some_item(), size - 1);
    if (chance.below(2) == 0) fields.RemoveLast(&message, field);
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    if (size > 0 && chance.below(6) != 0) {
      return mutate_message(*fields.MutableRepeatedMessage(&message, field, some_item()), chance);
    }
    Message& added = *fields.AddMessage(&message, field);
    if (size > 0) added.CopyFrom(fields.GetRepeatedMessage(message, field, some_item()));
    mutate_message(added, chance);
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    std::string text = size > 0 ? fields.GetRepeatedString(message, field, some_item()) : "";
    if (chance.below(2) == 0) mutate_text(text, chance);
    fields.AddString(&message, field, printable(text));
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_UINT32) {
    fields.AddUInt32(&message, field, static_cast<std::uint32_t>(some_number(chance)));
  }
}

}  // namespace

void mutate_text(std::string& text, const Chance& chance) {
  if (text.empty() || chance.below(3) == 0) return chance.scramble(text);
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-0123456789";
  const auto replace = [&](std::string_view part, const std::string& with) {
    text.replace(static_cast<std::size_t>(part.data() - text.data()), part.size(), with);
  };
  const auto line = some_stretch(text, '\n', chance);
  switch (chance.below(9)) {
    case 0: return replace(line, "");
    case 1: return replace(line, fmt::format("{}\n{}", line, some_stretch(text, '\n', chance)));
    case 2: return replace(some_run(text, letters, chance), std::string(some_run(text, letters, chance)));
    case 3: return replace(some_stretch(text, '"', chance), std::string(some_stretch(text, '"', chance)));
    case 4: {
      const auto item = some_stretch(text, ',', chance);
      std::string many(item);
      for (auto more = std::size_t{1} << chance.below(8); more > 0; --more) many.append(",").append(item);
      return replace(item, many);
    }
    case 5: {
      const auto part = some_run(text, letters, chance);
      std::string word(part);
      chance.scramble(word);
      return replace(part, word);
    }
    default: return replace(some_run(text, "0123456789", chance), some_numeral(chance));
  }
}

void mutate_message(Message& message, const Chance& chance) {
  const auto* const field = some_field(message, chance);
  if (field == nullptr) return;
  const auto& fields = *message.GetReflection();
  if (chance.below(16) == 0) return fields.ClearField(&message, field);
  if (field->is_repeated()) return mutate_repeated(message, field, chance);
  const std::int64_t number = some_number(chance);
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE: return mutate_message(*fields.MutableMessage(&message, field), chance);
    case FieldDescriptor::CPPTYPE_BOOL: return fields.SetBool(&message, field, !fields.GetBool(message, field));
    case FieldDescriptor::CPPTYPE_ENUM: return fields.SetEnumValue(&message, field, static_cast<int>(number));
    case FieldDescriptor::CPPTYPE_INT32: return fields.SetInt32(&message, field, static_cast<std::int32_t>(number));
    case FieldDescriptor::CPPTYPE_INT64: return fields.SetInt64(&message, field, number);
    case FieldDescriptor::CPPTYPE_UINT32: return fields.SetUInt32(&message, field, static_cast<std::uint32_t>(number));
    case FieldDescriptor::CPPTYPE_UINT64: return fields.SetUInt64(&message, field, static_cast<std::uint64_t>(number));
    case FieldDescriptor::CPPTYPE_STRING: {
      std::string text = fields.GetString(message, field);
      is_utf8(text) ? mutate_text(text, chance) : chance.scramble(text);
      // Protobuf would refuse the whole message for a string that is not UTF-8.
      if (field->type() == FieldDescriptor::TYPE_STRING && !is_utf8(text)) text = printable(text);
      return fields.SetString(&message, field, text);
    }
    default: return;
  }
}

}  // namespace starshell::fuzz
