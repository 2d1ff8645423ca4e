// The line for typed orders, with earlier lines, completion, help and odds.
import "./orders.css";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { isUmpire } from "../parts/standing";
import { isOffered, useSitting } from "../play/sitting";
import { keep, recall } from "../session/storage";
import type { Verb } from "../wire";
import { completed, completionsOf } from "./completion";
import { OddsLine } from "./odds-line";
import { asShown, isWholeOrder, verbOf } from "./patterns";

const mostRemembered = 100;
const mostCandidates = 24;
const typingPauseMs = 250;

// The rules pages tell a terminal's user to put these before an order. Here help and odds show as one types.
const question = /^\s*(?:odds|help)(?:\s+|$)/i;

function useEarlierLines(name: string) {
  // `back` counts from the newest line; at 0 the line is the one that was being typed.
  const place = useRef({ back: 0, typed: "" });
  const lines = () => recall<string[]>(name, []);
  return {
    add(line: string): void {
      keep(name, [line, ...lines().filter((earlier) => earlier !== line)].slice(0, mostRemembered));
      place.current.back = 0;
    },
    step(by: number, present: string): string {
      if (place.current.back === 0) place.current.typed = present;
      const all = [place.current.typed, ...lines()];
      place.current.back = Math.max(0, Math.min(all.length - 1, place.current.back + by));
      return all[place.current.back] ?? present;
    },
  };
}

export function OrderLine() {
  const { live, narrow, offers, give } = useSitting();
  const field = useRef<HTMLInputElement>(null);
  const helpId = useId();
  const [line, setLine] = useState("");
  const [helping, setHelping] = useState(false);
  const earlier = useEarlierLines(`typed.${live.key}`);

  useEffect(() => {
    const summon = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      field.current?.focus();
      setHelping(true);
    };
    addEventListener("keydown", summon);
    return () => removeEventListener("keydown", summon);
  }, []);

  const asking = question.exec(line)?.[0] ?? "";
  const order = line.slice(asking.length);
  const edit = (text: string) => {
    setLine(text);
    setHelping(true);
    field.current?.focus();
  };
  const submit = async () => {
    setHelping(asking !== "" || order.trim() === "");
    if (asking || !order.trim()) return;
    earlier.add(line);
    setLine("");
    // A refused order comes back to be mended, unless another has been begun.
    if (!(await give(order))) setLine((now) => now || line);
  };
  const press = (event: KeyboardEvent) => {
    if (event.key === "Escape") return setHelping(false);
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      edit(earlier.step(event.key === "ArrowUp" ? 1 : -1, line));
    }
    // Tab leaves the field, as it does any other, when the line is empty or Escape has put the help away.
    if (event.key === "Tab" && !event.shiftKey && order !== "" && helping) {
      event.preventDefault();
      edit(asking + completed(order, completionsOf(order, live.view, offers)));
    }
  };

  const showing = helping || narrow;
  return (
    <form
      class="order-line"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
      onFocusOut={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setHelping(false)}
    >
      <div class="row">
        <input
          ref={field}
          aria-label="Typed order"
          aria-describedby={showing && order.trim() ? helpId : undefined}
          placeholder={narrow ? "Type an order" : "Type an order ( / )"}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          enterkeyhint="send"
          value={line}
          onInput={(event) => edit(event.currentTarget.value)}
          onClick={() => setHelping(true)}
          onKeyDown={press}
        />
        <button type="submit">Send</button>
      </div>
      {showing && (
        // Pressing something here must not take the focus from the field, which on a phone would drop the keyboard.
        // biome-ignore lint/a11y/noStaticElementInteractions: the handler only keeps the focus where it is
        <div id={helpId} class="order-help" onMouseDown={(event) => event.preventDefault()}>
          <Help order={order} onEdit={(text) => edit(asking + text)} />
        </div>
      )}
    </form>
  );
}

function useAtRest(text: string): boolean {
  const [rested, setRested] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setRested(text), typingPauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  return rested === text;
}

function Help({ order, onEdit }: { order: string; onEdit(order: string): void }) {
  const { live, offers } = useSitting();
  const { view } = live;
  const atRest = useAtRest(order);
  const verb = verbOf(view.verbs, order);
  const { head, candidates } = completionsOf(order, view, offers);
  if (!verb) {
    const begun = view.verbs.filter(({ name }) => candidates.some(({ text }) => text === name));
    if (begun.length === 0) return <p class="dim">No order begins like that.</p>;
    const now = (listed: Verb) => isUmpire(view) || isOffered(offers, listed.name);
    return (
      <div class="verbs">
        {[...begun.filter(now), ...begun.filter((listed) => !now(listed))].map((listed) => (
          <button
            key={listed.name}
            type="button"
            class={now(listed) ? "quiet" : "quiet dim"}
            tabIndex={-1}
            onClick={() => onEdit(`${listed.name} `)}
          >
            <code>{listed.name}</code> <span>{listed.help}</span>
          </button>
        ))}
      </div>
    );
  }

  const example = offers.find((offer) => offer.verb === verb.name)?.example;
  // Only the rule set's own orders have odds, and those name pieces or places.
  const foreseeable = isUmpire(view)
    ? verb.name === "for"
    : verb.patterns.some((text) => /PIECE|PLACE|TARGET/.test(text));
  return (
    <>
      <p>{verb.help}</p>
      <p class="patterns">
        {verb.patterns.map((pattern) => (
          <code key={pattern}>{asShown(pattern)}</code>
        ))}
      </p>
      <div class="row">
        {candidates.slice(0, mostCandidates).map(({ text, note }) => (
          <button key={text} type="button" tabIndex={-1} onClick={() => onEdit(`${head}${text} `)}>
            <code>{text}</code> {note && <span class="dim">{note}</span>}
          </button>
        ))}
        {example && example !== verb.name && !/\s\S/.test(order.trim()) && (
          <button type="button" class="quiet" tabIndex={-1} onClick={() => onEdit(example)}>
            <span class="dim">for example</span> <code>{example}</code>
          </button>
        )}
      </div>
      {foreseeable && atRest && isWholeOrder([verb], order) && <OddsLine order={order} />}
    </>
  );
}
