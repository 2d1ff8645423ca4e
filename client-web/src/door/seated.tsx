// A seat that this browser holds: joins it, and shows the game, or why there is none to show.
import { useEffect, useMemo, useState } from "preact/hooks";
import { useNews } from "../parts/hooks";
import { Card, Porch, Refused } from "../parts/porch";
import { useTabTitle } from "../parts/tab-title";
import { GamePage } from "../play/game-page";
import { type HeldSeat, keepSeat } from "../session/keyring";
import { Line } from "../session/line";
import { LiveGame } from "../session/live-game";

export function Seated({ seat }: { seat: HeldSeat }) {
  const [game, setGame] = useState<LiveGame>();
  const line = useMemo(() => {
    const made = new Line(seat);
    const stop = made.joinings.add((view) => {
      stop();
      keepSeat(seat);
      setGame(new LiveGame(seat, made, view));
    });
    return made;
  }, [seat]);
  useEffect(() => () => line.shut("You have left the table."), [line]);
  useNews(line.changes.add);

  if (line.state.is === "shut") return <Shut seat={seat} why={line.state.why} />;
  if (game) return <GamePage live={game} />;
  return (
    <Porch>
      <p class="waiting" role="status">
        {line.state.is === "down" ? `${line.state.why} Still trying…` : "Taking your seat…"}
      </p>
    </Porch>
  );
}

function Shut({ seat, why }: { seat: HeldSeat; why: string }) {
  useTabTitle(seat.title);
  return (
    <Porch>
      <Card title={seat.title}>
        <p>This browser cannot take the seat of {seat.name}.</p>
        <Refused reason={why} />
        <div class="row">
          <a class="button" href="/">
            Your games
          </a>
          <button type="button" onClick={() => location.reload()}>
            Try again
          </button>
        </div>
      </Card>
    </Porch>
  );
}
