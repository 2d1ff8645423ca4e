// The note beside the pointer: what an order would come to, why it cannot be given, or what a piece is.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { countOf } from "../parts/words";
import { cellWidth, hasCells } from "../table/board";
import { boxOf } from "../table/counters";
import { type Box, boxAround, clamp, minus, overlap, plus, type Vec } from "../table/plane";
import type { Chance, Odds } from "../wire";
import type { Draft } from "./commander";
import type { Hand } from "./hand";
import { can } from "./patterns";
import { screenOf } from "./spots";
import { factsOf, titleOf } from "./words";

const mostRows = 6;
const mostDangers = 4;
const longestFraction = 13;
const gap = 26;
/** In a narrower frame the note lies along the top or the foot, clear of the finger. */
const narrow = 520;

/** The rest of a refusal says what to type instead, which has been done. */
const firstSentence = (text: string) => text.replace(/\. .*/, ".");

interface Row {
  readonly chance: Chance;
  readonly words: string;
  readonly kind?: "total" | "share";
}

/** Each total, with the outcomes that it sums under it, and then the other outcomes. */
function rowsOf({ chances, totals }: Odds): Row[] {
  const isPart = (chance: Chance, total: Chance) => chance.outcome.startsWith(`${total.outcome}:`);
  const summed = totals.flatMap((total): Row[] => {
    const parts = chances.filter((chance) => isPart(chance, total));
    const shares = parts.map(
      (chance): Row => ({ chance, words: chance.outcome.slice(total.outcome.length + 1), kind: "share" }),
    );
    return [{ chance: total, words: total.outcome, kind: "total" }, ...shares];
  });
  const others = chances.filter((chance) => !totals.some((total) => isPart(chance, total)));
  return [...summed, ...others.map((chance) => ({ chance, words: chance.outcome }))];
}

/** Many outcomes are folded into their totals, and then cut to the likeliest. */
function inBrief(rows: Row[]): Row[] {
  if (rows.length <= mostRows) return rows;
  const folded = rows.filter(({ kind }) => kind !== "share");
  const likeliest = [...folded].sort((a, b) => Number(b.chance.percent) - Number(a.chance.percent)).slice(0, mostRows);
  return folded.filter((row) => likeliest.includes(row));
}

/** Until the order is held, only the first roll of each purpose. */
function rollsIn({ rolls }: Odds, held: boolean): string[] {
  const shown = rolls.filter((roll) => held || rolls.find(({ purpose }) => purpose === roll.purpose) === roll);
  return [...new Set(shown.map((roll) => roll.text))].slice(0, mostRows);
}

function Chances({ rows }: { rows: readonly Row[] }) {
  return (
    <table class="chances">
      <tbody>
        {rows.map(({ chance: { outcome, percent, fraction }, words, kind }) => (
          <tr key={outcome} class={kind} style={{ "--share": `${percent}%` }}>
            <th scope="row">{words}</th>
            <td class="dim">{fraction.length <= longestFraction ? fraction : ""}</td>
            <td>{Number(percent)}%</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Outlook({ odds, held }: { odds: Odds; held: boolean }) {
  const rows = rowsOf(odds);
  const brief = inBrief(rows);
  return (
    <>
      <p>{odds.summary}</p>
      {brief.length > 0 && <Chances rows={brief} />}
      {brief !== rows && held && (
        <details class="small">
          <summary class="dim">All {odds.chances.length} outcomes</summary>
          <Chances rows={rows} />
        </details>
      )}
      {[...rollsIn(odds, held), ...odds.assumptions].map((text) => (
        <p key={text} class="small dim">
          {text}
        </p>
      ))}
      {odds.dangers.slice(0, held ? undefined : mostDangers).map((text) => (
        <p key={text} class="danger">
          {text}
        </p>
      ))}
      {!held && odds.dangers.length > mostDangers && (
        <p class="danger">And {countOf(odds.dangers.length - mostDangers, "more danger")}.</p>
      )}
    </>
  );
}

function Answers({ hand, draft }: { hand: Hand; draft: Draft }) {
  const { commander, stage } = hand;
  const { aim, forecast } = draft;
  if (!forecast) return null;
  const press = (act: () => void) => () => {
    act();
    stage.canvas.focus();
  };
  const { place } = aim;
  const bends =
    place && forecast.choice.action === commander.onGround?.action && commander.takesWaypoints && !forecast.refusal;
  return (
    <div class="answers">
      {forecast.odds && (
        <button type="button" class="primary" onClick={press(() => commander.confirm())}>
          {forecast.choice.action.label}
        </button>
      )}
      {forecast.others.map((other) => {
        const choices = [other, ...draft.choices.filter((choice) => choice !== other)];
        return (
          <button key={other.action.label} type="button" onClick={press(() => commander.hold(aim, choices))}>
            {other.action.label}?
          </button>
        );
      })}
      {bends && (
        <button type="button" onClick={press(() => commander.addWaypoint(place))}>
          {can(forecast.choice.action, "facing") ? "Facing…" : "Waypoint"}
        </button>
      )}
      <button type="button" class="quiet" onClick={press(() => commander.drop())}>
        Cancel
      </button>
    </div>
  );
}

interface NoteProps {
  hand: Hand;
  at: Vec;
  held?: boolean;
  children: ComponentChildren;
}

/** Of the corners round a point, the one that hides least: above all the point itself and the selection. */
function clearestBox({ stage, commander }: Hand, at: Vec, size: Vec, last: number): { box: Box; corner: number } {
  const { right, bottom } = stage.frame;
  const reach = hasCells(stage.board) ? Math.max(gap, cellWidth * stage.camera.scale * 0.55) : gap;
  const [before, after] = [minus(at, plus(size, { x: reach, y: reach })), plus(at, { x: reach, y: reach })];
  const corners =
    right < narrow
      ? [0, bottom].map((y) => ({ x: (right - size.x) / 2, y }))
      : [after, { x: after.x, y: before.y }, { x: before.x, y: after.y }, before];
  const options = corners.map(({ x, y }, corner) => {
    const from = { x: clamp(x, 6, right - size.x - 6), y: clamp(y, 6, bottom - size.y - 6) };
    const box = boxAround([from, plus(from, size)]);
    const hidden = stage.counters.filter((counter) => overlap(box, boxOf(counter)));
    const weights = hidden.map(({ piece }) =>
      commander.handle.selection.includes(piece.id) ? 20 : piece.ready ? 2 : 1,
    );
    // It stays in its corner unless another is clearly better, so that it does not dance about.
    const cost = (overlap(box, boxAround([at], gap - 2)) ? 200 : 0) + (corner === last ? 0 : 2.5);
    return { box, corner, cost: weights.reduce((a, b) => a + b, cost) };
  });
  return options.reduce((best, option) => (option.cost < best.cost ? option : best));
}

function Note({ hand, at, held, children }: NoteProps) {
  const note = useRef<HTMLDivElement>(null);
  const lastCorner = useRef(0);
  const place = () => {
    if (!note.current) return;
    const { offsetWidth: x, offsetHeight: y, style } = note.current;
    const { box, corner } = clearestBox(hand, at, { x, y }, lastCorner.current);
    lastCorner.current = corner;
    style.transform = `translate(${Math.round(box.left)}px, ${Math.round(box.top)}px)`;
  };
  useLayoutEffect(place);
  return (
    <div ref={note} class={held ? "callout held" : "callout"} onToggleCapture={place}>
      {children}
    </div>
  );
}

function contents(hand: Hand) {
  const { commander, stage, hover, tool } = hand;
  const { draft, game } = commander;
  if (draft?.forecast) {
    const { odds, refusal, others, choice } = draft.forecast;
    const from = screenOf(stage, { piece: choice.pieces[0] });
    const at = screenOf(stage, draft.aim) ?? from ?? { x: stage.frame.right / 2, y: stage.frame.bottom };
    const held = draft.state === "held";
    return (
      <Note hand={hand} at={at} held={held && odds !== undefined}>
        {refusal && <p class={odds ? "small refusal" : "refusal"}>{odds ? firstSentence(refusal) : refusal}</p>}
        {odds && <Outlook odds={odds} held={held} />}
        {!held && others.length > 0 && (
          <p class="small dim">Or: {others.map(({ action }) => action.label).join(", ")}</p>
        )}
        {held && odds && <Answers hand={hand} draft={draft} />}
      </Note>
    );
  }
  const piece = tool === "pointer" && !draft ? game.view.pieces.find(({ id }) => id === hover?.piece?.id) : undefined;
  const at = piece && !commander.selected.includes(piece) && screenOf(stage, { piece });
  if (!piece || !at) return null;
  return (
    <Note hand={hand} at={at}>
      <p>{titleOf(piece)}</p>
      <p class="small dim">{factsOf(game.view, piece).join(" · ")}</p>
    </Note>
  );
}

export function Callout({ hand }: { hand: Hand }) {
  return <div aria-live="polite">{contents(hand)}</div>;
}
