// The note beside the pointer: what an order would come to, why it cannot be given, or what a piece is.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp, type Vec } from "../table/plane";
import type { Chance, Odds } from "../wire";
import type { Draft } from "./commander";
import type { Hand } from "./hand";
import { carries } from "./patterns";
import { screenOf } from "./spots";
import { factsOf, titleOf } from "./words";

const mostChances = 6;
const longestFraction = 13;
const gap = 26;
/** In a narrower frame the note lies along the top or the foot, clear of the finger. */
const narrow = 520;

function Chances({ chances }: { chances: readonly Chance[] }) {
  const shown = chances.length > mostChances ? [...chances].sort((a, b) => +b.percent - +a.percent) : chances;
  return (
    <table class="chances">
      <tbody>
        {shown.slice(0, mostChances).map(({ outcome, percent, fraction }) => (
          <tr key={outcome} style={{ "--share": `${percent}%` }}>
            <th scope="row">{outcome}</th>
            <td class="dim">{fraction.length <= longestFraction ? fraction : ""}</td>
            <td>{Number(percent)}%</td>
          </tr>
        ))}
        {shown.length > mostChances && (
          <tr>
            <td class="dim" colSpan={3}>
              and {shown.length - mostChances} less likely
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Outlook({ odds }: { odds: Odds }) {
  return (
    <>
      <p>{odds.summary}</p>
      {odds.totals.map(({ outcome, percent }) => (
        <p key={outcome} class="total">
          {outcome} <b>{Number(percent)}%</b>
        </p>
      ))}
      {odds.chances.length > 0 && <Chances chances={odds.chances} />}
      {[...new Set([...odds.rolls.map((roll) => roll.text), ...odds.assumptions])].slice(0, 6).map((text) => (
        <p key={text} class="small dim">
          {text}
        </p>
      ))}
      {odds.dangers.slice(0, 4).map((text) => (
        <p key={text} class="danger">
          {text}
        </p>
      ))}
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
  const bends = place && carries(forecast.choice.action) && commander.takesWaypoints && !forecast.refusal;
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
          <button key={other.action.key} type="button" onClick={press(() => commander.hold(aim, choices))}>
            {other.action.label}?
          </button>
        );
      })}
      {bends && (
        <button type="button" onClick={press(() => commander.addWaypoint(place))}>
          Waypoint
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
  /** The note keeps to the far side of `at` from here. */
  from?: Vec;
  held?: boolean;
  children: ComponentChildren;
}

function Note({ hand, at, from, held, children }: NoteProps) {
  const note = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!note.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = note.current;
    const { right, bottom } = hand.stage.frame;
    const fitsLeft = at.x - gap - width > 0;
    const leftward = at.x + gap + width > right - 50 || (from !== undefined && from.x > at.x + gap && fitsLeft);
    const beside = { x: leftward ? at.x - gap - width : at.x + gap, y: at.y + gap * 0.6 };
    const { x, y } = right < narrow ? { x: (right - width) / 2, y: at.y > bottom / 2 ? 0 : bottom } : beside;
    style.translate = `${Math.round(clamp(x, 6, right - width - 6))}px ${Math.round(clamp(y, 6, bottom - height - 6))}px`;
  });
  return (
    <div ref={note} class={held ? "callout held" : "callout"}>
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
      <Note hand={hand} at={at} from={from} held={held && odds !== undefined}>
        {refusal && <p class={odds ? "small refusal" : "refusal"}>{refusal}</p>}
        {odds && <Outlook odds={odds} />}
        {!held && others.length > 0 && (
          <p class="small dim">Or: {others.map(({ action }) => action.label).join(", ")}</p>
        )}
        {held && odds && <Answers hand={hand} draft={draft} />}
      </Note>
    );
  }
  const piece = tool === "pointer" && !draft ? hover?.piece : undefined;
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
