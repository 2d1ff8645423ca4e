// Under the table: what the game is waiting for, and the buttons that every turn needs.
import { useEffect, useState } from "preact/hooks";
import { Quoting } from "../orders/quoting";
import { isAwaited, isOver, isUmpire, sideOf } from "../parts/standing";
import { HeldOrder } from "../umpire/held-order";
import { Aids } from "./aids";
import { isOffered, useSitting } from "./sitting";

export function PromptBar() {
  const { live, narrow, offers, give, open } = useSitting();
  const { view } = live;
  const { status } = view;
  return (
    <div class={isAwaited(view) ? "prompt-bar awaited" : "prompt-bar"}>
      {isUmpire(view) && status?.held ? (
        <HeldOrder key={status.prompt} prompt={status.prompt} />
      ) : (
        <p role="status">
          <Quoting text={status?.prompt ?? ""} /> <Clock />
        </p>
      )}
      {!narrow && <Aids />}
      {sideOf(view) !== undefined && isAwaited(view) && (
        <button
          type="button"
          class="primary"
          disabled={live.unanswered.length > 0 || !isOffered(offers, "end")}
          onClick={() => give("end")}
        >
          {status?.phase === "deployment" ? "Ready" : "End turn"}
        </button>
      )}
      {isOver(view) && (
        <button type="button" class="primary" onClick={() => open("result")}>
          The result
        </button>
      )}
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
