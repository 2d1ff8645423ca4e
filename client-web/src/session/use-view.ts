// Keeps a component in step with a game.
import { useLayoutEffect, useReducer } from "preact/hooks";
import type { View } from "../wire";
import type { Game } from "./game";

export function useView(game: Game): View {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => game.onChange(() => redraw(undefined)), [game]);
  return game.view;
}
