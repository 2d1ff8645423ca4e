// A game's invitations, for the host to send, take or give to the computer.
import { useState } from "preact/hooks";
import { AddressEntry } from "../parts/address-entry";
import { Dialog } from "../parts/dialog";
import { useAnswer, useErrand } from "../parts/hooks";
import { LinkBox, LoopbackWarning } from "../parts/link-box";
import { Refused } from "../parts/porch";
import { heldSeat, linkOf, pathOf, peek, type Ticket } from "../session/keyring";
import { isPassing } from "../session/refusal";
import { call } from "../session/socket";
import { type Peeked, Seat_Role } from "../wire";
import { forgetHostedGame, giveToTheComputer, type HostedGame, inviteByMail, sitDown } from "./hosting";

interface Place {
  ticket: Ticket;
  peeked: Peeked;
}

// An invitation that has since been revoked is left out.
function placesIn({ game, secrets }: HostedGame): Promise<Place[]> {
  return call(game, async (socket) => {
    const places: Place[] = [];
    for (const ticket of secrets.map((secret) => ({ game, secret }))) {
      try {
        places.push({ ticket, peeked: await peek(socket, ticket) });
      } catch (error) {
        if (isPassing(error)) throw error;
      }
    }
    return places;
  });
}

export function Invitations({ hosted, onClose }: { hosted: HostedGame; onClose(): void }) {
  const { answer: places, refusal } = useAnswer(() => placesIn(hosted), [hosted]);
  const forget = () => {
    forgetHostedGame(hosted);
    onClose();
  };
  return (
    <Dialog title={hosted.title} onClose={onClose}>
      <p>Send each player one link. It works for whoever accepts it first, in a browser or a terminal.</p>
      <LoopbackWarning />
      <Refused reason={places?.length === 0 ? "This server no longer has that game." : refusal} />
      <ul class="places">
        {places?.map((place) => (
          <PlaceRow key={place.ticket.secret} {...place} />
        ))}
      </ul>
      <p class="aside">
        These links are kept on your home page, and nowhere else.{" "}
        <button type="button" class="inline" onClick={forget}>
          Forget them
        </button>
      </p>
    </Dialog>
  );
}

function PlaceRow({ ticket, peeked }: Place) {
  const errand = useErrand();
  const [computer, setComputer] = useState(false);
  const [mailing, setMailing] = useState(false);
  const [mailedTo, setMailedTo] = useState("");
  const { name, role, side } = peeked.seat ?? {};
  const mine = heldSeat(ticket);
  const open = !peeked.claimed && !computer;
  const handOver = async () => {
    await giveToTheComputer(ticket);
    setComputer(true);
  };
  const mail = async (address: string) => {
    await inviteByMail(ticket, address);
    setMailedTo(address);
    setMailing(false);
  };
  return (
    <li>
      <div class="row">
        <b class="side-name" data-side={side}>
          {name}
        </b>
        {mine && <a href={pathOf(ticket)}>Go to your seat</a>}
        {!open && !mine && <span class="dim">{computer ? "The computer plays it" : "Taken"}</span>}
        {open && role === Seat_Role.PLAYER && (
          <>
            <button type="button" class="inline" aria-expanded={mailing} onClick={() => setMailing(!mailing)}>
              By e-mail
            </button>
            {!peeked.noComputer && (
              <button type="button" class="inline" disabled={errand.busy} onClick={() => errand.run(handOver)}>
                Give to the computer
              </button>
            )}
          </>
        )}
        {open && !mine && (
          <button type="button" class="inline" disabled={errand.busy} onClick={() => errand.run(() => sitDown(ticket))}>
            {role === Seat_Role.SPECTATOR ? "Watch" : "Sit here"}
          </button>
        )}
      </div>
      {open && <LinkBox label={`Link for ${name}`} link={linkOf(ticket)} />}
      {open && mailing && (
        <AddressEntry
          label="The address of a friend who will play by e-mail"
          type="email"
          action="Invite"
          onEnter={(address) => errand.run(() => mail(address))}
        />
      )}
      {mailedTo && (
        <p class="aside" role="status">
          The invitation is on its way to {mailedTo}.
        </p>
      )}
      <Refused reason={errand.refusal} />
    </li>
  );
}
