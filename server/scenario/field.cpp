#include "scenario/field.hpp"

#include <algorithm>
#include <set>

#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t longest_name = 60;

}  // namespace

Field Field::child(Node* node, std::string name) const {
  Field field = *this;
  field.node_ = node;
  field.name_ = std::move(name);
  if (node != nullptr) {
    node->read = true;
    field.line_ = node->line;
  }
  return field;
}

bool Field::is(Node::Kind kind, std::string_view wanted) const {
  if (node_ == nullptr) return false;
  if (node_->kind != kind) mistake("{} must be {}.", quote(name_), wanted);
  return node_->kind == kind;
}

Field Field::operator[](std::string_view key) const {
  if (!is(Node::Kind::table, "a table of keys")) {
    Field absent = child(nullptr, std::string(key));
    absent.excused_ = excused_ || node_ != nullptr;
    return absent;
  }
  const std::string folded = fold_key(key);
  if (std::ranges::count(node_->keys_asked, folded) == 0) node_->keys_asked.push_back(folded);
  const auto found = std::ranges::find(node_->children, folded, &Node::folded_key);
  return child(found == node_->children.end() ? nullptr : &*found, std::string(key));
}

Field Field::unless_underlaid() const { return document_->is_underlaid(line_) ? child(nullptr, name_) : *this; }

Field Field::required() const {
  if (node_ == nullptr && !excused_) mistake("{}", key_is_missing(name_));
  return *this;
}

std::vector<Field> Field::items(std::size_t most) const {
  std::vector<Field> fields;
  const bool single_brackets = node_ != nullptr && node_->kind == Node::Kind::table;
  if (!is(Node::Kind::list, single_brackets ? "a list: give its heading double brackets" : "a list in brackets"))
    return fields;
  if (node_->children.size() > most) {
    mistake("{} may list {} at most; this lists {}.", quote(name_), most, node_->children.size());
    return fields;
  }
  for (auto& item : node_->children) fields.push_back(child(&item, name_));
  return fields;
}

std::vector<Field> Field::tables(std::size_t most) const {
  auto fields = items(most);
  std::erase_if(fields, [](const Field& item) {
    if (item.node_->kind == Node::Kind::table) return false;
    item.mistake("Each item of {} must be a table of keys: {{ key = value, ... }}.", quote(item.name_));
    return true;
  });
  return fields;
}

std::vector<Field> Field::entries(std::size_t most) const {
  std::vector<Field> fields;
  if (!is(Node::Kind::table, "a table of keys")) return fields;
  if (node_->children.size() > most) {
    mistake("{} may have {} keys at most; this has {}.", quote(name_), most, node_->children.size());
    return fields;
  }
  std::set<std::string_view> keys;
  for (auto& entry : node_->children) {
    fields.push_back(child(&entry, printable(entry.key)));
    if (!keys.insert(entry.folded_key).second) fields.back().mistake("{} is given twice.", quote(entry.key));
  }
  return fields;
}

std::optional<std::string> Field::text(std::size_t most_characters) const {
  if (!is(Node::Kind::text, "text in quotes")) return std::nullopt;
  const std::string shown = printable(node_->text);
  std::string words;
  for (const auto word : split(shown)) words.append(words.empty() ? "" : " ").append(word);
  const auto characters = std::ranges::count_if(words, [](char byte) { return (byte & 0xC0) != 0x80; });
  if (static_cast<std::size_t>(characters) <= most_characters) return words;
  mistake("{} may be {} characters long; this is {}.", quote(name_), most_characters, characters);
  return std::nullopt;
}

std::optional<std::string> Field::label() const {
  auto words = text(longest_name);
  if (!words || !fold(*words).empty()) return words;
  mistake("{} is empty.", quote(name_));
  return std::nullopt;
}

std::optional<std::string_view> Field::verbatim() const {
  if (!is(Node::Kind::text, "text in quotes")) return std::nullopt;
  return node_->text;
}

std::optional<bool> Field::flag() const {
  if (!is(Node::Kind::flag, "true or false, without quotes")) return std::nullopt;
  return node_->thousandths != 0;
}

std::optional<int> Field::thousandths(int lowest, int highest) const {
  if (!is(Node::Kind::number, "a number, without quotes")) return std::nullopt;
  if (node_->thousandths >= 1000LL * lowest && node_->thousandths <= 1000LL * highest) {
    return static_cast<int>(node_->thousandths);
  }
  mistake("{} must be from {} to {}.", quote(name_), lowest, highest);
  return std::nullopt;
}

std::optional<int> Field::whole(int lowest, int highest) const {
  const auto value = thousandths(lowest, highest);
  if (!value) return std::nullopt;
  if (*value % 1000 == 0) return *value / 1000;
  mistake("{} must be a whole number.", quote(name_));
  return std::nullopt;
}

std::optional<Length> Field::length(Length shortest, Length longest) const {
  if (!is(Node::Kind::number, fmt::format("a number of {}, without quotes", plural_of(unit())))) return std::nullopt;
  const Length value{millimetres_from(node_->thousandths, unit())};
  if (value >= shortest && value <= longest) return value;
  mistake("{} must be from {} to {}.", quote(name_), to_text(shortest, unit()), to_text(longest, unit()));
  return std::nullopt;
}

std::optional<Point> Field::point() const {
  if (!is(Node::Kind::list, "a place such as [30, 40]")) return std::nullopt;
  const auto& numbers = node_->children;
  const bool all_numbers =
      std::ranges::all_of(numbers, [](const Node& item) { return item.kind == Node::Kind::number; });
  if (all_numbers && numbers.size() == 2) {
    return Point{millimetres_from(numbers[0].thousandths, unit()), millimetres_from(numbers[1].thousandths, unit())};
  }
  mistake("A place is two numbers, such as [30, 40].{}",
          all_numbers && numbers.size() > 2 ? " Write a decimal with a point: [30.5, 40]." : "");
  return std::nullopt;
}

std::optional<std::size_t> Field::choice(std::span<const std::string> words) const {
  if (!is(Node::Kind::text, "text in quotes")) return std::nullopt;
  const std::string given = fold_key(node_->text);
  const auto found = std::ranges::find(words, given, fold_key);
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  mistake("{} cannot be {}; it may be {}.{}", quote(name_), quote(node_->text), listing(words, "or"),
          suggestion(node_->text, words));
  return std::nullopt;
}

}  // namespace starshell
