// A box over the page. The browser keeps the focus inside it, and Escape closes it.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const box = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = box.current;
    dialog?.showModal();
    // Closing it, and not merely removing it, gives the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={box}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      // The event also comes after this dialog has been taken away, when another may have its place.
      onClose={() => box.current && onClose()}
      onPointerDown={(event) => event.target === box.current && onClose()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        <CloseButton onClick={onClose} />
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

export function CloseButton({ label = "Close", onClick }: { label?: string; onClick(): void }) {
  return (
    <button type="button" class="quiet close" aria-label={label} onClick={onClick}>
      ×
    </button>
  );
}

export interface Query {
  title: string;
  text: string;
  /** The words on the button that goes ahead. */
  yes: string;
}

export function Confirm({ query, onAnswer }: { query: Query; onAnswer(yes: boolean): void }) {
  return (
    <Dialog title={query.title} onClose={() => onAnswer(false)}>
      <p>{query.text}</p>
      <div class="row end">
        <button type="button" onClick={() => onAnswer(false)}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={() => onAnswer(true)}>
          {query.yes}
        </button>
      </div>
    </Dialog>
  );
}
