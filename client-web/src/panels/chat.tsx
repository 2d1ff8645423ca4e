// Talk at the table.
import { useEffect, useState } from "preact/hooks";
import { isUmpire } from "../parts/standing";
import { useSitting } from "../play/sitting";
import { keep, recall } from "../session/storage";
import { type Report, Report_Kind, type View } from "../wire";
import { Scroll, toldIn } from "./reports";

const isChat = (report: Report) => report.kind === Report_Kind.CHAT;

export function useUnreadChat(reading: boolean): number {
  const { live } = useSitting();
  const name = `read.${live.key}`;
  const [read, setRead] = useState(() => recall(name, 0));
  const lines = live.caughtUp ? toldIn(live.chronicle.entries, isChat).length : read;
  useEffect(() => {
    if (!reading) return;
    setRead(lines);
    keep(name, lines);
  }, [reading, lines]);
  return reading ? 0 : Math.max(0, lines - read);
}

/** Whom the seat can speak to, each with the words that begin such an order. */
function audiencesOf(view: View): [name: string, opening: string][] {
  if (isUmpire(view)) {
    return [["Everyone", "say"], ...view.sides.map(({ id, name }): [string, string] => [name, `tell ${id}`])];
  }
  return [
    ["Everyone", "say"],
    ["Your side", "team"],
    ...(view.hasUmpire ? [["Umpire", "ask"] as [string, string]] : []),
  ];
}

export function Chat() {
  const { live, shown, give } = useSitting();
  const [text, setText] = useState("");
  const [opening, setOpening] = useState("say");
  const send = async () => {
    if (!text.trim()) return;
    setText("");
    if (!(await give(`${opening} ${text}`))) setText((now) => now || text);
  };
  return (
    <div class="chat">
      <Scroll
        told={toldIn(shown.chronicle.entries, isChat)}
        empty="Nobody has said anything."
        draw={({ key, report }) => <Remark key={key} text={report.text} view={live.view} />}
      />
      {!live.readOnly && (
        <form
          class="row"
          onSubmit={(event) => {
            event.preventDefault();
            void send();
          }}
        >
          <select aria-label="To" value={opening} onChange={(event) => setOpening(event.currentTarget.value)}>
            {audiencesOf(live.view).map(([name, words]) => (
              <option key={words} value={words}>
                {name}
              </option>
            ))}
          </select>
          <input
            aria-label="Message"
            placeholder="Say something"
            autocomplete="off"
            enterkeyhint="send"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button type="submit">Say</button>
        </form>
      )}
    </div>
  );
}

// A line is "Raiders: words", or "Raiders, to the umpire: words".
function Remark({ text, view }: { text: string; view: View }) {
  const side = view.sides.findIndex(({ name }) => text.startsWith(`${name}: `) || text.startsWith(`${name}, `));
  const colon = text.indexOf(": ", view.sides[side]?.name.length) + 1;
  return (
    <li class="remark">
      <b data-side={side < 0 ? undefined : side}>{text.slice(0, colon)}</b>
      {text.slice(colon)}
    </li>
  );
}
