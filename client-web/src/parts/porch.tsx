// The frame of every page that has no table on it.
import "./parts.css";
import type { ComponentChildren } from "preact";

export function Porch({ wide, children }: { wide?: boolean; children: ComponentChildren }) {
  return (
    <div class={wide ? "porch wide" : "porch"}>
      <header>
        <a class="wordmark" href="/">
          <svg viewBox="-32 -32 64 64" aria-hidden="true">
            <path d="M0-30 4-4 30 0 4 4 0 30-4 4-30 0-4-4z" />
            <path d="M0-16 3-3 16 0 3 3 0 16-3 3-16 0-3-3z" transform="rotate(45)" />
            <circle r="4" />
          </svg>
          Starshell
        </a>
        <p>Wargames fought in the dark</p>
      </header>
      <main>{children}</main>
    </div>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card stack">
      <h1>{title}</h1>
      {children}
    </section>
  );
}

export const bringIntoView = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

/** Nothing, unless there is a reason. */
export function Refused({ reason, children }: { reason: string | undefined; children?: ComponentChildren }) {
  return reason ? (
    <div ref={bringIntoView} class="refused" role="alert">
      {reason}
      {children}
    </div>
  ) : null;
}
