// What the `hard` computer player thinks things are worth. An unhurt man is worth 1,000.
#pragma once

namespace starshell::night::weight {

// In thousandths of a man.
inline constexpr int light_wound = 140;
inline constexpr int heavy_wound = 510;
inline constexpr int second_wound =
    60;                           // more for a hit on a lightly wounded man, since only the dead count toward a rout
inline constexpr int rout = 300;  // more for a death that would beat the side
inline constexpr int enemy_leader = 100;    // or leave a section of his out of command
inline constexpr int own_leader = 50;       // or one of its own
inline constexpr int concealment = 160;     // to be still a marker, apart from the blows that it saves
inline constexpr int decoy = 110;           // a false marker
inline constexpr int unmasking = 140;       // to turn over an enemy who is real
inline constexpr int unmasking_false = 25;  // and one that is false
inline constexpr int pounce = 340;          // more, if a hidden friend can then charge him
inline constexpr int volley = 110;          // or if a friend can then shoot at him
inline constexpr int probing = 85;          // to have a false marker find out what an enemy one is
inline constexpr int powder = 55;           // what a shot must be worth
inline constexpr int hold_fire = 30;        // and more, from a man who could still charge by surprise
inline constexpr int even_fight = 20;       // what a fight must be worth
inline constexpr int open_charge = 50;      // and a charge by a spotted man
inline constexpr int blind_charge = 60;     // and one at a marker
inline constexpr int together = 10;         // each hidden friend who could follow the first man to charge
inline constexpr int alone = 50;            // and each who could not
inline constexpr int support = 30;          // each friend near enough to avenge a man
inline constexpr int loading = 230;         // a round in the barrel
inline constexpr int ambush = 140;          // to end within a charge of a figure, unspotted
inline constexpr int crowding = 14;         // each friend who would be found along with the piece
inline constexpr int bunching = 30;         // and more, were the piece sure to be found
inline constexpr int post_crowding = 25;    // the same at deployment
inline constexpr int shell_bait = 5;        // each man of a pair that one carcass might light
inline constexpr int drawing_fire = 10;     // for a spotted man and a hidden one to stand together
inline constexpr int screening = 40;        // for a false marker to stand nearer the enemy than any hidden man
inline constexpr int straying = 100;        // to be out of command
inline constexpr int shelter = 10;          // to stand by something to hide beside
inline constexpr int lair = 12;             // more, if it could hide there and has time to
inline constexpr int going_to_ground = 30;  // or for a spotted man
inline constexpr int vantage = 120;         // to be sure of finding a man by a Spot next turn
inline constexpr int lying_low = 30;        // hiding lasts, and sneaking does not
inline constexpr int each_turn_hidden = 5;  // and more for each turn that it may last
inline constexpr int dousing = 40;
inline constexpr int eagerness = 100;       // a blow that gains this much is struck before anyone moves
inline constexpr int second_thoughts = 60;  // unless the man could gain this much more in another way
inline constexpr int carcass = 110;         // a round is kept for a better chance than this, while there is time
inline constexpr int holding = 1200;        // each point of an objective, to the first man on it at the end
inline constexpr int clearing = 300;        // each point of one, for killing a man on it near the end

// In thousandths of a man for each 10 cm still to go.
inline constexpr int drift = 36;
inline constexpr int hurry = 230;  // beyond what leaves `reserve` in hand
inline constexpr int haste = 400;  // beyond what leaves `margin`

inline constexpr int reserve = 43;      // tenths of a turn, for the fight at the end of the march
inline constexpr int margin = 12;       // and that are kept for the last steps
inline constexpr int false_lead = 24;   // and that false markers keep ahead of the men
inline constexpr int endgame = 3;       // turns left, from which it plays to the score
inline constexpr int stand_off = 100;   // mm from an objective that the enemy has, within which there is no hurry
inline constexpr int door = 14;         // tenths of a turn that a closed door takes, with the halt before it
inline constexpr int scent = 200;       // mm beyond a charge, over which `ambush` fades
inline constexpr int picket = 200;      // mm from an objective, within which there is no drift
inline constexpr int remoteness = 380;  // mm at which an objective has half its appeal

// Per cent.
inline constexpr int caution = 145;       // of the harm that the enemy could do next turn
inline constexpr int shared_danger = 60;  // how far each other figure in his reach distracts him
inline constexpr int company = 25;        // and each hidden man
inline constexpr int overlap = 60;        // of a threat, that counts for nothing if he could as well strike another
inline constexpr int pinned = 20;         // of the threat from a man who is in contact with another
inline constexpr int still_loaded = 55;   // that an enemy who has been spotted has not fired
inline constexpr int screen = 35;         // and each marker that is nearer to him, when he is searching
inline constexpr int ferocity = 140;      // of the harm that its own blows do
inline constexpr int melee_risk = 115;    // of the harm that they risk
inline constexpr int daring = 10;         // more ferocity for each point behind in the endgame, and less for each ahead
inline constexpr int last_daring = 30;    // on the last turn
inline constexpr int waning = 80;         // of wounds and concealment, with a turn to go
inline constexpr int last_wounds = 33;    // of wounds on the last turn, when only kills score
inline constexpr int attention = 32;      // that he tries to Spot this marker, of all that he might
inline constexpr int found_by_figure = 8;    // that a figure walks up to it
inline constexpr int found_by_marker = 9;    // that a hidden man does
inline constexpr int found_in_passing = 25;  // that he passes close by on his way to the objective
inline constexpr int found_in_a_rush = 40;   // or in charging a spotted friend
inline constexpr int found_evading = 15;     // of those chances, against an evading marker
inline constexpr int seen_in_light = 90;     // that a lit marker is found
inline constexpr int spotting = 90;          // of what a Spot might find
inline constexpr int flushing = 50;          // and of what a walk might
inline constexpr int open_flushing = 60;     // for a man who is spotted already
inline constexpr int charge_flushing = 40;   // and in a charge
inline constexpr int unproved_prey = 70;     // of `ambush`, for a man who is still a marker
inline constexpr int field_of_fire = 42;     // of a shot that could be taken next turn
inline constexpr int pursuit = 55;           // and of a charge
inline constexpr int followers = 80;         // of the hurry, for all but the first man to an objective
inline constexpr int lame = 50;              // if heavily wounded
inline constexpr int spread = 22;            // that each man too many adds to the odds against sending another
inline constexpr int false_spread = 50;      // and each false marker

}  // namespace starshell::night::weight
