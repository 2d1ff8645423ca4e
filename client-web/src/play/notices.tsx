// What wants the player's attention before anything else: a lost connection, a refusal, another side's request.
import { useEffect, useState } from "preact/hooks";
import { Quoting } from "../orders/quoting";
import { CloseButton } from "../parts/dialog";
import { isOver, sideName, sideOf } from "../parts/standing";
import { countOf, listing } from "../parts/words";
import { Recap } from "./recap";
import { isOffered, useSitting } from "./sitting";

export function Notices({ warning }: { warning: string }) {
  const { warn } = useSitting();
  return (
    <div class="notices">
      <Connection />
      <Recap />
      <Requests />
      {warning && (
        <div class="notice trouble" role="alert">
          <span>
            <Quoting text={warning} />
          </span>
          <CloseButton label="Dismiss" onClick={() => warn("")} />
        </div>
      )}
    </div>
  );
}

const slowAnswerMs = 2000;

function Connection() {
  const { live } = useSitting();
  const waiting = live.unanswered.length;
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = waiting > 0 ? setTimeout(() => setSlow(true), slowAnswerMs) : undefined;
    return () => clearTimeout(timer);
  }, [waiting]);

  const saved = waiting > 0 ? ` ${countOf(waiting, "order")} will be sent when it is back.` : "";
  const text =
    live.line.state.is !== "up"
      ? `Offline. Trying to reach the server…${saved}`
      : live.trouble || (slow && waiting > 0 && `Sending “${live.unanswered[0]}”…`);
  return text ? (
    <div class="notice trouble" role="status">
      <span>{text}</span>
    </div>
  ) : null;
}

function Requests() {
  const { live, offers, give } = useSitting();
  const offering = live.view.status?.drawOffers ?? [];
  const button = (name: string, order: string) => (
    <button type="button" disabled={live.unanswered.length > 0} onClick={() => give(order)}>
      {name}
    </button>
  );
  const byComputer = live.presence?.computer.some((side) => side === sideOf(live.view));
  const asked = isOffered(offers, "allow");
  return (
    <>
      {offering.length > 0 && isOffered(offers, "draw") && (
        <div class="notice">
          <span>A draw is offered by {listing(offering.map((side) => sideName(live.view, side)))}.</span>
          {button("Accept the draw", "draw")}
        </div>
      )}
      {byComputer && !isOver(live.view) && (
        <div class="notice">
          <span>The computer is playing your seat.</span>
          {button("Take it back", "reclaim")}
        </div>
      )}
      {isOffered(offers, "deny") && (
        <div class="notice">
          <span>{asked ? "Another side asks to take back its last order." : "The take-back awaits an answer."}</span>
          {asked && button("Allow", "allow")}
          {button(asked ? "Deny" : "Withdraw", "deny")}
        </div>
      )}
    </>
  );
}
