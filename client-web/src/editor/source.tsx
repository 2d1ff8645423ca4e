// The scenario as text, with its lines numbered and those at fault marked.
import { useLayoutEffect, useRef } from "preact/hooks";
import { useStudio } from "./studio";
import { startsWith } from "./tree";
import { workFrom } from "./uploads";

/** A new object asks again for the same line. */
export interface Sought {
  readonly line: number;
}

export function Source({ sought }: { sought?: Sought }) {
  const { desk, checker } = useStudio();
  const box = useRef<HTMLTextAreaElement>(null);
  const margin = useRef<HTMLDivElement>(null);
  const { text } = desk.work;
  const lines = text.split("\n");
  const scrollTo = (line: number) =>
    box.current?.scrollTo(0, ((line - 1) / lines.length) * box.current.scrollHeight - box.current.clientHeight / 3);
  useLayoutEffect(() => {
    const { selected, reading } = desk;
    const line = reading.paths.findIndex((path) => path && selected && startsWith(path, selected.path));
    if (line > 0) scrollTo(line);
  }, [desk.selection]);
  useLayoutEffect(() => {
    const area = box.current;
    if (!area || !sought?.line) return;
    const start = lines.slice(0, sought.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[sought.line - 1]?.length ?? 0));
    scrollTo(sought.line);
  }, [sought]);
  const type = async (typed: string) => {
    desk.change({ text: typed }, "typing");
    if (!desk.reading.tree?.picture) return;
    // A whole file has been pasted in.
    const work = await workFrom(typed);
    if (work.picture && desk.work.text === typed) desk.change(work, "typing");
  };
  const faulty = [...new Set(checker.mistakes.map(({ line }) => line))].filter((line) => line > 0);
  return (
    <div class="source">
      <div ref={margin} aria-hidden="true">
        {lines.map((_, index) => index + 1).join("\n")}
        {faulty.map((line) => (
          <mark key={line} style={{ "--line-number": line }}>
            {line}
          </mark>
        ))}
      </div>
      <textarea
        ref={box}
        aria-label="The scenario's text"
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onScroll={(event) => margin.current?.scrollTo(0, event.currentTarget.scrollTop)}
      />
    </div>
  );
}
