// Under the table: what the game is waiting for, and the buttons that every turn needs.
import { useEffect, useState } from "preact/hooks";
import { OddsLine } from "../orders/odds-line";
import { OrderLine } from "../orders/order-line";
import { Quoting } from "../orders/quoting";
import { CloseButton } from "../parts/dialog";
import { isAwaited, isOver, isUmpire, sideOf } from "../parts/standing";
import { reasonOf } from "../session/refusal";
import { HeldOrder } from "../umpire/held-order";
import { isOffered, useSitting } from "./sitting";
import { hasActed } from "./turns";

export function PromptBar({ narrow }: { narrow: boolean }) {
  const { live, offers, give, warn, open } = useSitting();
  const { view } = live;
  const { status } = view;
  const [hint, setHint] = useState<string>();
  useEffect(() => setHint(undefined), [status]);
  const askHint = () =>
    live.advice().then(
      ({ order }) => setHint(order),
      (error) => warn(reasonOf(error)),
    );

  const playing = sideOf(view) !== undefined && isAwaited(view);
  const busy = live.unanswered.length > 0;
  const deploying = status?.phase === "deployment";
  const mayUndo = playing && !deploying && view.verbs.some(({ name }) => name === "undo") && hasActed(live);
  return (
    <div class={isAwaited(view) ? "prompt-bar awaited" : "prompt-bar"}>
      {hint && <Hint order={hint} onClose={() => setHint(undefined)} />}
      <div class="prompt">
        {isUmpire(view) && status?.held ? (
          <HeldOrder key={status.prompt} prompt={status.prompt} />
        ) : (
          <p role="status">
            <Quoting text={status?.prompt ?? ""} /> <Clock />
          </p>
        )}
        <div class="row">
          {mayUndo && (
            <button type="button" class="quiet" disabled={busy} onClick={() => give("undo")}>
              Take back
            </button>
          )}
          {playing && (
            <button type="button" class="quiet" onClick={askHint}>
              Hint
            </button>
          )}
          {playing && (
            <button
              type="button"
              class="primary"
              disabled={busy || !isOffered(offers, "end")}
              onClick={() => give("end")}
            >
              {deploying ? "Ready" : "End turn"}
            </button>
          )}
          {isOver(view) && (
            <button type="button" class="primary" onClick={() => open("result")}>
              The result
            </button>
          )}
        </div>
      </div>
      {!narrow && !live.readOnly && !isOver(view) && <OrderLine />}
    </div>
  );
}

function Hint({ order, onClose }: { order: string; onClose(): void }) {
  const { table, give } = useSitting();
  const play = () => {
    onClose();
    void give(order);
  };
  return (
    <div class="notice" role="status">
      <span>
        The computer would order <code>{order}</code>
        <OddsLine order={order} onOdds={({ tracks }) => table.stage?.pointOut(tracks[0]?.points ?? [], true)} />
      </span>
      <button type="button" onClick={play}>
        Do it
      </button>
      <CloseButton label="Dismiss" onClick={onClose} />
    </div>
  );
}

function timeLeft(seconds: number): string {
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const hours = Math.floor(seconds / 3600);
  return hours < 48 ? `${hours} h ${Math.floor(seconds / 60) % 60} min` : `${Math.floor(hours / 24)} days`;
}

function Clock() {
  const deadline = Number(useSitting().live.view.clock?.deadline ?? 0);
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = deadline ? setInterval(() => tick(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [deadline]);
  if (!deadline) return null;
  return (
    <span class="clock" role="timer" aria-live="off">
      {timeLeft(Math.max(0, deadline - Math.floor(Date.now() / 1000)))} left
    </span>
  );
}
