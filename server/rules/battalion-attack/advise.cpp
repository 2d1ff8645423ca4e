// The computer player. It prices everything that it could do, in hundredths of a victory point, and does the best.
#include "battalion/orders.hpp"

namespace starshell::battalion {
namespace {

class Weighing : private Outlook {
 public:
  explicit Weighing(const Outlook& outlook) : Outlook(outlook) {}

  int worth(const Option& option) const {
    if (option.verb == "move") return worth_of_move(*option.piece, option.to);
    if (option.verb == "assault") return worth_of_assault(*option.piece, *option.target);
    const int gain = worth_of_hit(*option.target, option.piece) * option.sixths / 6;
    // The mortar goes first, while there are fresh platoons to observe for it.
    if (option.piece == nullptr) return 10'000 + gain;
    const Counter& firer = option.piece->details;
    if (firer.hidden) return gain - 25;
    return side == attacker && firer.kind == Kind::rifles ? gain - price(attacker) / rules.ammunition_track : gain;
  }

 private:
  int turns_left() const { return known.progress.turns - known.progress.turn + 1; }

  // What a side loses with a platoon: points, and what it might still have done.
  int price(SideId of) const {
    return 100 * (of == attacker ? rules.toll_points : rules.kill_points + rules.survivor_points) + 12 * turns_left();
  }

  int worth_of_hit(const Shown& target, const Shown* firer) const {
    const Counter& enemy = target.details;
    const int losses = rules.losses_at(firer != nullptr ? hexes::range(*firer->at, *target.at) : 0);
    int worth = price(enemy.side) * losses / rules.loss_track;
    if (side == defender && target.at->y == 0) worth += 100 * rules.far_row_points * losses / rules.loss_track;
    if (enemy.hit) return enemy.hidden ? worth / 3 : worth;

    // It loses its turn, which matters more the nearer it is, and is open to assault.
    int nearest = rules.rifle_range;
    bool assault = false;
    for (const auto* piece : friends) {
      if (!piece->at || !piece->details.platoon()) continue;
      const int range = hexes::range(*piece->at, *target.at);
      nearest = std::min(nearest, range);
      assault = assault || (range == 1 && piece != firer && !piece->details.spent);
    }
    worth += 30 + 90 / nearest + (assault ? price(enemy.side) / 2 : 0);
    if (side == defender && target.at->y == turns_left() - 1) worth += 50 * rules.far_row_points;
    return enemy.hidden ? worth / 3 : worth;
  }

  int worth_of_assault(const Shown& piece, const Shown& target) const {
    const int wins = 7 - rules.assault_succeeds_on;
    const int gain = price(target.details.side) + standing(piece, target.at) - standing(piece, piece.at);
    return (wins * gain - (6 - wins) * price(side) * rules.adjacent_hit_losses / rules.loss_track) / 6;
  }

  int worth_of_move(const Shown& piece, Point to) const {
    // A false marker must do only what a platoon could, and neither may be seen to move.
    if (piece.details.hidden && (piece.details.hit || seen_by_enemy(*piece.at) || seen_by_enemy(to))) return 0;
    return standing(piece, to) - standing(piece, piece.at) - 12;
  }

  // How good a place is for a piece: the shot that it gives, the fire that it draws, and how far on it is.
  int standing(const Shown& piece, std::optional<Point> hex) const {
    int worth = side == attacker ? advance(hex ? hex->y : setting.board.rows) : 0;
    if (!hex) return worth;
    int best_shot = 0;
    int drawn = 0;
    for (const auto* enemy : enemies) {
      const int likelihood = enemy->details.hidden ? 1 : 2;
      best_shot = std::max(best_shot, aim(piece.details, *hex, *enemy->at).sixths() * likelihood);
      if (!enemy->details.hit) drawn += aim(enemy->details, *enemy->at, *hex).sixths() * likelihood;
    }
    return worth + 5 * best_shot - std::min(drawn, 30) + (map[*hex] != Terrain::open ? 20 : 0);
  }

  // A step matters most when there is only just time to reach the far row.
  int advance(int rows_to_go) const {
    if (rows_to_go == 0) return 70 * rules.far_row_points;
    int worth = 0;
    for (int row = 1; row <= rows_to_go; ++row) {
      const int spare_turns = turns_left() - row;
      worth -= 55 + (spare_turns >= 0 && spare_turns <= 2 ? 25 * rules.far_row_points : 0);
    }
    return worth;
  }
};

}  // namespace

std::string advise(const Setting& setting, const Known& known, Random& random) {
  if (known.progress.deploying()) return "deploy auto";
  const Outlook outlook(setting, known);
  const Weighing weighing(outlook);
  std::optional<Option> best;
  int most = 0;
  for (const auto& option : options_of(outlook)) {
    const int worth = weighing.worth(option);
    const int with_whim = worth + random.below(10);
    if (worth <= 0 || with_whim <= most) continue;
    best = option;
    most = with_whim;
  }
  return best ? best->text() : "end";
}

}  // namespace starshell::battalion
