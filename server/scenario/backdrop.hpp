// The picture under a table. A scenario holds it as base64, never as a path, so that the file is all that a game needs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scenario/field.hpp"

namespace starshell {

// As base64 it takes two thirds of the largest scenario.
inline constexpr std::size_t largest_backdrop = std::size_t{1} << 20;

enum class PictureKind { png, jpeg, webp };

// By its first bytes.
std::optional<PictureKind> kind_of_picture(std::string_view bytes);

// It may have spaces and line breaks, lack its padding, or be a "data:" address.
std::optional<std::string> from_base64(std::string_view text);

// From the scenario's [picture]. Empty if it has none.
std::string read_backdrop(const Field& scenario);

// The [picture] table that holds these bytes.
std::string backdrop_table(std::string_view bytes);

}  // namespace starshell
