// Says what an invitation is for, and claims it only when asked to, so that a link's preview cannot use it up.
import { useState } from "preact/hooks";
import { useAnswer, useErrand } from "../parts/hooks";
import { Card, Porch, Refused } from "../parts/porch";
import { useTabTitle } from "../parts/tab-title";
import { claim, type HeldSeat, peek, type Ticket } from "../session/keyring";
import { call } from "../session/socket";
import { type Peeked, Seat_Role } from "../wire";

interface InvitationProps {
  ticket: Ticket;
  onClaimed(seat: HeldSeat): void;
}

export function Invitation({ ticket, onClaimed }: InvitationProps) {
  const [tries, setTries] = useState(0);
  const { answer: peeked, refusal } = useAnswer(() => call(ticket.game, (socket) => peek(socket, ticket)), [tries]);
  useTabTitle(peeked?.title ?? "Starshell");
  return (
    <Porch>
      {refusal && (
        <Card title="This link opens no seat">
          <Refused reason={refusal} />
          <div class="row">
            <button type="button" onClick={() => setTries(tries + 1)}>
              Try again
            </button>
          </div>
        </Card>
      )}
      {peeked?.claimed && <Taken peeked={peeked} />}
      {peeked && !peeked.claimed && <Open peeked={peeked} ticket={ticket} onClaimed={onClaimed} />}
      {!peeked && !refusal && <p class="waiting">Reading the invitation…</p>}
    </Porch>
  );
}

function Taken({ peeked }: { peeked: Peeked }) {
  return (
    <Card title={peeked.title}>
      <Refused reason={`This invitation to the seat of ${peeked.seat?.name} has been used.`} />
      <p>
        A link works only where it was first opened. If that was you, go there and choose <b>Your seat</b> from the menu
        (or run <code>starshell invite</code>) for a link to this device. If it was not, ask the host or umpire to
        reissue the seat.
      </p>
    </Card>
  );
}

function Open({ peeked, ticket, onClaimed }: InvitationProps & { peeked: Peeked }) {
  const errand = useErrand();
  const role = peeked.seat?.role;
  const watching = role === Seat_Role.SPECTATOR;
  return (
    <Card title={peeked.title}>
      <p class="lead">
        You are invited to{" "}
        {role === Seat_Role.PLAYER ? (
          <>
            command{" "}
            <b class="side-name" data-side={peeked.seat?.side}>
              {peeked.seat?.name}
            </b>
          </>
        ) : (
          <b>{watching ? "watch" : "umpire"}</b>
        )}
        .
      </p>
      <p class="dim">
        {watching
          ? "Spectators are shown no side's secrets. Any number of them can use this link."
          : "The link works once: the seat will belong to this browser, and you can add other devices afterwards. " +
            "If a chat app has opened this page inside itself, copy the link to your usual browser first."}
      </p>
      <Refused reason={errand.refusal} />
      <div class="row">
        <button
          type="button"
          class="primary large"
          disabled={errand.busy}
          onClick={() => errand.run(async () => onClaimed(await claim(ticket, peeked)))}
        >
          {watching ? "Watch" : "Take the seat"}
        </button>
      </div>
    </Card>
  );
}
