#include "client/stacks.hpp"

#include <algorithm>
#include <map>

#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

using Stack = std::vector<const wire::Piece*>;

// Its cell, or off the board its group.
std::string stack_name(const wire::Piece& piece) {
  return piece.has_at() ? cell_name(from_wire(piece.at())) : piece.group();
}

// "1 command, 3-5 rifle", or counted, "command, rifle ×3".
std::string stack_contents(const Stack& stack, bool labelled) {
  std::string text;
  for (auto first = stack.begin(); first != stack.end();) {
    auto last = first;
    const auto runs_on = [&](const wire::Piece* next) {
      const auto number = read_whole_number((*last)->label());
      return next->name() == (*first)->name() &&
             (!labelled || (number && read_whole_number(next->label()) == *number + 1));
    };
    while (last + 1 != stack.end() && runs_on(last[1])) ++last;
    if (!text.empty()) text += ", ";
    if (labelled) text += (*first)->label() + (last == first ? "" : "-" + (*last)->label()) + " ";
    text += (*first)->name().empty() ? "?" : (*first)->name();
    if (!labelled && last != first) text += fmt::format(" ×{}", last - first + 1);
    first = last + 1;
  }
  return text;
}

}  // namespace

bool is_stacked(const wire::View& view) {
  if (view.board().kind() == wire::Board::TABLE) return false;
  std::map<std::string, int> sizes;
  return std::ranges::any_of(view.pieces(), [&](const wire::Piece& piece) {
    return !piece.name().empty() && ++sizes[stack_name(piece)] > 2 && piece.symbol() == wire::Piece::FIGURE;
  });
}

Page stack_rows(const wire::View& view, std::span<const wire::Piece* const> pieces) {
  std::vector<Stack> stacks;
  Line unknown;
  for (const auto* piece : pieces) {
    if (piece->has_last_seen() || (piece->name().empty() && piece->has_at())) {
      unknown.add(" ").add(std::string(sign_of(view, *piece)) + stack_name(*piece), map_style(view, *piece));
      continue;
    }
    const auto stack =
        std::ranges::find(stacks, stack_name(*piece), [](const Stack& one) { return stack_name(*one[0]); });
    (stack == stacks.end() ? stacks.emplace_back() : *stack).push_back(piece);
  }
  Page page;
  for (auto& stack : stacks) {
    const bool own = is_own(view, stack[0]->side());
    if (!own) std::ranges::stable_sort(stack, {}, &wire::Piece::name);
    const bool ready = is_awaited(view) && std::ranges::any_of(stack, &wire::Piece::ready);
    Line line(ready ? "▸" : " ", style::good);
    line.add(stack_name(*stack[0]), side_style(view, stack[0]->side()))
        .add(" ")
        .hang_here()
        .add(stack_contents(stack, own));
    std::vector<std::string> badges;
    for (const auto* piece : stack) {
      for (const auto& badge : piece->badges()) {
        if (std::ranges::count(badges, badge) > 0) continue;
        line.add(badges.empty() ? " " : ", ").add(badge, {.ink = 3});
        badges.push_back(badge);
      }
    }
    page.push_back(line);
  }
  if (unknown.width() > 0) page.push_back(unknown);
  return page;
}

}  // namespace starshell::cli
