// Differences worked out from what a viewer is shown, for when a ruling or a rewind has changed more than play can.
// This header includes protobuf.
#pragma once

#include "engine/to_wire.hpp"

namespace starshell {

// Puts the features that differ, by id, in the update. Both lists are in order of id.
void show_changed_features(const Features& before, const Features& after, wire::Update& out);

// The board, pieces, features and status that differ.
void show_differences(const wire::View& was, const wire::View& now, wire::Update& out);

// " Odo (7) is now at 30,40. Picket fire has changed.", or nothing.
std::string differences_in_words(const wire::View& was, const wire::View& now);

}  // namespace starshell
