// The umpire's desk: the commonest rulings as buttons, and a form for each of the others, made from its patterns.
import "./umpire.css";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { callOf, candidatesFor } from "../orders/completion";
import { filled, slotsOf } from "../orders/patterns";
import { useSelection } from "../panels/roster";
import { isOver } from "../parts/standing";
import { capitalised } from "../parts/words";
import { type Draft, isOffered, useSitting } from "../play/sitting";
import { Board_Kind, type Verb } from "../wire";

// These have controls of their own.
const isGivenElsewhere = (pattern: string) => /^(accept|reroll|reject|set roll|say|tell)\b/.test(pattern);

export function Rulings({ draft }: { draft: Draft | undefined }) {
  const { live, offers, give } = useSitting();
  const [chosen, setChosen] = useState(draft);
  useEffect(() => setChosen(draft), [draft]);
  if (isOver(live.view)) return <p class="rulings dim">The game is finished, and takes no more rulings.</p>;

  const verbs = live.view.verbs.filter(({ patterns }) => !patterns.every(isGivenElsewhere));
  const verb = verbs.find(({ name }) => name === chosen?.verb);
  const button = (name: string, order: string, offered = order) =>
    isOffered(offers, offered) && (
      <button type="button" disabled={live.unanswered.length > 0} onClick={() => give(order)}>
        {name}
      </button>
    );
  return (
    <div class="rulings stack">
      <div class="row">
        {button("Pause", "pause")}
        {button("Resume", "resume")}
        {button("Undo last", "rewind")}
        {button("Hold rolls", "hold all", "hold")}
        {button("Release", "release", "hold")}
        {button("Finish", "finish")}
      </div>
      <select
        aria-label="Ruling"
        value={chosen?.verb ?? ""}
        onChange={(event) => setChosen({ verb: event.currentTarget.value, slots: {} })}
      >
        <option value="">Another ruling…</option>
        {verbs.map(({ name, help }) => (
          <option key={name} value={name}>
            {capitalised(name)}: {help.split(/[.:]/)[0]?.toLowerCase()}
          </option>
        ))}
      </select>
      {verb && chosen && <RulingForm key={JSON.stringify(chosen)} verb={verb} draft={chosen} />}
    </div>
  );
}

/** One pattern for each set of slots, since the others are only different wordings. */
function distinctPatterns(verb: Verb): string[] {
  const patterns = verb.patterns.filter((pattern) => !isGivenElsewhere(pattern));
  const slots = patterns.map((pattern) => JSON.stringify(slotsOf(pattern)));
  return patterns.filter((_, index) => slots.indexOf(slots[index] ?? "") === index);
}

/** A pattern as a few words: "declare side wins". */
function gistOf(pattern: string): string {
  const needed = slotsOf(pattern).filter(({ optional }) => !optional);
  return filled(pattern, Object.fromEntries(needed.map(({ name }) => [name, name.toLowerCase()])));
}

function RulingForm({ verb, draft }: { verb: Verb; draft: Draft }) {
  const { live, shown, give } = useSitting();
  const { view } = live;
  const patterns = distinctPatterns(verb);
  const [pattern = "", setPattern] = useState(patterns[0]);
  const [slots, setSlots] = useState(draft.slots);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (Object.keys(draft.slots).length > 0)
      form.current?.querySelector<HTMLElement>(":invalid, [type=submit]")?.focus();
  }, []);

  const selection = useSelection();
  useEffect(() => {
    const piece = shown === live ? view.pieces.find(({ id }) => id === selection[0]) : undefined;
    if (piece) setSlots((now) => ({ ...now, PIECE: callOf(view, piece) }));
  }, [selection]);

  const order = filled(pattern, slots);
  return (
    <form
      ref={form}
      class="stack"
      aria-label={capitalised(verb.name)}
      onSubmit={async (event) => {
        event.preventDefault();
        if (await give(order)) setSlots({});
      }}
    >
      <p class="dim">{verb.help}</p>
      {patterns.length > 1 && (
        <div class="row">
          {patterns.map((choice) => (
            <button key={choice} type="button" aria-pressed={choice === pattern} onClick={() => setPattern(choice)}>
              {gistOf(choice)}
            </button>
          ))}
        </div>
      )}
      <div class="slots">
        {slotsOf(pattern).map(({ name, optional }) => (
          <Slot
            key={name}
            name={name}
            optional={optional}
            value={slots[name] ?? ""}
            onInput={(value) => setSlots({ ...slots, [name]: value })}
          />
        ))}
      </div>
      <div class="row">
        <code>{order}</code>
        <button type="submit" class="primary" disabled={live.unanswered.length > 0}>
          Rule
        </button>
      </div>
    </form>
  );
}

interface SlotProps {
  name: string;
  optional: boolean;
  value: string;
  onInput(value: string): void;
}

function Slot({ name, optional, value, onInput }: SlotProps) {
  const { view } = useSitting().live;
  const list = useId();
  const place = view.board?.kind === Board_Kind.TABLE ? "30,40" : "C4";
  return (
    <label class="field">
      <span>
        {capitalised(name.toLowerCase())} {optional && <span class="dim">(optional)</span>}
      </span>
      <input
        list={list}
        required={!optional}
        placeholder={name.startsWith("PLACE") ? place : undefined}
        autocomplete="off"
        autocapitalize="none"
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <datalist id={list}>
        {candidatesFor(name, view).map(({ text, note }) => (
          <option key={text} value={text} label={note || undefined} />
        ))}
      </datalist>
    </label>
  );
}
