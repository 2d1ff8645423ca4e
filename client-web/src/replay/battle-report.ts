// The story of a finished game as one HTML file, with a map for each turn. It has no script and fetches nothing.
import { isOver, sideName } from "../parts/standing";
import { toHex } from "../session/bytes";
import { drawView, type Trail } from "../table/draw";
import { type Record as GameRecord, type Piece, Piece_Symbol, type Report, Report_Kind, type View } from "../wire";
import { eyesIn, type Frame, filmOf, truth } from "./film";

/** A longer game has several turns to a map, so that the file stays small enough to post. */
const mostMaps = 24;

/** Markup that is safe as it stands. */
class Html {
  constructor(readonly text: string) {}
}

type Part = string | number | Html | readonly Part[];

function markupOf(part: Part): string {
  if (part instanceof Html) return part.text;
  if (typeof part === "object") return part.map(markupOf).join("");
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Whatever is put into it is escaped, unless it came from here. */
function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(strings.reduce((text, string, index) => text + markupOf(parts[index - 1] ?? "") + string));
}

const style = new Html(`
body { max-width: 56rem; margin: 0 auto; padding: 1rem; background: #14130f; color: #ece5d3; font: 17px/1.5 Georgia, serif; overflow-wrap: break-word }
h1 { margin: 1.5rem 0 0; font-size: 2.4rem; line-height: 1.1 }
h2 { margin: 2.5rem 0 .6rem; border-bottom: 1px solid #37332a; color: #f0b95a }
h3 { margin: 1rem 0 .2rem; font-size: 1.05rem }
img { display: block; width: 100%; height: auto; border-radius: 6px }
ul { margin: .3rem 0; padding-left: 1.2rem }
blockquote { margin: 0; font-style: italic }
small, footer, .dim { color: #aba38e }
small { display: block; font: 13px/1.4 sans-serif }
footer { margin-top: 3rem; font-size: 13px; overflow-wrap: anywhere }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 0 2rem }
.verdict { font-size: 1.3rem }
@media print { body { background: none; color: #000 } h2 { break-after: avoid } }
`);

function mapOf(view: View, frames: readonly Frame[], description: string, backdrop?: HTMLCanvasElement): Html {
  const pieces = frames.flatMap((frame) => frame.view.pieces);
  const sides = new Map(pieces.map(({ id, side }) => [id, side]));
  const trails = reportsIn(frames).flatMap(({ track }): Trail[] => {
    const side = track && sides.get(track.piece);
    return track && side !== undefined ? [{ side, points: track.points }] : [];
  });
  const canvas = document.createElement("canvas");
  // Without a seat, no piece is dressed as waiting for orders.
  drawView(canvas, { ...view, seat: undefined }, { width: 900, density: 1.5, trails, backdrop });
  return html`<img src="${canvas.toDataURL("image/jpeg", 0.8)}" alt="${description}">`;
}

function reportsIn(frames: readonly Frame[]): Report[] {
  return frames.flatMap(({ updates }) => updates.flatMap((update) => update.reports));
}

/** Moves are on the map. The truth's viewer is also told of each order as it was typed, which the reports repeat. */
function isStory({ kind, text }: Report): boolean {
  if (kind === Report_Kind.EVENT) return !/^Order \d+, /.test(text);
  return kind === Report_Kind.SIGHTING || kind === Report_Kind.COMBAT || kind === Report_Kind.CHAT;
}

function storyOf(frames: readonly Frame[]): Html {
  const lines = reportsIn(frames).filter(isStory);
  if (lines.length === 0) return html`<p class="dim">Nothing is found, and no blow is struck.</p>`;
  return html`<ul>${lines.map(({ kind, text, rolls }) => {
    const words = kind === Report_Kind.CHAT ? html`<i>${text}</i>` : text;
    return html`<li>${words}${rolls.map((roll) => html`<small>${roll.text}</small>`)}</li>\n`;
  })}</ul>`;
}

interface Chapter {
  from: number;
  to: number;
  frames: Frame[];
}

/** A frame belongs to the turn in which its order was given, though it may be the one that ends it. */
function chaptersOf(play: readonly Frame[]): Chapter[] {
  const turnAt = (at: number) => play[at]?.view.status?.turn ?? 0;
  const turnsEach = Math.ceil((turnAt(play.length - 1) - turnAt(0) + 1) / mostMaps);
  const chapters: Chapter[] = [];
  for (const [before, frame] of play.slice(1).entries()) {
    const turn = turnAt(before);
    if (turn >= (chapters.at(-1)?.from ?? -Infinity) + turnsEach) chapters.push({ from: turn, to: turn, frames: [] });
    const chapter = chapters.at(-1) as Chapter;
    chapter.to = turn;
    chapter.frames.push(frame);
  }
  return chapters;
}

const isReal = ({ symbol }: Piece) => symbol !== Piece_Symbol.FALSE_MARKER && symbol !== Piece_Symbol.MARKER;

/** Only a side's own viewer, or the truth's, can tell a piece that is lost from one that is out of sight. */
function forcesOf(record: GameRecord, play: readonly Frame[], viewer: number, side: number): Html {
  const last = (play.at(-1) as Frame).view;
  const briefing = record.openings.find((opening) => opening.viewer === side)?.view?.briefing;
  const stats = last.status?.sides.find((entry) => entry.side === side)?.stats ?? [];
  const knowing = viewer === truth || viewer === side;
  const ever = new Map(
    play
      .flatMap(({ view }) => view.pieces)
      .filter((piece) => knowing && piece.side === side && isReal(piece))
      .map((piece) => [piece.id, piece]),
  );
  const roll = [...ever.values()].map(({ id, name, label }) => {
    const survivor = last.pieces.find((piece) => piece.id === id && isReal(piece));
    const fate = survivor ? survivor.badges.join(", ") : "lost";
    return html`<li>${name} ${name ? `(${label})` : label}${fate && html` <span class="dim">${fate}</span>`}</li>`;
  });
  return html`<section><h3>${sideName(last, side)}</h3>
${briefing && knowing ? html`<blockquote>${briefing}</blockquote>` : ""}
<p class="dim">${stats.map(({ name, value }) => `${name}: ${value}`).join(" · ")}</p><ul>${roll}</ul></section>`;
}

export function battleReport(record: GameRecord, viewer: number, backdrop?: HTMLCanvasElement): string {
  const film = filmOf(record, viewer).filter(({ undone }) => !undone);
  const play = film.slice(
    Math.max(
      0,
      film.findIndex(({ view }) => view.status?.phase !== "deployment"),
    ),
  );
  const [first, last] = [play[0] as Frame, play.at(-1) as Frame];
  const ended = new Date(Number(record.entries.at(-1)?.at ?? 0) * 1000).toLocaleDateString("en-GB", {
    dateStyle: "long",
  });
  const eye = eyesIn(record).find((one) => one.viewer === viewer)?.name;
  const conditions = first.view.status?.conditions.map(({ name, value }) => `${name}: ${value}`).join(" · ") ?? "";
  const bluffs = first.view.pieces.some(({ symbol }) => symbol === Piece_Symbol.FALSE_MARKER);
  const chapters = chaptersOf(play).map(({ from, to, frames }) => {
    const title = from === to ? `Turn ${from}` : `Turns ${from} to ${to}`;
    const { view } = frames.at(-1) as Frame;
    const description = isOver(view) ? "The table at the end" : `The table after ${title.toLowerCase()}`;
    return html`<h2>${title}</h2>\n${mapOf(view, frames, description, backdrop)}\n${storyOf(frames)}\n`;
  });

  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${record.title}: a battle report</title><style>${style}</style></head><body>
<h1>${record.title}</h1>
<p class="dim">${record.sides.map(({ name }) => name).join(" against ")}, ${ended}. ${viewer === truth ? "Every secret is laid open." : `As seen by ${eye}.`}</p>
<p class="verdict">${last.view.status?.result?.text ?? ""}</p>
<h2>The forces</h2><div class="sides">${record.sides.map((_, side) => forcesOf(record, play, viewer, side))}</div>
<h2>The opening</h2>${mapOf(first.view, [], "The table as play began", backdrop)}
<p class="dim">${conditions}</p>
<p class="dim">A dashed line is a move${bluffs ? ", and a dashed counter a false marker" : ""}.</p>
${chapters}
<footer>Refereed by Starshell under its ${first.view.rules} rules. The seed of the dice was ${toHex(record.seed)}.</footer>
</body></html>
`.text;
}
