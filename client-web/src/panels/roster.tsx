// Every piece that the viewer knows of, with who has yet to act. It shares the table's selection.
import { useCallback, useEffect, useRef } from "preact/hooks";
import { useNews } from "../parts/hooks";
import { sideOf } from "../parts/standing";
import { capitalised } from "../parts/words";
import { useSitting } from "../play/sitting";
import { type Piece, Piece_Symbol } from "../wire";

export function useSelection(): readonly number[] {
  const { table } = useSitting();
  useNews(useCallback((listener) => table.onSelect(listener), [table]));
  return table.selection;
}

const isBlank = (piece: Piece) => piece.name === "" && piece.badges.length === 0 && piece.lastSeen === undefined;

/** In the order in which each group first appears. */
function byGroup(pieces: Piece[]): [group: string, pieces: Piece[]][] {
  const groups = new Map<string, Piece[]>();
  for (const piece of pieces) groups.set(piece.group, [...(groups.get(piece.group) ?? []), piece]);
  return [...groups];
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
        const pieces = view.pieces.filter((piece) => piece.side === index);
        const ready = pieces.filter((piece) => piece.ready).length;
        // Markers of which there is nothing to say are set out as counters, without a line each.
        const blanks = pieces.filter(isBlank);
        const acting = ready > 0;
        return (
          <section key={id} data-side={index}>
            <h2>
              <span class="side-name">{name}</span> {acting && <small>{ready} yet to act</small>}
            </h2>
            {pieces.length === 0 && <p class="dim">{index === mine ? "Nothing is left." : "Nothing is known."}</p>}
            {byGroup(pieces.filter((piece) => !isBlank(piece))).map(([group, members]) => (
              <div key={group}>
                {group && <h3>{group}</h3>}
                {members.map((piece) => (
                  <PieceButton key={piece.id} piece={piece} acting={acting} selection={selection} />
                ))}
              </div>
            ))}
            {[Piece_Symbol.FALSE_MARKER, undefined].map((symbol) => {
              const row = blanks.filter(
                (piece) => (piece.symbol === Piece_Symbol.FALSE_MARKER) === (symbol !== undefined),
              );
              return (
                row.length > 0 && (
                  <div key={symbol ?? "other"} class="blanks">
                    <h3>{symbol === undefined ? "Markers" : "False markers"}</h3>
                    {row.map((piece) => (
                      <PieceButton key={piece.id} piece={piece} acting={acting} selection={selection} />
                    ))}
                  </div>
                )
              );
            })}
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
  const { table } = useSitting();
  const chosen = selection.includes(piece.id);
  const choose = (event: MouseEvent) => {
    const others = event.shiftKey || event.ctrlKey || event.metaKey ? selection.filter((id) => id !== piece.id) : [];
    table.select(chosen && (others.length > 0 || selection.length === 1) ? others : [...others, piece.id]);
    if (!chosen) table.showPiece(piece.id);
  };
  const symbol = Piece_Symbol[piece.symbol]?.toLowerCase().replace("_", " ") ?? "";
  const facts = [
    ...(piece.lastSeen === undefined ? [] : [`last seen in turn ${piece.lastSeen}`]),
    ...(piece.at ? [] : ["off the table"]),
    ...piece.stats.map(({ name, value }) => (/^[\d+-]/.test(value) ? `${name} ${value}` : value)),
  ];
  return (
    <button
      type="button"
      class={acting && !piece.ready ? "piece spent" : "piece"}
      aria-pressed={chosen}
      title={piece.stats.map(({ name, value }) => `${name}: ${value}`).join("\n") || undefined}
      onClick={choose}
    >
      <span class="counter" data-symbol={piece.lastSeen === undefined ? symbol : "ghost"}>
        {piece.label}
      </span>{" "}
      {isBlank(piece) ? (
        <span class="unseen">{symbol}</span>
      ) : (
        <span class="about">
          {capitalised(piece.name || symbol)}{" "}
          {piece.badges.map((badge) => (
            <span key={badge} class="tag">
              {badge}
            </span>
          ))}{" "}
          <small>{facts.join(" · ")}</small>
        </span>
      )}
      {piece.ready && (
        <span class="ready">
          <span class="unseen">, yet to act</span>
        </span>
      )}
    </button>
  );
}
