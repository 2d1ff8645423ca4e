#include "host/secrets.hpp"

#include <sodium.h>

#include <algorithm>
#include <ctime>

#include "host/surroundings.hpp"

namespace starshell {
namespace {

// No punctuation, which chat programs take for markup, and none of the letters that pass for digits.
std::string spelled(const Seed& random, std::size_t length) {
  constexpr std::string_view alphabet = "0123456789abcdefghjkmnpqrstvwxyz";
  std::string text;
  for (std::size_t i = 0; i < length; ++i) text += alphabet[random.at(i) % alphabet.size()];
  return text;
}

}  // namespace

std::string secret_from(const Seed& random) { return spelled(random, 26); }

std::string secret_for_order(std::string_view key, std::string_view order_id) {
  Seed derived;
  std::ranges::copy(hash_of(std::string("invitation").append(key).append(order_id)), derived.begin());
  return secret_from(derived);
}

std::string game_name_from(const Seed& random) { return spelled(random, 12); }

std::string hash_of(std::string_view bytes) {
  std::string hash(crypto_generichash_BYTES, '\0');
  crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(),
                     reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), nullptr, 0);
  return hash;
}

Surroundings real_surroundings(Threads threads) {
  if (sodium_init() < 0) throw std::runtime_error("The system has no source of randomness.");
  return {.threads = std::move(threads),
          .now = [] { return std::int64_t{std::time(nullptr)}; },
          .random =
              [](std::string_view) {
                Seed bytes;
                randombytes_buf(bytes.data(), bytes.size());
                return bytes;
              }};
}

}  // namespace starshell
