// The figures that both ends of the wire must agree on.
#pragma once

#include <cstddef>
#include <cstdint>

namespace starshell {

namespace v1 {}
namespace wire = v1;

inline constexpr std::uint32_t protocol_version = 1;

inline constexpr std::size_t key_bytes = 32;
inline constexpr std::size_t max_order_bytes = 2000;
inline constexpr std::size_t max_scenario_bytes = std::size_t{2} << 20;
inline constexpr std::size_t max_house_rules_bytes = std::size_t{128} << 10;

}  // namespace starshell
