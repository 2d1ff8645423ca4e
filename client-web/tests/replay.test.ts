// The replay of a finished game, and its battle report.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import type { TableCanvas } from "../src/table/table";
import { openClub } from "./club";
import { button, fordScenario, lines, plainNames } from "./ford";

const markup = `<img src=x onerror="alert(1)">&amp;`;

/** Each piece on the table, as its label, its name if that is known, and how far across it is in centimetres. */
function pieces(page: Page): Promise<string[]> {
  return page.locator("canvas").evaluate((canvas) => {
    const { view } = (canvas as TableCanvas).stage.game;
    return view.pieces.map(({ label, name, at }) => `${label} ${name || "?"} ${(at?.x ?? 0) / 10}`).sort();
  });
}

describe("A finished game", () => {
  const club = openClub();

  async function finished(names = plainNames): Promise<Page> {
    const links = await club.newGame(club.file("ford.toml", fordScenario(names)));
    await club.cli("order", links.scouts, "move 1 to 20,20", "undo", "move 1 to 30,20", "team Our secret", "end");
    await club.cli("order", links.guards, `say ${markup}`, "move 21 to 60,20", "end");
    await club.cli("order", links.scouts, "move 3 to 20,40", "end");
    await club.cli("order", links.guards, "end");
    return club.sit(links.spectator);
  }

  it("is replayed on a slider, as either side saw it or with the truth laid open", async () => {
    const page = await finished();
    await button(page, "Replay").click();
    const slider = page.getByRole("slider");
    await slider.waitFor();
    const opening = ["1 Ash 18", "2 Birch 10", "21 Crow 65", "22 ? 45", "3 ? 10"];
    assert.deepEqual(await pieces(page), opening);

    await button(page, "Turn on").click();
    await page.getByText("Turn 1 of 2 · Guards").waitFor();
    await button(page, "Guards").click();
    await lines(page, "Marker 1 moves to 30,20").waitFor();
    assert.deepEqual(await pieces(page), ["1 ? 30", "2 ? 10", "21 Crow 65", "22 ? 45", "3 ? 10"]);
    await button(page, "Step on").click();
    await lines(page, "moves to 60,20").waitFor();
    await button(page, "Scouts").click();
    await lines(page, "Marker 21 moves to 60,20").waitFor();
    assert.deepEqual(await pieces(page), ["1 Ash 30", "2 Birch 10", "21 ? 60", "22 ? 45", "3 ? 10"]);

    await button(page, "The truth").click();
    await slider.press("Home");
    await lines(page, "moves to").first().waitFor({ state: "hidden" });
    assert.deepEqual(await pieces(page), opening);
    await button(page, "Play").click();
    await page.getByText("The end").waitFor();
    assert.deepEqual(await pieces(page), ["1 Ash 30", "2 Birch 10", "21 Crow 60", "22 ? 45", "3 ? 20"]);
    await button(page, "Back").click();
    await button(page, "The result").waitFor();
  });

  it("has a battle report in one file, in which names and talk are text", async () => {
    const page = await finished({ title: markup, scouts: `S${markup}`, figure: `A${markup}`, briefing: markup });
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Battle report").click()]);
    const file = readFileSync(await download.path(), "utf8");
    assert.doesNotMatch(file, /Our secret|moves to 20,20|https?:/);

    const reader = await page.context().newPage();
    await reader.setContent(file);
    assert.equal(await reader.locator("h1").innerText(), markup);
    assert.deepEqual(await reader.locator("h2").allInnerTexts(), ["The forces", "The opening", "Turn 1", "Turn 2"]);
    const widths = await reader
      .locator("img")
      .evaluateAll((all) => all.map((img) => (img as HTMLImageElement).naturalWidth));
    assert.deepEqual(widths, [1350, 1350, 1350]);
    const text = await reader.locator("body").innerText();
    for (const words of [`Victory for S${markup}`, `A${markup} (1)`, `Guards: ${markup}`])
      assert.ok(text.includes(words), words);
  });
});
