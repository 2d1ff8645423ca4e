// Markdown as elements. No text is ever handed to the browser as HTML, and no link leads out of the page.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChild, h } from "preact";
import { useMemo, useRef } from "preact/hooks";

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");

type Jump = (anchor: string) => void;

function elementsOf(tokens: Token[], jump: Jump): ComponentChild[] {
  return tokens.map((token) => elementOf(token as MarkedToken, jump));
}

function tableOf(table: Tokens.Table, jump: Jump): ComponentChild {
  const row = (cells: Tokens.TableCell[]) => (
    <tr>{cells.map((cell) => h(cell.header ? "th" : "td", {}, elementsOf(cell.tokens, jump)))}</tr>
  );
  return (
    <div class="scrolls-across">
      <table>
        <thead>{row(table.header)}</thead>
        <tbody>{table.rows.map(row)}</tbody>
      </table>
    </div>
  );
}

function elementOf(token: MarkedToken, jump: Jump): ComponentChild {
  switch (token.type) {
    case "heading":
      // The page or dialog around it has the two highest levels.
      return h(
        `h${Math.min(6, Math.max(3, token.depth + 1))}`,
        { "data-anchor": anchorOf(token.text), tabIndex: -1 },
        elementsOf(token.tokens, jump),
      );
    case "paragraph":
      return <p>{elementsOf(token.tokens, jump)}</p>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(token.type, {}, elementsOf(token.tokens, jump));
    case "list":
      return h(
        token.ordered ? "ol" : "ul",
        {},
        token.items.map((item) => h("li", {}, elementsOf(item.tokens, jump))),
      );
    case "table":
      return tableOf(token, jump);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      if (!token.href.startsWith("#")) return elementsOf(token.tokens, jump);
      // The address's own fragment is the seat's secret, so a real link would lose the seat.
      return (
        <button type="button" class="inline" onClick={() => jump(token.href.slice(1))}>
          {elementsOf(token.tokens, jump)}
        </button>
      );
    case "text":
      return token.tokens ? elementsOf(token.tokens, jump) : token.text;
    case "escape":
    case "image":
      return token.text;
    case "br":
    case "hr":
      return h(token.type, {});
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

/** A page of the manual, with a list of its sections and without its title. */
export function ManualPage({ text }: { text: string }) {
  const page = useRef<HTMLDivElement>(null);
  const tokens = useMemo(() => Lexer.lex(text) as MarkedToken[], [text]);
  const jump = (anchor: string) => {
    const heading = page.current?.querySelector<HTMLElement>(`[data-anchor="${CSS.escape(anchor)}"]`);
    heading?.focus({ preventScroll: true });
    heading?.scrollIntoView();
  };
  const sections = tokens.flatMap((token) => (token.type === "heading" && token.depth === 2 ? [token] : []));
  const body = tokens.filter((token) => token.type !== "heading" || token.depth > 1);
  return (
    <div class="manual" ref={page}>
      <nav aria-label="Sections">
        {sections.map((section) => (
          <button key={section.raw} type="button" class="quiet" onClick={() => jump(anchorOf(section.text))}>
            {elementsOf(section.tokens, jump)}
          </button>
        ))}
      </nav>
      <article>{elementsOf(body, jump)}</article>
    </div>
  );
}
