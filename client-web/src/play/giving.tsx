// Giving an order from the panels: the question before a grave one, the refusal, and the link that some make.
import type { ComponentChild } from "preact";
import { useEffect, useState } from "preact/hooks";
import { verbOf } from "../orders/patterns";
import { Confirm, Dialog, type Query } from "../parts/dialog";
import { LinkBox } from "../parts/link-box";
import { linkOf } from "../session/keyring";
import type { LiveGame } from "../session/live-game";
import { reasonOf } from "../session/refusal";
import type { Invitation } from "../wire";
import { hasActed } from "./turns";

function queryBefore(order: string, live: LiveGame): Query | undefined {
  const { verbs, status } = live.view;
  switch (verbOf(verbs, order)?.name) {
    case "resign":
      return { title: "Resign?", text: "You give up the game.", yes: "Resign" };
    case "finish":
      return {
        title: "Finish the game?",
        text: "The result stands, and every secret is laid open. This cannot be undone.",
        yes: "Finish",
      };
    case "reissue":
      return { title: "Reissue the seat?", text: "Its keys and links stop working at once.", yes: "Reissue" };
    case "end":
      if (status?.phase !== "play" || !live.view.pieces.some(({ ready }) => ready) || hasActed(live)) return undefined;
      return { title: "End your turn?", text: "You have given no orders in it.", yes: "End turn" };
    default:
      return undefined;
  }
}

export interface Giving {
  give(order: string): Promise<boolean>;
  warning: string;
  warn(text: string): void;
  dialog: ComponentChild;
}

export function useGiving(live: LiveGame): Giving {
  const [warning, warn] = useState("");
  const [asking, setAsking] = useState<{ query: Query; answer(yes: boolean): void }>();
  const [made, setMade] = useState<Invitation>();

  useEffect(() => {
    void live.settleSavedOrders().then((refusals) => refusals.length > 0 && warn(refusals.join(" ")));
  }, [live]);
  // A refusal is out of date once the game has moved on.
  useEffect(() => live.onChange(({ update }) => update?.status && warn("")), [live]);

  const give = async (order: string) => {
    const query = queryBefore(order, live);
    if (query) {
      const yes = await new Promise<boolean>((answer) => setAsking({ query, answer }));
      setAsking(undefined);
      if (!yes) return false;
    }
    warn("");
    try {
      const { invitation } = await live.order(order);
      if (invitation) setMade(invitation);
      return true;
    } catch (error) {
      warn(reasonOf(error));
      return false;
    }
  };

  const dialog = asking ? (
    <Confirm query={asking.query} onAnswer={asking.answer} />
  ) : (
    made && (
      <Dialog title="A new link to the seat" onClose={() => setMade(undefined)}>
        <p>Send it now: it cannot be shown again.</p>
        <LinkBox label="New link" link={linkOf({ game: live.seat.game, secret: made.secret })} />
      </Dialog>
    )
  );
  return { give, warning, warn, dialog };
}
