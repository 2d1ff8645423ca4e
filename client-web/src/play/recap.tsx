// Offers to play again, on the table, what happened while the player was away.
import { useEffect, useState } from "preact/hooks";
import { CloseButton } from "../parts/dialog";
import { keep, recall } from "../session/storage";
import { useSitting } from "./sitting";
import { areWorthWatching, sinceMyLastTurn } from "./turns";

/** The updates that went by with the page closed, hidden or offline: those after `from`, up to `to`. */
function useMissed() {
  const { live } = useSitting();
  const [missed, setMissed] = useState<{ from: number; to: number }>();
  useEffect(() => {
    const name = `seen.${live.key}`;
    let seen = recall(name, 0);
    const look = (watched: boolean) => {
      if (document.hidden) return;
      const [from, to] = [seen, Number(live.view.sequence)];
      if (!watched && to > from) setMissed({ from, to });
      seen = to;
      keep(name, seen);
    };
    const comeBack = () => look(false);
    comeBack();
    document.addEventListener("visibilitychange", comeBack);
    const stop = live.onChange(({ update }) => {
      look(update !== undefined);
      if (update?.status && !document.hidden) setMissed(undefined);
    });
    return () => {
      stop();
      document.removeEventListener("visibilitychange", comeBack);
    };
  }, [live]);
  return [missed, () => setMissed(undefined)] as const;
}

export function Recap() {
  const { live, shown, table } = useSitting();
  const [missed, dismiss] = useMissed();
  if (!missed || !live.caughtUp || shown !== live) return null;
  const unseen = live.past.filter(({ sequence }) => sequence > missed.from && sequence <= missed.to);
  const sinceMine = sinceMyLastTurn(live);
  const updates = live.view.seat?.side === undefined ? unseen : sinceMine;
  // A spectator who has just arrived has missed the whole game, and did not come for that.
  const newcomer = missed.from === 0 && updates === unseen;
  if (newcomer || !areWorthWatching(unseen) || !areWorthWatching(updates)) return null;
  const watch = () => {
    dismiss();
    void table.play(updates);
  };
  return (
    <div class="notice">
      <span>There has been movement while you were away.</span>
      <button type="button" class="primary" onClick={watch}>
        Watch it
      </button>
      <CloseButton label="Dismiss" onClick={dismiss} />
    </div>
  );
}
