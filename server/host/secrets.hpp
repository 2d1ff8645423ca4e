// Making the secrets in links, and the hashes that are kept in their place.
#pragma once

#include <string>
#include <string_view>

#include "engine/match.hpp"

namespace starshell {

// 26 lower-case letters and digits: 130 bits.
std::string secret_from(const Seed& random);

// The secret of an invitation that an order makes. A repeat of the order must be told it again, and it may not be
// stored; so it is made from the sender's key, of which the server keeps only a hash.
std::string secret_for_order(std::string_view key, std::string_view order_id);

// 12 of the same. A game's name opens nothing.
std::string game_name_from(const Seed& random);

// BLAKE2b-256. Secrets are too random to guess, so a quick hash without salt is enough, and the time that it takes
// to compare two hashes gives nothing away.
std::string hash_of(std::string_view bytes);

}  // namespace starshell
