// The seats that this browser holds, and whose turn it is at each.
import { useEffect, useState } from "preact/hooks";
import { CloseButton, Confirm } from "../parts/dialog";
import type { Asking } from "../parts/hooks";
import { isAwaited, isOver, sideOf, standingOf, turnOf } from "../parts/standing";
import { useTabTitle } from "../parts/tab-title";
import { forgetSeat, type HeldSeat, heldSeats, join, nameOf, pathOf } from "../session/keyring";
import { reasonOf } from "../session/refusal";
import { call } from "../session/socket";
import type { View } from "../wire";

const lookAgainMs = 30_000;

/** Looks in at each seat in turn, and again from time to time at those whose game goes on. */
function useViews(): Record<string, Asking<View>> {
  const [views, setViews] = useState<Record<string, Asking<View>>>({});
  useEffect(() => {
    const finished = new Set<string>();
    let looking = false;
    const look = async () => {
      if (looking) return;
      looking = true;
      for (const seat of heldSeats().filter((held) => !finished.has(nameOf(held)))) {
        const seen: Asking<View> = await call(seat.game, (socket) => join(socket, seat)).then(
          (answer) => ({ answer }),
          (error) => ({ refusal: reasonOf(error) }),
        );
        if (seen.answer && isOver(seen.answer)) finished.add(nameOf(seat));
        setViews((known) => ({ ...known, [nameOf(seat)]: seen }));
      }
      looking = false;
    };
    void look();
    const timer = setInterval(look, lookAgainMs);
    addEventListener("focus", look);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", look);
    };
  }, []);
  return views;
}

export function MyGames() {
  const views = useViews();
  const [forgetting, setForgetting] = useState<HeldSeat>();
  const games = heldSeats().map((seat) => ({ seat, ...views[nameOf(seat)] }));
  useTabTitle("Starshell", games.some(({ answer }) => answer && isAwaited(answer)) ? "Your turn" : "");
  if (games.length === 0) return null;
  return (
    <section class="stack">
      <h2>Your games</h2>
      <ul class="ledger">
        {games.map(({ seat, answer: view, refusal }) => (
          <li key={nameOf(seat)}>
            <a class="entry" href={pathOf(seat)}>
              <b>{seat.title}</b>
              <span class="dim">
                <span class="side-name" data-side={view && sideOf(view)}>
                  {seat.name}
                </span>
                {view && ` · ${turnOf(view)}`}
              </span>
              <span class={view && isAwaited(view) ? "standing awaited" : "standing"}>
                {view ? standingOf(view) : (refusal ?? "…")}
              </span>
            </a>
            <CloseButton label={`Forget ${seat.title}`} onClick={() => setForgetting(seat)} />
          </li>
        ))}
      </ul>
      {forgetting && (
        <Confirm
          query={{
            title: `Forget ${forgetting.title}?`,
            text: forgetting.key
              ? `This browser will lose its key to the seat of ${forgetting.name}, and the link will not let you back in.`
              : "The spectators' link will still work.",
            yes: "Forget it",
          }}
          onAnswer={(yes) => {
            if (yes) forgetSeat(forgetting);
            setForgetting(undefined);
          }}
        />
      )}
    </section>
  );
}
