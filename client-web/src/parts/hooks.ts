// Small hooks that many pages use.
import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { reasonOf } from "../session/refusal";

/** Draws the component again whenever the source calls back. */
export function useNews(subscribe: (listener: () => void) => () => void): void {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => subscribe(() => redraw(undefined)), [subscribe]);
}

export interface Asking<T> {
  answer?: T;
  refusal?: string;
}

/** Asks again whenever an input changes. The last outcome stands until the next arrives, and a late one is dropped. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): Asking<T> {
  const [asking, setAsking] = useState<Asking<T>>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (answer) => wanted && setAsking({ answer }),
      (error) => wanted && setAsking({ refusal: reasonOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return asking;
}

export interface Errand {
  busy: boolean;
  /** Why the last one failed; empty if it did not. */
  refusal: string;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Something slow that a button starts, one at a time. */
export function useErrand(): Errand {
  const [state, setState] = useState({ busy: false, refusal: "" });
  const run = async (work: () => Promise<unknown>) => {
    if (state.busy) return;
    setState({ busy: true, refusal: "" });
    try {
      await work();
      setState({ busy: false, refusal: "" });
    } catch (error) {
      setState({ busy: false, refusal: reasonOf(error) });
    }
  };
  return { ...state, run };
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    const note = () => setMatches(media.matches);
    media.addEventListener("change", note);
    return () => media.removeEventListener("change", note);
  }, [query]);
  return matches;
}
