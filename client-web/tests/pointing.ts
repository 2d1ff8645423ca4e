// Finds places and pieces on a page's table, and points at them as a player would.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { cellNamed, type Grid, onPlane, unitOf } from "../src/table/board";
import { onScreen } from "../src/table/camera";
import type { Vec } from "../src/table/plane";
import type { TableCanvas } from "../src/table/table";

const canvas = ".table canvas";

/** A place as an order names it ("30,40" or "C4"), or a piece by its label. */
export type Mark = string | { piece: string };

/** Waits until the table has drawn everything that it knows of, and is still. */
export async function settle(page: Page): Promise<void> {
  await page.waitForFunction((selector) => document.querySelector<TableCanvas>(selector)?.stage?.settled, canvas);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

function placeNamed(board: Grid, name: string): Vec {
  const [x = Number.NaN, y = Number.NaN] = name.split(",").map((units) => Number(units) * unitOf(board).mm);
  const place = cellNamed(board, name) ?? { x, y };
  assert.ok(Number.isFinite(place.x + place.y), `This board has no place ${name}.`);
  return place;
}

/** In the page's pixels. */
export async function whereIs(page: Page, mark: Mark): Promise<Vec> {
  await settle(page);
  const { board, camera, counters, left, top } = await page.locator(canvas).evaluate((element: TableCanvas) => {
    const { board, camera, counters } = element.stage;
    const { left, top } = element.getBoundingClientRect();
    const { kind, width, height, unit } = board;
    const labelled = counters.map(({ piece, at }) => ({ label: piece.label, at }));
    return { board: { kind, width, height, unit }, camera, counters: labelled, left, top };
  });
  const at =
    typeof mark === "string"
      ? onScreen(camera, onPlane(board, placeNamed(board, mark)))
      : counters.findLast(({ label }) => label === mark.piece)?.at;
  assert.ok(at, `The table shows no piece ${JSON.stringify(mark)}.`);
  return { x: left + at.x, y: top + at.y };
}

export async function hover(page: Page, mark: Mark): Promise<void> {
  const { x, y } = await whereIs(page, mark);
  await page.mouse.move(x, y);
}

export async function click(page: Page, mark: Mark): Promise<void> {
  const { x, y } = await whereIs(page, mark);
  await page.mouse.click(x, y);
}

export async function tap(page: Page, mark: Mark): Promise<void> {
  const { x, y } = await whereIs(page, mark);
  await page.touchscreen.tap(x, y);
}

export async function drag(page: Page, from: Mark, to: Mark): Promise<void> {
  const end = await whereIs(page, to);
  await hover(page, from);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

/** One of the order bar's buttons. */
export function orderButton(page: Page, name: string) {
  return page.getByRole("toolbar", { name: "Orders" }).getByRole("button", { name, exact: true });
}

/** The note beside the pointer. */
export const callout = (page: Page) => page.locator(".callout");
