// What helps a player in his turn: taking an order back, and asking what the computer would do.
import { useEffect, useState } from "preact/hooks";
import { OddsLine } from "../orders/odds-line";
import { CloseButton } from "../parts/dialog";
import { hasComputer, isAwaited, sideOf } from "../parts/standing";
import { reasonOf } from "../session/refusal";
import { useSitting } from "./sitting";
import { hasActed } from "./turns";

export function Aids() {
  const { live, give, warn } = useSitting();
  const { view } = live;
  const [hint, setHint] = useState<string>();
  useEffect(() => setHint(undefined), [view.status, view.pieces]);
  if (sideOf(view) === undefined || !isAwaited(view)) return null;

  const askHint = () =>
    live.advice().then(
      ({ order }) => setHint(order),
      (error) => warn(reasonOf(error)),
    );
  const mayUndo = view.status?.phase === "play" && view.verbs.some(({ name }) => name === "undo");
  return (
    <>
      {mayUndo && (
        <button
          type="button"
          class="quiet"
          disabled={live.unanswered.length > 0 || !hasActed(live)}
          onClick={() => give("undo")}
        >
          Take back
        </button>
      )}
      {hasComputer(view) && (
        <button type="button" class="quiet" onClick={askHint}>
          Hint
        </button>
      )}
      {hint && <Hint order={hint} onClose={() => setHint(undefined)} />}
    </>
  );
}

function Hint({ order, onClose }: { order: string; onClose(): void }) {
  const { table, give } = useSitting();
  const play = () => {
    onClose();
    void give(order);
  };
  return (
    <div class="notice hint" role="status">
      <span>
        The computer would order <code>{order}</code>
        <OddsLine
          order={order}
          brief
          onOdds={({ tracks: [track] }) => track?.points.length && table.stage?.pointOut(track.points, true)}
        />
      </span>
      <button type="button" onClick={play}>
        Do it
      </button>
      <CloseButton label="Dismiss" onClick={onClose} />
    </div>
  );
}
