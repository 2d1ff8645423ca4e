// The table as a component: the live canvas, and the controls for pointing at it.
import "./table.css";
import "../pointing/pointing.css";
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { Callout } from "../pointing/callout";
import { Commander } from "../pointing/commander";
import { watchPointers } from "../pointing/gestures";
import { Hand } from "../pointing/hand";
import { pressKey } from "../pointing/keys";
import { OrderBar } from "../pointing/order-bar";
import { Sketch } from "../pointing/sketch";
import { Help, Tools } from "../pointing/tools";
import type { Game } from "../session/game";
import { TableHandle } from "./handle";
import { Stage } from "./stage";

/** The canvas carries its stage, so that a test or a benchmark can find where things are drawn. */
export type TableCanvas = HTMLCanvasElement & { stage: Stage };

function useHand(canvas: { current: HTMLCanvasElement | null }, game: Game, handle: TableHandle): Hand | undefined {
  const [hand, setHand] = useState<Hand>();
  const [, rerender] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    const element = canvas.current as TableCanvas;
    const stage = new Stage(element, game, element.stage);
    const commander = new Commander(game, handle);
    const made = new Hand(stage, commander);
    element.stage = stage;
    handle.stage = stage;
    stage.overlay = new Sketch(made);
    stage.onChange = () => rerender(undefined);
    commander.changes.add(() => {
      stage.redraw();
      rerender(undefined);
    });
    const unwatch = watchPointers(made);
    setHand(made);
    return () => {
      unwatch();
      commander.close();
      stage.close();
      handle.stage = undefined;
    };
  }, [game, handle]);
  return hand;
}

function cursorFor(hand: Hand | undefined): string {
  if (hand?.commander.draft || (hand && hand.tool !== "pointer")) return "crosshair";
  return hand?.hover?.piece ? "pointer" : "grab";
}

/** It fills its parent. Given another game on the same board, as in a replay, it keeps its camera. */
export function Table({ game, handle }: { game: Game; handle?: TableHandle }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const ownHandle = useMemo(() => new TableHandle(), []);
  const hand = useHand(canvas, game, handle ?? ownHandle);
  const caption = hand?.stage.caption;
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (hand && pressKey(hand, event)) event.preventDefault();
  };
  return (
    <div class="table">
      <div class="table-parts">
        <div class="table-cloth">
          <canvas
            ref={canvas}
            tabIndex={0}
            aria-label="The table. Press N for your next piece, or a question mark for every key."
            style={{ cursor: cursorFor(hand) }}
            onKeyDown={onKeyDown}
          />
          {hand && caption === undefined && <Callout hand={hand} />}
          {hand?.showsHelp && <Help />}
          {caption !== undefined && (
            <div class="table-caption">
              <p>{caption}</p>
              <button type="button" onClick={() => hand?.stage.skip()}>
                Skip
              </button>
            </div>
          )}
        </div>
        {hand && <OrderBar hand={hand} />}
        {hand && <Tools hand={hand} />}
      </div>
    </div>
  );
}
