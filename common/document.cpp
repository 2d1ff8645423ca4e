#include "common/document.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <map>

#include "common/protocol.hpp"
#include "common/saved_text.hpp"
#include "common/text.hpp"

namespace starshell {
namespace {

constexpr std::size_t most_mistakes = 50;
constexpr int deepest_nesting = 16;
// In a whole file. Names with full stops in them may be taken for dotted keys, so there is room for some.
constexpr int most_surplus_dots = 1000;
// Both are well above what the largest scenario needs. Each value costs some 250 bytes however short it is, and toml++
// looks for a table that a heading or dotted key names among all those before it.
constexpr std::ptrdiff_t most_values = 500'000;
constexpr std::ptrdiff_t most_named_tables = 40'000;
constexpr double largest_number = 1e9;

bool is_numeral(char c) { return c >= '0' && c <= '9'; }

// Without a byte order mark, and with plain spaces and line ends for those that word processors and old Macs write.
std::string plain_utf8(std::string_view text) {
  std::string utf8 = without_utf16(text);
  if (utf8.starts_with("\ufeff")) boost::erase_first(utf8, "\ufeff");
  boost::replace_all(utf8, "\u00a0", " ");
  if (utf8.find('\n') == std::string::npos) std::ranges::replace(utf8, '\r', '\n');
  return utf8;
}

std::vector<std::string_view> toml_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find('\n', start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return lines;
}

// toml++ limits the nesting of brackets but not of dotted keys, and recurses over both. This is at least the number of
// dots in the line's keys; decimal points are not counted.
std::ptrdiff_t dots_in_keys(std::string_view line) {
  if (!trim(line).starts_with('[')) line = line.substr(0, line.rfind('=') + 1);
  std::ptrdiff_t dots = 0;
  for (const auto item : split(line, ",")) dots += std::max<std::ptrdiff_t>(std::ranges::count(item, '.') - 1, 0);
  const bool has_quotes = line.find_first_of("\"'") != std::string_view::npos;
  for (std::size_t i = 1; has_quotes && i < line.size(); ++i)
    dots += line[i] == '.' && !is_numeral(line[i - 1]) ? 1 : 0;
  return dots;
}

// The line's heading, or its keys whose last part follows a dot. A key in quotes is taken for one of those.
std::ptrdiff_t named_tables(std::string_view line) {
  constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- \t";
  const auto stop = line.find_first_of(",]\"'");
  std::ptrdiff_t tables = trim(line).starts_with('[') && stop != line.npos && line[stop] != ',' ? 1 : 0;
  for (auto at = line.find('=', 1); at != line.npos; at = line.find('=', at + 1)) {
    const auto before = line.find_last_not_of(bare, at - 1);
    if (before != line.npos && (line[before] == '.' || line[before] == '"' || line[before] == '\'')) ++tables;
  }
  return tables;
}

std::string too_deep() { return fmt::format("Tables and lists may be nested {} deep at most.", deepest_nesting); }

// What most likely caused a syntax error on this line, where toml++ cannot tell.
std::string_view hint_for(std::string_view line) {
  for (const auto* curly : {"\u201c", "\u201d", "\u201e"}) {
    if (line.find(curly) != std::string_view::npos) return " Use straight quotes (\"), not curly ones.";
  }
  if (line.starts_with("```")) return " Delete the lines of backticks that were copied with the text.";
  if (line.starts_with('{')) return " This is JSON, not TOML. If it is a map, \"import-map\" makes a scenario of it.";
  const auto equals = line.find('=');
  if (equals == std::string_view::npos) return "";
  const auto value = trim(line.substr(equals + 1, line.find('#', equals) - equals - 1));
  if (value.empty() || value.find_first_of("\"'[]{") != std::string_view::npos) return "";
  if (!is_numeral(value.front()) && value.front() != '-')
    return " Text needs quotes around it, and true and false are in lower case.";
  if (value.find(',') != std::string_view::npos)
    return " Write a decimal with a point (7.5), thousands with no comma, and a place as [30, 40].";
  return " Write the number alone, with no unit.";
}

Node convert(const toml::node& source, int depth, Document& document) {
  Node node;
  node.line = std::max(static_cast<int>(source.source().begin.line), 1);
  if (depth > deepest_nesting) {
    document.mistake(node.line, too_deep());
  } else if (const auto* table = source.as_table()) {
    node.children.reserve(table->size());
    for (const auto& [key, value] : *table) {
      Node& child = node.children.emplace_back(convert(value, depth + 1, document));
      child.key = key.str();
      child.folded_key = fold_key(child.key);
    }
    std::ranges::stable_sort(node.children, {}, &Node::line);
  } else if (const auto* list = source.as_array()) {
    node.kind = Node::Kind::list;
    node.children.reserve(list->size());
    for (const auto& item : *list) node.children.push_back(convert(item, depth + 1, document));
  } else if (const auto* text = source.as_string()) {
    node.kind = Node::Kind::text;
    node.text = text->get();
  } else if (const auto* flag = source.as_boolean()) {
    node.kind = Node::Kind::flag;
    node.thousandths = flag->get() ? 1 : 0;
  } else if (const auto* whole = source.as_integer()) {
    node.kind = Node::Kind::number;
    node.thousandths =
        std::llround(std::clamp(static_cast<double>(whole->get()), -largest_number, largest_number) * 1000);
  } else if (const auto* real = source.as_floating_point(); real != nullptr && !std::isnan(real->get())) {
    node.kind = Node::Kind::number;
    node.thousandths = std::llround(std::clamp(real->get(), -largest_number, largest_number) * 1000);
  } else {
    node.kind = Node::Kind::other;
  }
  return node;
}

template <class Visit>
void for_each_node(Node& node, const Visit& visit) {
  visit(node);
  for (auto& child : node.children) for_each_node(child, visit);
}

// A key that `under` has twice, in two spellings, is taken twice, so that it is still found out.
void fill_from(Node& under, Node& table) {
  std::map<std::string, std::size_t> own;
  for (std::size_t i = 0; i < table.children.size(); ++i) own.emplace(table.children[i].folded_key, i);
  for (auto& child : under.children) {
    const auto same = own.find(child.folded_key);
    if (same == own.end()) {
      table.children.push_back(std::move(child));
    } else if (table.children[same->second].kind == Node::Kind::table && child.kind == Node::Kind::table) {
      fill_from(child, table.children[same->second]);
    }
  }
}

}  // namespace

std::string fold_key(std::string_view key) {
  std::string folded = fold(key);
  std::ranges::replace_if(folded, [](char c) { return c == ' ' || c == '-'; }, '_');
  return folded;
}

std::string key_is_missing(std::string_view key) { return fmt::format("{} is missing here.", quote(key)); }

Document::Document(std::string_view text, std::string_view file_name) : file_name_(printable(file_name)) {
  if (text.size() > max_scenario_bytes) {
    mistake(1, fmt::format("A scenario file may be {} MiB at most.", max_scenario_bytes >> 20));
    return;
  }
  const std::string utf8 = plain_utf8(text);
  const auto lines = toml_lines(utf8);
  lines_ = static_cast<int>(lines.size());
  std::ptrdiff_t surplus_dots = 0;
  std::ptrdiff_t values = 0;
  std::ptrdiff_t tables = 0;
  for (std::size_t i = 0; i < lines.size() && sound(); ++i) {
    const int line = static_cast<int>(i) + 1;
    if (!is_utf8(lines[i])) mistake(line, "This line is not UTF-8. Save the file with the encoding UTF-8.");
    const auto dots = dots_in_keys(lines[i]);
    surplus_dots += std::max<std::ptrdiff_t>(dots - deepest_nesting, 0);
    values += std::ranges::count_if(lines[i], [](char c) { return c == ',' || c == '=' || c == ']'; });
    tables += dots + named_tables(lines[i]);
    if (surplus_dots > most_surplus_dots) {
      mistake(line, too_deep());
    } else if (values > most_values) {
      mistake(line, fmt::format("A file may hold {} values at most.", most_values));
    } else if (tables > most_named_tables) {
      mistake(line, fmt::format("A file may have {} headings and dotted keys at most.", most_named_tables));
    }
  }
  if (!sound()) return;
  try {
    root_ = convert(toml::parse(utf8), 0, *this);
  } catch (const toml::parse_error& error) {
    const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    // Its own limit is far beyond ours.
    const bool deep = error.description().find("TOML_MAX_NESTED_VALUES") != std::string_view::npos;
    mistake(static_cast<int>(line),
            deep ? too_deep() : fmt::format("{}.{}", printable(error.description()), hint_for(lines[line - 1])));
  }
}

void Document::measure_in(Unit unit) {
  for_each_node(root_, [&](Node& node) { node.unit = unit; });
}

void Document::underlay(Document& other, std::string_view key) {
  underlaid_name_ = other.file_name_;
  for (const auto& [line, cause] : other.mistakes_) mistake(lines_ + line, cause);
  std::erase_if(other.root_.children, [&](const Node& child) { return child.folded_key != key; });
  for_each_node(other.root_, [&](Node& node) {
    node.line += lines_;
    node.read = false;
  });
  fill_from(other.root_, root_);
}

void Document::mistake(int line, std::string cause) {
  std::pair found{line, std::move(cause)};
  if (std::ranges::find(mistakes_, found) != mistakes_.end()) return;
  if (mistakes_.size() < most_mistakes) {
    mistakes_.push_back(std::move(found));
  } else {
    more_mistakes_ = true;
  }
}

void Document::reject_unread_keys() { reject_unread_keys(root_); }

void Document::reject_unread_keys(const Node& node) {
  for (const auto& child : node.children) {
    if (more_mistakes_) return;
    if (child.read) {
      reject_unread_keys(child);
    } else if (std::ranges::count(node.keys_asked, child.folded_key) > 0) {
      mistake(child.line, fmt::format("{} is given twice.", quote(child.key)));
    } else if (!node.keys_asked.empty()) {
      // A misspelt key is one mistake, not two.
      if (const auto meant = closest(child.folded_key, node.keys_asked)) {
        std::erase(mistakes_, std::pair(node.line, key_is_missing(*meant)));
      }
      std::string advice = suggestion(child.folded_key, node.keys_asked);
      if (advice.empty()) advice = fmt::format(" The keys here are {}.", listing(node.keys_asked, "and"));
      mistake(child.line, fmt::format("Unknown key {}.{}", quote(child.key), advice));
    }
  }
}

std::string Document::mistakes() const {
  auto sorted = mistakes_;
  std::ranges::stable_sort(sorted, {}, &std::pair<int, std::string>::first);
  std::string text;
  for (const auto& [line, cause] : sorted) {
    const bool own = !is_underlaid(line);
    text += fmt::format("{}{}:{}: {}", text.empty() ? "" : "\n", own ? file_name_ : underlaid_name_,
                        own ? line : line - lines_, cause);
  }
  if (more_mistakes_) text += fmt::format("\n{}: There are more; these are the first {}.", file_name_, most_mistakes);
  return text;
}

}  // namespace starshell
