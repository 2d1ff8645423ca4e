// The umpire's choice of what the table shows: the truth, or exactly what one seat has.
import { useEffect, useState } from "preact/hooks";
import { useSitting } from "../play/sitting";
import type { LiveGame } from "../session/live-game";
import { WatchedGame } from "../session/watched-game";

async function borrow(live: LiveGame, seat: string): Promise<WatchedGame> {
  const view = await live.ask({ case: "viewAs", value: seat }, "view");
  const game = new WatchedGame(`${live.key}.as.${seat}`, view, () => live.backdrop());
  game.survey = async (piece) => (await live.ask({ case: "survey", value: { piece, asSeat: seat } }, "areas")).areas;
  await game.chronicle.fill(live.line.socket, view.sequence, seat);
  return game;
}

async function follow(live: LiveGame, game: WatchedGame, asSeat: string): Promise<void> {
  for (let more = true; more; ) {
    const page = await live.ask({ case: "history", value: { after: game.view.sequence, asSeat } }, "updates");
    for (const update of page.updates) game.step(update);
    more = page.more;
  }
}

/** Another seat's game, kept up to date. Nothing for an empty name, or until that seat's view has arrived. */
export function useBorrowedGame(live: LiveGame, seat: string): WatchedGame | undefined {
  const [borrowed, setBorrowed] = useState<WatchedGame>();
  useEffect(() => {
    if (!seat) return setBorrowed(undefined);
    let game: WatchedGame | undefined;
    let wanted = true;
    let last = Promise.resolve();
    const look = async () => {
      if (game) return follow(live, game, seat);
      game = await borrow(live, seat);
      if (wanted) setBorrowed(game);
    };
    // The umpire hears of whatever any seat does. A look that the connection cuts short is made good on rejoining.
    const lookNext = () => {
      last = last.then(look).catch(() => {});
    };
    lookNext();
    const stop = live.onChange(lookNext);
    return () => {
      wanted = false;
      stop();
    };
  }, [live, seat]);
  return borrowed;
}

export function Eyes({ chosen, onChoose }: { chosen: string; onChoose(seat: string): void }) {
  const { live, table } = useSitting();
  const seats = [{ id: "", name: "The truth" }, ...live.view.sides, { id: "spectator", name: "Spectators" }];
  // Each viewer has its own numbers for the pieces.
  const choose = (seat: string) => {
    table.select([]);
    onChoose(seat);
  };
  return (
    <fieldset class="eyes" aria-label="Whose view">
      {seats.map(({ id, name }) => (
        <button key={id} type="button" class="quiet" aria-pressed={id === chosen} onClick={() => choose(id)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}
