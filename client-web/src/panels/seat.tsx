// The ways into this seat: its keys, a link for another device, notices of its turn, and handing it over.
import { useState } from "preact/hooks";
import { Dialog } from "../parts/dialog";
import { useAnswer, useErrand } from "../parts/hooks";
import { LinkBox, LoopbackWarning, QrCode } from "../parts/link-box";
import { Refused } from "../parts/porch";
import { hasComputer, isOver, sideOf } from "../parts/standing";
import { countOf, dateOf } from "../parts/words";
import { useSitting } from "../play/sitting";
import { linkOf } from "../session/keyring";
import { Post } from "./post";

export function SeatSheet({ onClose }: { onClose(): void }) {
  const { live } = useSitting();
  const errand = useErrand();
  const [link, setLink] = useState("");
  const [changes, setChanges] = useState(0);
  const { answer: keys, refusal } = useAnswer(
    () => live.ask({ case: "keys", value: {} }, "keys"),
    [link, changes, live.view],
  );
  const playing = sideOf(live.view) !== undefined && !isOver(live.view);
  const invite = async () => {
    const { secret } = await live.ask({ case: "invite", value: {} }, "invitation");
    setLink(linkOf({ game: live.seat.game, secret }));
  };
  return (
    <Dialog title={`Your seat: ${live.view.seat?.name}`} onClose={onClose}>
      <section class="stack">
        <h3>Keys</h3>
        <p class="dim">
          The key to this seat is kept in this browser, and clearing the site's data would lose it. A second device is
          also a spare key.
        </p>
        <ul class="keys">
          {keys?.keys.map(({ claimedAt, address, mine }, index) => (
            <li key={index}>
              {dateOf(Number(claimedAt) * 1000)}, from {address} {mine && <span class="tag">this browser</span>}
            </li>
          ))}
          {keys && keys.openInvitations > 0 && <li>{countOf(keys.openInvitations, "unused invitation")}</li>}
        </ul>
        <Refused reason={errand.refusal || refusal} />
        {link ? (
          <>
            <p>Open this on your other device, or send it to a team-mate. It works once.</p>
            <QrCode link={link} />
            <LinkBox label="Link for another device" link={link} />
            <LoopbackWarning />
          </>
        ) : (
          <div class="row">
            <button type="button" disabled={errand.busy} onClick={() => errand.run(invite)}>
              Invite another device
            </button>
          </div>
        )}
      </section>
      {playing && <Post keys={keys} onChange={() => setChanges(changes + 1)} />}
      {playing && <HandOver onClose={onClose} />}
    </Dialog>
  );
}

function HandOver({ onClose }: { onClose(): void }) {
  const { give, live } = useSitting();
  const computer = hasComputer(live.view);
  const button = (name: string, order: string) => (
    <button
      type="button"
      onClick={() => {
        onClose();
        void give(order);
      }}
    >
      {name}
    </button>
  );
  return (
    <section class="stack">
      <h3>Leaving the table</h3>
      <p class="dim">
        {computer && "The computer plays for you until you reclaim the seat. "}A friend gets a link, which you can
        reclaim; your own keys lapse when it is opened.
      </p>
      <div class="row">
        {computer && button("Hand to the computer", "hand over to the computer")}
        {button("Hand to a friend", "hand over to a friend")}
        {button("Reclaim", "reclaim")}
      </div>
    </section>
  );
}
