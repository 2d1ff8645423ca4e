// The seats that this browser holds, and how one is claimed.
import { Failure_Code, type Peeked, Seat_Role, type View } from "../wire";
import { fromHex, randomBytes, toHex } from "./bytes";
import { isPassing, Refusal } from "./refusal";
import { call, type Socket } from "./socket";
import { forget, keep, namesUnder, recall } from "./storage";

/** The two parts of a link, /g/GAME#SECRET. */
export interface Ticket {
  game: string;
  secret: string;
}

export interface HeldSeat extends Ticket {
  // These three are in hex. A spectator has neither key nor contribution.
  key: string;
  contribution: string;
  /** As the server showed it before this seat added to the dice. */
  commitment: string;
  title: string;
  name: string;
  /** Milliseconds since 1970. */
  lastOpened: number;
}

const keyBytes = 32;

export const pathOf = (ticket: Ticket) => `/g/${ticket.game}#${ticket.secret}`;
export const linkOf = (ticket: Ticket) => location.origin + pathOf(ticket);

/** Whatever is stored for a seat has this in its name, and is forgotten with it. */
export const nameOf = (ticket: Ticket) => `${ticket.game}.${ticket.secret}`;

function stored(name: string): HeldSeat | undefined {
  const seat = recall<Partial<HeldSeat>>(name, {});
  const texts = [seat.game, seat.secret, seat.key, seat.contribution, seat.commitment, seat.title, seat.name];
  return texts.every((text) => typeof text === "string") ? (seat as HeldSeat) : undefined;
}

export const heldSeat = (ticket: Ticket) => stored(`seat.${nameOf(ticket)}`);

/** The one last opened comes first. */
export function heldSeats(): HeldSeat[] {
  return namesUnder("seat.")
    .flatMap((name) => stored(name) ?? [])
    .sort((a, b) => b.lastOpened - a.lastOpened);
}

/** Whether it was saved. */
export function keepSeat(seat: HeldSeat): boolean {
  return keep(`seat.${nameOf(seat)}`, { ...seat, lastOpened: Date.now() });
}

export function forgetSeat(ticket: Ticket): void {
  for (const name of namesUnder("")) if (name.includes(nameOf(ticket))) forget(name);
}

export function peek(socket: Socket, ticket: Ticket): Promise<Peeked> {
  return socket.ask({ case: "peek", value: { game: ticket.game, invitation: ticket.secret } }, "peeked");
}

/** The invitation goes with the key every time, since the answer to the claim itself may have been lost. */
export function join(socket: Socket, seat: HeldSeat): Promise<View> {
  const { game, secret, key, contribution } = seat;
  const value = { game, invitation: secret, key: fromHex(key), contribution: fromHex(contribution) };
  return socket.ask({ case: "join", value: { ...value, briefMoves: true } }, "view");
}

export function withNewKey({ game, secret }: Ticket, peeked: Peeked): HeldSeat {
  const fresh = () => (peeked.seat?.role === Seat_Role.SPECTATOR ? "" : toHex(randomBytes(keyBytes)));
  return {
    game,
    secret,
    key: fresh(),
    contribution: fresh(),
    commitment: toHex(peeked.diceCommitment),
    title: peeked.title,
    name: peeked.seat?.name ?? "",
    lastOpened: Date.now(),
  };
}

/** The key is saved before the server hears of it, and dropped only if the server turns it down. */
export async function claim(ticket: Ticket, peeked: Peeked): Promise<HeldSeat> {
  // Another tab may have claimed it since this one looked.
  const held = heldSeat(ticket);
  if (held) return held;
  const seat = withNewKey(ticket, peeked);
  if (!keepSeat(seat) && seat.key) {
    throw new Refusal(
      "This browser will not store the seat's key, so the seat would be lost with this page. Allow this site to store " +
        "data, or open the link in another browser. It has not been used.",
    );
  }
  try {
    await call(seat.game, (socket) => join(socket, seat));
  } catch (error) {
    if (isPassing(error)) return seat;
    if (error instanceof Refusal && error.code === Failure_Code.NOT_ALLOWED) forgetSeat(seat);
    throw error;
  }
  return seat;
}
