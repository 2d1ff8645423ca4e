// Reads a typed line as an order, from the verbs' patterns alone. view.proto describes the patterns.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/refusal.hpp"

namespace starshell {

struct Verb {
  std::string name;
  std::vector<std::string> patterns;  // each begins with the name, or with "name|other name"
  std::string help;
  bool any_time = false;    // a side may give it out of turn
  bool umpire_too = false;  // and so may the umpire, whose phrase has a slot UMPIRE that names him
};

// One way to read a line: its verb, the pattern that fits, and the words in each slot as they were typed.
struct Phrase {
  std::string verb;
  std::size_t pattern = 0;
  std::vector<std::pair<std::string, std::string>> slots;

  // Empty for a slot that was left out.
  std::string_view operator[](std::string_view slot) const;
};

class Grammar {
 public:
  explicit Grammar(std::vector<Verb> verbs);

  const std::vector<Verb>& verbs() const { return verbs_; }

  // The readings of the line, at least one. There are several when a name holds a word of the pattern, as in
  // "spot 21 with Man with no name"; only the rules can tell which is meant.
  OrRefusal<std::vector<Phrase>> read(std::string_view line) const;

  // What may follow the finished words of a line: keywords in lower case, slots in capitals.
  std::vector<std::string> expected_after(std::string_view line) const;

  struct Part {
    std::string slot;                    // empty for a keyword
    std::vector<std::string> spellings;  // of a keyword
  };

 private:
  // A pattern with each optional part either taken or left out.
  struct Form {
    std::size_t verb = 0;
    std::size_t pattern = 0;
    std::vector<Part> parts;
  };

  std::vector<Verb> verbs_;
  std::vector<Form> forms_;
};

}  // namespace starshell
