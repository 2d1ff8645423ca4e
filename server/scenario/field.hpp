// Reads typed values from a Document. A value that is wrong is recorded as a mistake and read as absent, so that one
// pass finds every mistake.
#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/document.hpp"
#include "common/place.hpp"

namespace starshell {

// A value in the file, or the place where one is missing.
class Field {
 public:
  explicit Field(Document& document) : document_(&document), node_(&document.root()), name_("The file") {}

  explicit operator bool() const { return node_ != nullptr; }
  int line() const { return line_; }
  const std::string& name() const { return name_; }
  bool is_text() const { return node_ != nullptr && node_->kind == Node::Kind::text; }
  bool is_list() const { return node_ != nullptr && node_->kind == Node::Kind::list; }
  bool is_table() const { return node_ != nullptr && node_->kind == Node::Kind::table; }
  // That of the file that it is in.
  Unit unit() const { return node_ != nullptr ? node_->unit : document_->root().unit; }

  // Whether the whole file is without a mistake so far.
  bool sound() const { return document_->sound(); }

  // A key of a table, whatever its case and with hyphens or underscores.
  Field operator[](std::string_view key) const;
  // Records a mistake if it is absent.
  Field required() const;
  // Absent if it is from the house rules.
  Field unless_underlaid() const;

  std::vector<Field> items(std::size_t most) const;
  // The items of a list of tables, without any that is something else.
  std::vector<Field> tables(std::size_t most) const;
  // Every key of a table whose keys are the author's own.
  std::vector<Field> entries(std::size_t most) const;

  // Printable, on one line and trimmed; a name also has single spaces and is not empty.
  std::optional<std::string> text(std::size_t most_characters) const;
  std::optional<std::string> label() const;
  // Text as it stands, which must not be shown to anyone.
  std::optional<std::string_view> verbatim() const;
  std::optional<bool> flag() const;
  std::optional<int> whole(int lowest, int highest) const;
  std::optional<int> thousandths(int lowest, int highest) const;  // the bounds are whole numbers
  // In its unit, to the nearest millimetre.
  std::optional<Length> length(Length shortest, Length longest) const;
  // [x, y], likewise.
  std::optional<Point> point() const;
  // Which of the words it is, whatever its case and with hyphens, spaces or underscores.
  std::optional<std::size_t> choice(std::span<const std::string> words) const;

  template <class Enum>
  std::optional<Enum> one_of(std::initializer_list<std::string_view> words) const {
    const auto chosen = choice(std::vector<std::string>(words.begin(), words.end()));
    return chosen ? std::optional(static_cast<Enum>(*chosen)) : std::nullopt;
  }

  template <class... Args>
  void mistake(fmt::format_string<Args...> cause, Args&&... args) const {
    document_->mistake(line_, fmt::format(cause, std::forward<Args>(args)...));
  }

 private:
  Field child(Node* node, std::string name) const;
  bool is(Node::Kind kind, std::string_view wanted) const;

  Document* document_;
  Node* node_;
  std::string name_;
  int line_ = 1;
  bool excused_ = false;  // it is absent because what should hold it is no table
};

// Replaces a figure if the file gives one: how a scenario overrides a rule set's tables.
template <class T, class U>
void override_with(T& figure, const std::optional<U>& given) {
  if (given) figure = *given;  // NOLINT(bugprone-optional-value-conversion): the figure may be optional too
}

}  // namespace starshell
