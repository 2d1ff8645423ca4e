// Works the editor as a host would.
import { readFileSync } from "node:fs";
import type { BrowserContextOptions, Page } from "playwright-core";
import type { EditorCanvas } from "../../src/editor/drawing-board";
import type { Vec } from "../../src/table/plane";
import type { Club } from "../club";
import { button } from "../ford";

export type Place = [across: number, down: number];

export async function openEditor(club: Club, options?: BrowserContextOptions): Promise<Page> {
  const page = await club.visit(club.hostLink, options);
  await page.getByRole("link", { name: "Open the editor" }).click();
  return page;
}

/** Waits until the server has checked the scenario as it stands, and gives the verdict. */
export async function verdict(page: Page): Promise<string> {
  await page.locator(".editor[data-checked]").waitFor();
  return page.getByRole("region", { name: "Mistakes" }).innerText();
}

/** In the page's pixels. */
export function whereIs(page: Page, [x, y]: Place): Promise<Vec> {
  return page.locator(".editor .table-cloth canvas").evaluate(
    async (canvas: EditorCanvas, place) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const [at, { left, top }] = [canvas.easel.onScreen(place), canvas.getBoundingClientRect()];
      return { x: left + at.x, y: top + at.y };
    },
    { x, y },
  );
}

export const take = (page: Page, tool: string) => button(page.getByRole("toolbar"), tool).click();

export async function click(page: Page, ...places: Place[]): Promise<void> {
  for (const place of places) {
    const { x, y } = await whereIs(page, place);
    await page.mouse.click(x, y);
  }
}

export async function tap(page: Page, ...places: Place[]): Promise<void> {
  for (const place of places) {
    const { x, y } = await whereIs(page, place);
    await page.touchscreen.tap(x, y);
  }
}

export async function drag(page: Page, from: Place, to: Place): Promise<void> {
  const [start, end] = [await whereIs(page, from), await whereIs(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 2 });
  await page.mouse.up();
}

export async function save(page: Page): Promise<{ name: string; text: string }> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}
