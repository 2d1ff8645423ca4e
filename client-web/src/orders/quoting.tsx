// The server's words, in which an order that it quotes, such as "deploy auto", can be given by pressing it.
import { useSitting } from "../play/sitting";
import { isFixedOrder } from "./patterns";

export function Quoting({ text }: { text: string }) {
  const { live, give } = useSitting();
  return (
    <>
      {text.split(/("[^"]*")/).map((piece, index) => {
        const order = piece.slice(1, -1);
        if (index % 2 === 0 || live.readOnly || !isFixedOrder(live.view.verbs, order)) return piece;
        return (
          <button
            key={index}
            type="button"
            class="order"
            disabled={live.unanswered.length > 0}
            onClick={() => give(order)}
          >
            {order}
          </button>
        );
      })}
    </>
  );
}
