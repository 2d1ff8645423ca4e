#include "company/known.hpp"

#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

const Stack* stack_at(const std::vector<Stack>& stacks, Point square) {
  for (const auto& stack : stacks) {
    if (stack.at == square) return &stack;
  }
  return nullptr;
}

}  // namespace

std::string_view in_words(Reacting reacting) {
  constexpr std::array<std::string_view, 4> words{"fire at will", "return fire only", "opportunity fire only",
                                                  "hold fire"};
  return words.at(static_cast<std::size_t>(reacting));
}

std::string name_of(const Details& base) { return fmt::format("{} {}", in_words(base.profile->kind), base.label); }

std::vector<Profile> profiles_of(const Bases& bases) {
  std::vector<Profile> profiles(bases.size());
  std::ranges::transform(bases, profiles.begin(), [](const Shown* base) { return *base->details.profile; });
  return profiles;
}

std::vector<ContactId> ids_of(const Bases& bases) {
  std::vector<ContactId> ids(bases.size());
  std::ranges::transform(bases, ids.begin(), &Shown::id);
  return ids;
}

bool Stack::ready() const {
  return std::ranges::any_of(bases, [](const Shown* base) { return base->ready && !base->details.secrets->acting; });
}

Outlook::Outlook(const Setting& setting, const Known& known) : setting_(setting), known_(known) {
  for (const auto& piece : known.pieces) {
    const bool ours = piece.details.side == side();
    if (ours) own_.push_back(&piece);
    if (ours && piece.details.secrets->acting) acting_.push_back(&piece);
    if (piece.last_seen) last_seen_.push_back(*piece.at);
    if (!piece.at || piece.last_seen) continue;
    auto& stacks = ours ? friends_ : enemies_;
    auto stack = std::ranges::lower_bound(stacks, *piece.at, {}, &Stack::at);
    if (stack == stacks.end() || stack->at != *piece.at) {
      stack = stacks.insert(stack, {*piece.at, ours ? piece.details.secrets->platoon : nullptr});
    }
    if (piece.details.profile) stack->bases.push_back(&piece);
  }
}

const Stack* Outlook::friend_at(Point square) const { return stack_at(friends_, square); }
const Stack* Outlook::enemy_at(Point square) const { return stack_at(enemies_, square); }

Bases Outlook::bases(std::span<const ContactId> ids) const {
  Bases found(ids.size());
  std::ranges::transform(ids, found.begin(), [&](ContactId id) { return &piece_with(known_.pieces, id); });
  return found;
}

bool Outlook::observed(Point square) const {
  return std::ranges::any_of(friends_, [&](const Stack& stack) { return sight().sees(stack.at, square); });
}

Target Outlook::target(const Stack& stack) const {
  return {stack.at, setting_.cover(stack.at), static_cast<int>(stack.bases.size()),
          stack.bases.empty() ? 0 : stack.bases.front()->details.profile->armour};
}

Motivating Outlook::motivating(const Stack& stack) const {
  std::optional<int> from_command;
  for (const auto* base : own_) {
    if (base->details.leads && base->details.secrets->platoon == stack.platoon) {
      from_command = squares_apart(*base->at, stack.at);
    }
  }
  return {motivation_score(tables(), stack.platoon->tanks, from_command), stack.platoon->quality};
}

}  // namespace starshell::company
