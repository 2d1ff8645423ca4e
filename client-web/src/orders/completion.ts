// What could come next in a typed order, from the patterns, the offers and the view.
import { sideOf } from "../parts/standing";
import { folded } from "../parts/words";
import type { Offer, Piece, View } from "../wire";
import { expectedAfter, isSlot, verbOf, wordsOf } from "./patterns";

export interface Candidate {
  text: string;
  /** What it stands for, where the text is only a label. */
  note?: string;
}

export interface Completions {
  /** The line without the unfinished words that a candidate replaces. */
  head: string;
  candidates: Candidate[];
}

const mostWordsInAName = 5;

/** What an order calls a piece. An umpire must put its side first where two sides use one label. */
export function callOf(view: View, piece: Piece): string {
  const shared =
    sideOf(view) === undefined && view.pieces.some((other) => other.label === piece.label && other.side !== piece.side);
  return shared ? `${view.sides[piece.side]?.id} ${piece.label}` : piece.label;
}

export function candidatesFor(slot: string, view: View, offer?: Offer): Candidate[] {
  const side = sideOf(view);
  const pieces = (wanted: (piece: Piece) => boolean, only: string[] = []) =>
    view.pieces
      .filter((piece) => piece.lastSeen === undefined && wanted(piece))
      .filter((piece) => only.length === 0 || only.includes(piece.label))
      .map((piece) => ({ text: callOf(view, piece), note: piece.name }));
  const places = () =>
    [...new Set([...(view.board?.terrain ?? []), ...view.features].map(({ name }) => name))].filter(Boolean);
  const plain = (texts: string[]) => texts.map((text) => ({ text }));
  const targets = offer?.targets ?? [];
  switch (slot) {
    case "PIECE":
    case "PIECES":
    case "MARKER":
      return pieces((piece) => side === undefined || piece.side === side, offer?.pieces);
    case "TARGET":
      return pieces((piece) => piece.side !== side, targets);
    case "PLACE":
    case "PLACES":
    case "NAME":
      return plain(targets.length > 0 ? targets : places());
    case "SIDE":
    case "OWNER":
      return plain(view.sides.map(({ id }) => id));
    default:
      return [];
  }
}

function candidatesAfter(head: string, view: View, offers: Offer[]): Candidate[] {
  const verb = verbOf(view.verbs, head);
  const offer = offers.find((offered) => offered.verb === verb?.name);
  const all = expectedAfter(view.verbs, wordsOf(head)).flatMap((part) =>
    isSlot(part) ? candidatesFor(part.word, view, offer) : [{ text: part.word }],
  );
  return [...new Map(all.map((candidate) => [candidate.text, candidate])).values()];
}

export function completionsOf(line: string, view: View, offers: Offer[]): Completions {
  // A name may be several words, so the longest unfinished end that begins one wins.
  const starts = [...line.matchAll(/(?<!\S)\S/g)].map(({ index }) => index).slice(-mostWordsInAName);
  for (const start of /\S$/.test(line) ? starts : [...starts, line.length]) {
    const head = line.slice(0, start);
    const begun = folded(line.slice(start));
    const candidates = candidatesAfter(head, view, offers).filter(({ text, note }) =>
      [text, note ?? ""].some((name) => folded(name).startsWith(begun)),
    );
    if (candidates.length > 0) return { head, candidates };
  }
  return { head: line, candidates: [] };
}

/** The line after Tab: with the only candidate, or as much as they all share. Unchanged if that adds nothing. */
export function completed(line: string, { head, candidates }: Completions): string {
  const [first, ...others] = candidates.map(({ text }) => text);
  if (first === undefined) return line;
  if (others.length === 0) return `${head}${first} `;
  let shared = first;
  while (!others.every((text) => folded(text).startsWith(folded(shared)))) shared = shared.slice(0, -1);
  return head.length + shared.length > line.length ? head + shared : line;
}
