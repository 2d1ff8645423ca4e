// A TOML file as a plain tree that remembers its lines, what has been read from it, and the mistakes found in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/place.hpp"

namespace starshell {

struct Node {
  enum class Kind { table, list, text, number, flag, other };

  Kind kind = Kind::table;
  int line = 1;
  std::string key;         // as it was written
  std::string folded_key;  // lower case, with underscores for spaces and hyphens
  std::string text;
  std::int64_t thousandths = 0;  // a number, or 1 for true
  std::vector<Node> children;
  Unit unit = Unit::centimetre;  // of its file

  bool read = false;
  std::vector<std::string> keys_asked;  // of a table: what to suggest for a key that nobody read
};

class Document {
 public:
  // Takes UTF-8 with or without a BOM, or UTF-16. If the text is not TOML the root is empty.
  Document(std::string_view text, std::string_view file_name);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Node& root() { return root_; }

  // Says what the file's lengths are in.
  void measure_in(Unit unit);

  // Takes over another file's mistakes, and whatever its table of that key has that this one's lacks. Once only. Its
  // lines are counted on from the last of this file's, and `mistakes` gives each its own file and number again.
  void underlay(Document& other, std::string_view key);
  bool is_underlaid(int line) const { return line > lines_ && !underlaid_name_.empty(); }

  void mistake(int line, std::string cause);
  bool sound() const { return mistakes_.empty(); }

  // Call when reading is done: every key that was not read is a mistake.
  void reject_unread_keys();

  // "FILE:LINE: cause", one to a line, in order.
  std::string mistakes() const;

 private:
  void reject_unread_keys(const Node& node);

  std::string file_name_;
  int lines_ = 1;
  std::string underlaid_name_;
  Node root_;
  std::vector<std::pair<int, std::string>> mistakes_;
  bool more_mistakes_ = false;
};

// The form in which keys and choices are compared.
std::string fold_key(std::string_view key);

// The cause to give for a key that must be there. It is withdrawn if the key turns out to be misspelt.
std::string key_is_missing(std::string_view key);

}  // namespace starshell
