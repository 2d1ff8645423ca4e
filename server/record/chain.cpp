#include "record/chain.hpp"

#include <sodium.h>

#include "engine/codec.hpp"

namespace starshell {
namespace {

constexpr std::size_t usual_bytes = 512;  // that are hashed at once

std::string hashed(std::string_view bytes) {
  static const bool ready = sodium_init() >= 0;
  ensure(ready, "libsodium could not start");
  std::string hash(crypto_generichash_BYTES, '\0');
  crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(),
                     reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), nullptr, 0);
  return hash;
}

template <class Number>
void put_number(std::string& out, Number number) {
  std::array<char, 8> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<char>(static_cast<std::uint64_t>(number) >> 8 * i);
  out.append(bytes.data(), bytes.size());
}

void put_bytes(std::string& out, std::string_view bytes) {
  put_number(out, bytes.size());
  out += bytes;
}

}  // namespace

std::vector<Draw> faces_in(std::string_view dice) {
  std::vector<Draw> faces;
  if (dice.empty()) return faces;
  Decoder in(dice);
  codec::read(in, faces);
  return faces;
}

std::string terms_of(const ScenarioFiles& files, bool umpire, bool shuffle, std::string_view commitment) {
  std::string terms = hashed(files.scenario) + hashed(files.tables);
  if (!files.house_rules.empty()) terms += hashed(files.house_rules);
  put_number(terms, umpire);
  put_number(terms, shuffle);
  return terms.append(commitment);
}

void ToldHash::add(std::size_t viewer, std::string_view response) {
  bytes_.reserve(usual_bytes);
  put_number(bytes_, viewer);
  put_bytes(bytes_, response);
}

std::string ToldHash::finish() const { return hashed(bytes_); }

std::string Sealed::digest() const {
  std::string bytes;
  bytes.reserve(usual_bytes);
  put_number(bytes, number);
  put_number(bytes, at);
  put_number(bytes, revision);
  put_number(bytes, seat);
  put_number(bytes, withheld);
  put_bytes(bytes, kind);
  put_bytes(bytes, input);
  put_number(bytes, faces.size());
  for (const auto& drawn : faces) {
    put_number(bytes, drawn.audience);
    put_number(bytes, drawn.sides);
    put_number(bytes, drawn.face);
  }
  return hashed(bytes.append(told_hash));
}

std::string chained(std::string_view previous, std::string_view digest) {
  std::string bytes;
  bytes.reserve(previous.size() + digest.size());
  return hashed(bytes.append(previous).append(digest));
}

}  // namespace starshell
