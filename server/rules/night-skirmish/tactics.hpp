// The `hard` computer player. Each order is worked out afresh from what its side knows.
#pragma once

#include "night/orders.hpp"

namespace starshell::night {

// During deployment: it places one marker at a time.
std::string next_posting(const Outlook& outlook, Random& random);

std::string best_order(const Outlook& outlook, const Opponent& opponent, Random& random);

// "shoot 21 with 7".
std::string against(std::string_view verb, const Shown& target, const Shown& piece);

}  // namespace starshell::night
