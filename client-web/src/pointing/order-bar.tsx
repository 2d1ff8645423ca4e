// The strip under the table: who is selected, and a button for each order that they can be given.
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Piece, Piece_Symbol } from "../wire";
import { type Button, type Choice, commands } from "./choices";
import type { Hand } from "./hand";
import { blanksOf, isImmediate, needsTyping } from "./patterns";
import { factsOf, hintFor, titleOf } from "./words";

const readyTags = ["surely false", "surely real"];

function OrderButton({ hand, button, number }: { hand: Hand; button: Button; number: number }) {
  const { commander, stage } = hand;
  const [choice, another] = button.choices as [Choice, Choice?];
  const { action, spot } = choice;
  const immediate = !another && (spot !== undefined || isImmediate(action));
  const preview = (event: PointerEvent) => {
    if (event.pointerType !== "touch") commander.point(immediate ? (spot ?? {}) : undefined, [choice]);
  };
  return (
    <button
      type="button"
      title={action.help}
      aria-label={button.label}
      aria-pressed={immediate || another ? undefined : commander.onGround === choice}
      aria-keyshortcuts={number <= 9 ? `${number}` : undefined}
      onPointerEnter={preview}
      onPointerLeave={() => commander.point(undefined)}
      onClick={() => {
        if (hand.tool !== "pointer") hand.take("pointer");
        stage.canvas.focus();
        commander.press(button);
      }}
    >
      {number <= 9 && <kbd>{number}</kbd>}
      {button.label}
      {another && "…"}
    </button>
  );
}

function Blanks({ hand, choice }: { hand: Hand; choice: Choice }) {
  const { commander, stage } = hand;
  const first = useRef<HTMLInputElement>(null);
  // Left on the table, the keys would take a figure meant for the field as the number of another order.
  useLayoutEffect(() => {
    if (needsTyping(choice.action)) first.current?.focus();
  }, [choice.action]);
  return blanksOf(choice.action).map((blank, i) => (
    <input
      key={blank}
      ref={i === 0 ? first : undefined}
      aria-label={blank}
      placeholder={blank}
      maxLength={100}
      autocapitalize="off"
      value={commander.blanks[blank] ?? ""}
      onInput={(event) => commander.type(blank, event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key === "Enter") commander.confirm();
        else if (event.key === "Escape") commander.back();
        else return;
        stage.canvas.focus();
      }}
    />
  ));
}

function Tags({ hand, piece }: { hand: Hand; piece: Piece }) {
  const tag = hand.tags.get(piece.id) ?? "";
  return (
    <>
      {(piece.symbol === Piece_Symbol.MARKER ? readyTags : []).map((text) => (
        <button
          key={text}
          type="button"
          aria-pressed={tag === text}
          onClick={() => hand.tag(piece, tag === text ? "" : text)}
        >
          {text}
        </button>
      ))}
      <input
        aria-label="Private tag"
        placeholder="private tag"
        maxLength={24}
        value={tag}
        onInput={(event) => hand.tag(piece, event.currentTarget.value)}
      />
    </>
  );
}

export function OrderBar({ hand }: { hand: Hand }) {
  const { selected, buttons, opened, armed, game } = hand.commander;
  const [piece, second] = selected;
  const title = second ? `${selected.length} pieces` : piece && titleOf(piece);
  const facts = second ? [selected.map(({ label }) => label).join(", ")] : piece ? factsOf(game.view, piece) : [];
  return (
    <div class="order-bar">
      <div class="chosen" aria-live={hand.hover && !hand.cursor && !piece ? "off" : "polite"}>
        {title && <b>{title}</b>}
        <span class="dim">{hintFor(hand) || facts.join(" · ")}</span>
      </div>
      <div
        class="orders"
        role="toolbar"
        aria-label="Orders"
        onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
      >
        {opened && (
          <button type="button" class="quiet" aria-label="Other orders" onClick={() => hand.commander.closeMenu()}>
            ‹
          </button>
        )}
        {buttons.map((button, i) => [
          <OrderButton key={button.label} hand={hand} button={button} number={i + 1} />,
          armed && button.choices[0] === armed && <Blanks key="blanks" hand={hand} choice={armed} />,
        ])}
        {piece && !second && !game.readOnly && !commands(game.view, piece) && <Tags hand={hand} piece={piece} />}
      </div>
      {piece && (
        <button
          type="button"
          class="quiet"
          aria-label="Select nothing"
          title="Select nothing (Esc)"
          onClick={() => hand.select([])}
        >
          ✕
        </button>
      )}
    </div>
  );
}
