// What a game's link opens: the table if this browser holds the seat, and otherwise the invitation.
import { useEffect, useState } from "preact/hooks";
import { Card, Porch } from "../parts/porch";
import { heldSeat, heldSeats, pathOf, type Ticket } from "../session/keyring";
import { Invitation } from "./invitation";
import { Seated } from "./seated";

export function Door(ticket: Ticket) {
  const [seat, setSeat] = useState(() => heldSeat(ticket));
  if (!ticket.secret) return <SeatChoice game={ticket.game} />;
  return seat ? <Seated seat={seat} /> : <Invitation ticket={ticket} onClaimed={setSeat} />;
}

// A notice of one's turn links to the game without any secret.
function SeatChoice({ game }: { game: string }) {
  const seats = heldSeats().filter((seat) => seat.game === game);
  const only = seats.length === 1 ? seats[0] : undefined;
  useEffect(() => {
    if (only) location.replace(pathOf(only));
  }, []);
  if (only) return null;
  return (
    <Porch>
      {seats[0] ? (
        <Card title={seats[0].title}>
          <p>This browser holds several seats in that game.</p>
          <div class="row">
            {seats.map((seat) => (
              <a key={seat.secret} class="button" href={pathOf(seat)}>
                {seat.name}
              </a>
            ))}
          </div>
        </Card>
      ) : (
        <Card title="This browser has no seat in that game">
          <p>
            If you were sent an invitation, the link has lost its secret, the part after “#”. Copy all of it. If you
            already play elsewhere, open the link there.
          </p>
        </Card>
      )}
    </Porch>
  );
}
