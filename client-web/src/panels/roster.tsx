// Every piece that the viewer knows of, with who has yet to act. It shares the table's selection.
import { useCallback, useEffect, useRef } from "preact/hooks";
import { useNews } from "../parts/hooks";
import { isYetToAct, sideOf } from "../parts/standing";
import { capitalised, statInBrief } from "../parts/words";
import { useSitting } from "../play/sitting";
import { hasCells, placeName } from "../table/board";
import { type Piece, Piece_Symbol } from "../wire";

export function useSelection(): readonly number[] {
  const { table } = useSitting();
  useNews(useCallback((listener) => table.onSelect(listener), [table]));
  return table.selection;
}

/** A marker of which there is nothing to say. It is set out as a counter, without a line of its own. */
const isBlank = (piece: Piece) =>
  piece.name === "" && piece.badges.length + piece.stats.length === 0 && piece.lastSeen === undefined;

const byLabel = new Intl.Collator("en-GB", { numeric: true }).compare;

function headingOf(piece: Piece): string {
  if (!isBlank(piece)) return piece.group;
  return piece.symbol === Piece_Symbol.FALSE_MARKER ? "False markers" : "Markers";
}

/** In the order in which each first appears, with the blank markers last. */
function groupsOf(pieces: Piece[]): [heading: string, members: Piece[]][] {
  const groups = new Map<string, Piece[]>();
  for (const piece of [...pieces.filter((one) => !isBlank(one)), ...pieces.filter(isBlank)]) {
    groups.set(headingOf(piece), [...(groups.get(headingOf(piece)) ?? []), piece]);
  }
  return [...groups];
}

function layoutOf(members: Piece[]): string {
  if (members.every(isBlank)) return "blanks";
  return members.every(({ name, group, stats }) => stats.length === 0 && (name === group || name.length < 14))
    ? "short-lines"
    : "lines";
}

export function Roster() {
  const { view } = useSitting().shown;
  const selection = useSelection();
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [selection]);

  const mine = sideOf(view);
  const sides = view.sides.map((side, index) => ({ ...side, index }));
  sides.sort((a, b) => Number(b.index === mine) - Number(a.index === mine));
  return (
    <div class="roster" ref={list}>
      {sides.map(({ id, name, index }) => {
        const pieces = view.pieces.filter((piece) => piece.side === index).sort((a, b) => byLabel(a.label, b.label));
        const ready = pieces.filter((piece) => isYetToAct(view, piece)).length;
        return (
          <section key={id} data-side={index}>
            <h2>
              <span class="side-name">{name}</span> {ready > 0 && <small>{ready} yet to act</small>}
            </h2>
            {pieces.length === 0 && <p class="dim">{index === mine ? "Nothing is left." : "Nothing is known."}</p>}
            {groupsOf(pieces).map(([heading, members]) => (
              <div key={heading} class={layoutOf(members)}>
                {heading && <h3>{heading}</h3>}
                {members.map((piece) => (
                  <PieceButton key={piece.id} piece={piece} acting={ready > 0} selection={selection} />
                ))}
              </div>
            ))}
          </section>
        );
      })}
    </div>
  );
}

interface PieceButtonProps {
  piece: Piece;
  /** Some of its side have yet to act. */
  acting: boolean;
  selection: readonly number[];
}

function PieceButton({ piece, acting, selection }: PieceButtonProps) {
  const { shown, table } = useSitting();
  const { board } = shown.view;
  const due = isYetToAct(shown.view, piece);
  const chosen = selection.includes(piece.id);
  const choose = (event: MouseEvent) => {
    const others = event.shiftKey || event.ctrlKey || event.metaKey ? selection.filter((id) => id !== piece.id) : [];
    table.select(chosen && (others.length > 0 || selection.length === 1) ? others : [...others, piece.id]);
    if (!chosen) table.showPiece(piece.id);
  };
  const symbol = Piece_Symbol[piece.symbol]?.toLowerCase().replace("_", " ") ?? "";
  const place = board && piece.at ? placeName(board, piece.at) : "";
  const facts = [
    ...(piece.lastSeen === undefined ? [] : [`last seen in turn ${piece.lastSeen}`]),
    ...(board && !piece.at ? ["off the table"] : []),
    ...(board && piece.at && hasCells(board) && place !== piece.label ? [place] : []),
    ...piece.stats.map(statInBrief),
  ];
  return (
    <button
      type="button"
      class={`piece${acting && !due ? " spent" : ""}${chosen && selection.length === 1 ? " alone" : ""}`}
      aria-pressed={chosen}
      onClick={choose}
    >
      <span class="counter" data-symbol={piece.lastSeen === undefined ? symbol : "ghost"}>
        {piece.label}
      </span>{" "}
      {isBlank(piece) ? (
        <span class="unseen">{symbol}</span>
      ) : (
        <span class="about">
          {piece.name === piece.group && piece.group ? "" : capitalised(piece.name || symbol)}{" "}
          {piece.badges.map((badge) => (
            <span key={badge} class="tag">
              {badge}
            </span>
          ))}{" "}
          <small title={facts.join(" · ")}>{facts.join(" · ")}</small>
        </span>
      )}
      {due && <span class="ready" />}
      <span class="unseen">{`${place && !facts.includes(place) ? `, at ${place}` : ""}${due ? ", yet to act" : ""}`}</span>
    </button>
  );
}
