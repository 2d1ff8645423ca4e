// What the `hard` computer player thinks things are worth. An unhurt man is worth 1,000.
#pragma once

namespace starshell::night::weight {

// In thousandths of a man.
inline constexpr int light_wound = 150;
inline constexpr int heavy_wound = 420;
inline constexpr int concealment = 130;     // to be still a marker, apart from the blows that it saves
inline constexpr int decoy = 90;            // a false marker
inline constexpr int unmasking = 140;       // to turn over an enemy who is real
inline constexpr int unmasking_false = 25;  // and one that is false
inline constexpr int pounce = 500;          // more, if a hidden friend can then charge him
inline constexpr int volley = 110;          // or if a friend can then shoot at him
inline constexpr int probing = 50;          // to have a false marker find out what an enemy one is
inline constexpr int powder = 45;           // what a shot must be worth
inline constexpr int support = 30;          // each friend near enough to avenge a man
inline constexpr int loading = 210;         // a round in the barrel
inline constexpr int ambush = 140;          // to end within a charge of a figure, unspotted
inline constexpr int crowding = 14;         // each friend who would be found along with the piece
inline constexpr int bunching = 30;         // and more, were the piece sure to be found
inline constexpr int screening = 25;        // for a false marker to stand nearer the enemy than any hidden man
inline constexpr int straying = 60;         // to be out of command
inline constexpr int shelter = 10;          // to stand by something to hide beside
inline constexpr int lying_low = 15;        // hiding lasts, and sneaking does not
inline constexpr int dousing = 40;
inline constexpr int eagerness = 60;  // a blow that gains this much is struck before anyone moves
inline constexpr int carcass = 110;   // a round is kept for a better chance than this, while there is time
inline constexpr int holding = 1200;  // each point of an objective, to the first man on it at the end
inline constexpr int clearing = 300;  // each point of one, for killing a man on it near the end

// In thousandths of a man for each 10 cm still to go.
inline constexpr int drift = 30;
inline constexpr int hurry = 135;  // beyond what leaves `reserve` in hand
inline constexpr int haste = 400;  // beyond what leaves `margin`

inline constexpr int reserve = 45;     // tenths of a turn, for the fight at the end of the march
inline constexpr int margin = 12;      // and that are kept for the last steps
inline constexpr int stand_off = 110;  // mm from an objective that the enemy has, within which there is no hurry
inline constexpr int door = 20;        // tenths of a turn that a closed door takes, with the halt before it
inline constexpr int scent = 200;      // mm beyond a charge, over which `ambush` fades
inline constexpr int picket = 200;     // mm from an objective, within which there is no drift

// Per cent.
inline constexpr int caution = 100;          // of the harm that the enemy could do next turn
inline constexpr int shared_danger = 60;     // how far each other figure in his reach distracts him
inline constexpr int company = 25;           // and each hidden man
inline constexpr int screen = 35;            // and each marker that is nearer to him, when he is searching
inline constexpr int ferocity = 135;         // of the harm that its own blows do
inline constexpr int attention = 50;         // that he tries to Spot this marker, of all that he might
inline constexpr int found_by_figure = 8;    // that a figure walks up to it
inline constexpr int found_by_marker = 12;   // that a hidden man does
inline constexpr int found_in_passing = 25;  // that he passes close by on his way to the objective
inline constexpr int found_in_a_rush = 40;   // or in charging a spotted friend
inline constexpr int found_evading = 15;     // of those chances, against an evading marker
inline constexpr int spotting = 90;          // of what a Spot might find
inline constexpr int flushing = 65;          // and of what a walk might
inline constexpr int unproved_prey = 70;     // of `ambush`, for a man who is still a marker
inline constexpr int field_of_fire = 20;     // of a shot that could be taken next turn

}  // namespace starshell::night::weight
