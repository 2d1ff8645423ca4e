#include "engine/faces.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>

#include "engine/invariant.hpp"

namespace starshell {
namespace {

using Hash = std::array<std::uint8_t, 32>;

Hash blake2b(std::span<const std::uint8_t> message, std::span<const std::uint8_t> key = {}) {
  static const bool ready = sodium_init() >= 0;
  ensure(ready, "libsodium could not start");
  Hash hash{};
  crypto_generichash(hash.data(), hash.size(), message.data(), message.size(), key.data(), key.size());
  return hash;
}

void append_little_endian(std::vector<std::uint8_t>& bytes, std::uint64_t value) {
  for (int shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<std::uint8_t>(value >> shift));
}

}  // namespace

void Thrown::overrule(std::size_t first, std::span<const int> with, std::string_view why) {
  if (natural.empty()) natural = faces;
  std::ranges::copy(with, faces.begin() + static_cast<std::ptrdiff_t>(first));
  if (!why.empty()) reason = why;
}

std::vector<Roll> rolls_of(const Question& question, const Thrown& thrown) {
  auto rolls = rolls_of(question, thrown.faces);
  if (thrown.natural.empty()) return rolls;
  auto next = thrown.natural.begin();
  for (auto& roll : rolls) {
    const std::vector natural(next, next + std::ssize(roll.faces));
    next += std::ssize(roll.faces);
    // Of two opposed rolls, one that was left alone is not marked.
    if (natural == roll.faces && thrown.natural != thrown.faces) continue;
    roll.natural = natural;
    roll.reason = thrown.reason;
    roll.text += fmt::format(" [overruled by the umpire from a natural {}{}{}]", fmt::join(natural, " "),
                             thrown.reason.empty() ? "" : ", because ", thrown.reason);
  }
  return rolls;
}

Thrown Faces::roll(const Question& question) {
  const Throw& dice = throw_of(question);
  Thrown thrown{std::string(dice.purpose), dice.audience.bits(), dice.sides,
                std::holds_alternative<Opposed>(question) ? 2U : 1U};
  for (int left = faces_needed(question); left > 0; --left) thrown.faces.push_back(draw(dice.audience, dice.sides));
  return thrown;
}

std::string DiceKeys::commitment() const {
  const Hash hash = blake2b(seed);
  return {hash.begin(), hash.end()};
}

void DiceKeys::contribute(std::string_view contribution) {
  std::vector<std::uint8_t> message(contributions.begin(), contributions.end());
  message.insert(message.end(), contribution.begin(), contribution.end());
  contributions = blake2b(message);
}

int CommittedFaces::draw(Audience audience, int sides) {
  ensure(sides >= 1, "a die has no faces");
  auto count = std::ranges::find(keys_.counts, audience.bits(), &DrawCount::audience);
  if (count == keys_.counts.end()) count = keys_.counts.insert(count, {audience.bits(), 0});

  // A number from the incomplete last round of faces would favour the low ones, and is drawn again.
  const auto faces = static_cast<std::uint64_t>(sides);
  const std::uint64_t fair_below = (std::uint64_t{1} << 32) / faces * faces;
  std::uint64_t number = fair_below;
  while (number >= fair_below) {
    std::vector<std::uint8_t> message(keys_.contributions.begin(), keys_.contributions.end());
    append_little_endian(message, audience.bits());
    append_little_endian(message, count->drawn++);
    const Hash hash = blake2b(message, keys_.seed);
    number = 0;
    for (std::size_t byte = 0; byte < 4; ++byte) number |= std::uint64_t{hash[byte]} << (8 * byte);
  }
  drawn_.push_back({audience.bits(), sides, static_cast<int>(number % faces) + 1});
  return drawn_.back().face;
}

int RecordedFaces::draw(Audience /*audience*/, int sides) {
  ensure(!left_.empty(), "the recorded faces ran out");
  const int face = left_.front();
  ensure(face >= 1 && face <= sides, "a recorded face is not on the die");
  left_ = left_.subspan(1);
  return face;
}

}  // namespace starshell
