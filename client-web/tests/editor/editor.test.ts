// The scenario editor in Chromium, against the real server.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import { parse } from "smol-toml";
import type { EditorCanvas } from "../../src/editor/drawing-board";
import { blankScenario } from "../../src/editor/keys";
import { encloses } from "../../src/table/plane";
import type { TableCanvas } from "../../src/table/table";
import { openClub, phone, reachTable } from "../club";
import { button, fromMenu, openTab, typeOrder } from "../ford";
import { click, drag, openEditor, save, take, tap, verdict, whereIs } from "./drawing";

const markup = `<img src=x onerror="alert(1)">`;
const sound = /No mistakes/;
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const upload = (page: Page, label: string, name: string, content: string | Buffer) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** Which of the places, in centimetres, the server says are lit or in sight. */
async function reached(page: Page, by: "lights" | "sight", ...places: [number, number][]): Promise<boolean[]> {
  await verdict(page);
  const areas = await page.locator("canvas").evaluate((canvas: EditorCanvas, key) => canvas.easel.checker[key], by);
  return places.map(([x, y]) => areas.some(({ points }) => encloses(points, { x: x * 10, y: y * 10 })));
}

/** A bitmap of noise, which no format can pack, red on its left and blue on its right. */
function noisyPicture(width: number, height: number): Buffer {
  const pixels = randomBytes(width * height * 3).map((level, i) => {
    const bright = Math.floor(i / 3) % width < width / 2 ? 2 : 0;
    return (level >> 1) + (i % 3 === bright ? 128 : 0);
  });
  const head = Buffer.alloc(54, "BM".padEnd(54, "\0"));
  for (const [i, word] of [54 + pixels.length, 0, 54, 40, width, height, 0x180001].entries())
    head.writeUInt32LE(word, 2 + i * 4);
  return Buffer.concat([head, pixels]);
}

/** Waits until the noisy picture is seen by night. The bare cloth is the same on both sides, and day is far brighter. */
function showsPicture(page: Page, selector: string): Promise<unknown> {
  return page.waitForFunction((shown) => {
    const source = document.querySelector<HTMLCanvasElement | HTMLImageElement>(shown);
    if (!source) return false;
    const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    pen.drawImage(source, 0, 0, 100, 100);
    const [left, right] = [30, 65].map((across) => pen.getImageData(across, 35, 1, 1).data);
    return left[0] > right[0] * 1.3 && right[2] > left[2] * 1.2 && right[2] < 100;
  }, selector);
}

describe("The editor", () => {
  const club = openClub();

  it("draws a scenario, saves it and plays it", async () => {
    const page = await openEditor(club);
    await button(page, "Start drawing").click();
    await take(page, "Room");
    await drag(page, [70, 20], [90, 40]);
    await take(page, "Door");
    await click(page, [80, 40]);
    await take(page, "Window");
    await click(page, [70, 30]);
    await take(page, "Wood");
    await click(page, [30, 60], [50, 60], [40, 80], [30, 60]);
    await take(page, "Light");
    await click(page, [90, 30]);
    assert.match(await verdict(page), /1 mistake.*This light is in a wall/s);
    await page.getByRole("tabpanel").getByText("This light is in a wall").waitFor();
    assert.ok(await button(page, "Play").isDisabled());

    await take(page, "Select");
    await drag(page, [90, 30], [80, 30]);
    await field(page, "Radius, cm").fill("19,5");
    assert.deepEqual(await reached(page, "lights", [65, 30], [68, 22], [80, 44]), [true, false, false]);
    await take(page, "Sight");
    await click(page, [50, 30]);
    assert.deepEqual(await reached(page, "sight", [85, 30], [75, 22], [100, 30]), [true, false, false]);

    await take(page, "Figure");
    await button(page, "Defenders").click();
    await click(page, [85, 25], [60, 70]);
    await button(page, "Undo").click();
    await openTab(page, "Game");
    await field(page, "Title").fill("The Lit Hut");
    await field(page, "Night").selectOption("no-moon");
    await page.reload();
    assert.match(await verdict(page), sound);

    const { name, text } = await save(page);
    assert.equal(name, "the-lit-hut.toml");
    for (const lines of [
      'title = "The Lit Hut"\nrules = "night-skirmish"\nturns = 10\n\n[conditions]\nnight = "no-moon"\n\n[table]',
      '[[terrain]]\nkind = "wall"\npoints = [[70, 28], [70, 20], [90, 20], [90, 40], [82, 40]]\n',
      '[[terrain]]\nkind = "door"\npoints = [[82, 40], [78, 40]]\n',
      '[[terrain]]\nkind = "wood"\npoints = [[30, 60], [50, 60], [40, 80]]\n',
      '[[lights]]\nkind = "campfire"\nat = [80, 30]\nradius = 19.5\n',
      'quality = "veteran", at = [85, 25] },\n  { name = "Noon", weapon = "rifle" },\n',
    ]) {
      assert.ok(text.includes(lines), `${lines}\nis not in\n${text}`);
    }
    assert.ok((await club.newGame(club.file(name, text))).attackers);

    await button(page, "Play").click();
    await button(page, "Play the computer as Attackers").click();
    await reachTable(page);
    await typeOrder(page, "deploy auto");
    await page.getByText("Turn 1 of 10").first().waitFor();
    const kinds = await page.locator("canvas").evaluate(({ stage }: TableCanvas) => {
      return [...stage.board.terrain, ...stage.game.view.features].map(({ kind }) => kind);
    });
    for (const kind of ["wall", "door", "window", "wood", "campfire"]) assert.ok(kinds.includes(kind), kind);
  });

  it("imports a map with a large picture, which then lies under the game by night", async () => {
    const corners = [
      [0, 0],
      [20, 0],
      [20, 10],
      [0, 10],
      [0, 0],
    ].map(([x, y]) => ({ x, y }));
    const image = noisyPicture(1800, 900).toString("base64");
    const map = { resolution: { map_size: { x: 20, y: 10 } }, line_of_sight: [corners], image };
    const page = await openEditor(club);
    await upload(page, "Choose a map", "path.uvtt", JSON.stringify({ ...map, image: "maps/cellar.png" }));
    await page.getByText("A path or address is never opened").waitFor();
    await button(page, "Close").click();
    await page.getByLabel("Choose a map").setInputFiles(club.file("cellar.dd2vtt", JSON.stringify(map)));
    await page.getByText("Shrank the picture from 4.6 MiB").waitFor();
    await field(page, "The length of a grid square").fill("5");
    await page.getByText("a table of 100 cm by 50 cm").waitFor();
    await button(page, "Use this map").click();
    assert.match(await verdict(page), sound);
    const { picture } = parse((await save(page)).text) as { picture: { data: string } };
    assert.ok(Buffer.from(picture.data, "base64").length <= 2 ** 20);

    await button(page, "Play").click();
    await page
      .getByRole("button", { name: /^Play the computer as/ })
      .first()
      .click();
    await reachTable(page);
    await showsPicture(page, "canvas");
    await typeOrder(page, "deploy auto");
    await fromMenu(page, "Resign");
    await button(page.getByRole("dialog"), "Resign").click();
    const [report] = await Promise.all([page.waitForEvent("download"), button(page, "Battle report").click()]);
    await button(page, "Replay").click();
    await showsPicture(page, ".replay canvas");
    const reader = await page.context().newPage();
    await reader.setContent(readFileSync(await report.path(), "utf8"));
    await showsPicture(reader, "img");
  });

  it("keeps what it has no form for, shows markup as text, and says what it cannot draw", async () => {
    const additions = `[conditions.weapons]\nmusket = { reload = 2 } # damp\n\n[[terrain]]\nkind = '${markup}'\npoints = [[50, 5], [50, 38]]`;
    const own = blankScenario(120, 90, false)
      .replace(/^title = .*/, `title = ${JSON.stringify(markup)}`)
      .replace('"Birch"', JSON.stringify(markup))
      .replace("[table]", `${additions}\n\n[table]`);
    const page = await openEditor(club);
    await upload(
      page,
      "Open a scenario file",
      "mill.toml",
      Buffer.from(`\ufeff${own.replaceAll("\n", "\r\n")}`, "utf16le"),
    );
    assert.ok((await verdict(page)).includes("<img src=x"));
    assert.equal(await page.locator("h1").innerText(), markup);
    await page.getByRole("region", { name: "Mistakes" }).getByRole("button").click();
    await field(page, "Kind").selectOption("hedge");
    await openTab(page, "Forces");
    await page.getByRole("button", { name: markup }).waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0);
    assert.match(await verdict(page), sound);
    assert.equal((await save(page)).text, own.replace(`kind = '${markup}'`, 'kind = "hedge"'));

    await openTab(page, "Text");
    await field(page, "The scenario's text").fill(own.replace("turns = 10", "turns = = 10"));
    assert.match(await verdict(page), /Line 3/);
    await button(page, "New").click();
    await field(page, "A shipped scenario").selectOption("night-post");
    await page.getByText("so it can be edited only as text").waitFor();
    assert.equal(await page.locator("canvas").count(), 0);
    assert.match(await verdict(page), sound);
  });

  it("measures in inches, for a club that plays by its own rules", async () => {
    const page = await openEditor(club);
    await button(page, "Start drawing").click();
    await field(page, "Measure in").selectOption("inches");
    await take(page, "Light");
    await click(page, [20, 10]);
    await openTab(page, "Game");
    await field(page, "Combat").selectOption("manual");
    await upload(page, "Copy in house rules", "club.toml", 'units = "inches"\n[conditions]\nsequence = "free"\n');
    await page.locator("option:checked", { hasText: "Free" }).waitFor({ state: "attached" });
    await openTab(page, "Forces");
    await page.getByRole("button", { name: "Cole" }).click();
    await field(page, "Men").fill("8");
    await field(page, "Weapons").fill("Bren");
    const { text } = await save(page);
    assert.match(
      text,
      /units = "inches"\n.*combat = "manual"\nsequence = "free"\n\n\[table]\nwidth = 48\nheight = 36/s,
    );
    assert.match(text, /{ name = "Cole", men = 8, weapon = "Bren" }/);
    assert.match(text, /kind = "campfire"\nat = \[20, 10]/);
    assert.ok((await club.newGame(club.file("inches.toml", text))).attackers);
  });

  it("checks and plays a scenario with the house rules that it names", async () => {
    const [rules = "", crossroads = ""] = [
      ...readFileSync("../docs/own-rules.md", "utf8").matchAll(/```toml\n(.*?)```/gs),
    ].map(([, text]) => text);
    const page = await openEditor(club);
    await upload(page, "Open a scenario file", "crossroads.toml", crossroads);
    assert.match(await verdict(page), /needs the house rules "club.toml"/);
    await openTab(page, "Game");
    await upload(page, "Choose the house rules", "club.toml", rules.replace("march = 9", "marsh = 9"));
    await page.getByText(/In the house rules, line 9: Unknown key "marsh"/).waitFor();
    // The lorry burns at 32,20 inches.
    assert.deepEqual(await reached(page, "lights", [81, 50], [20, 50]), [true, false]);
    await upload(page, "Choose the house rules", "club (1).toml", rules);
    await page.getByText(sound).waitFor();
    await page.reload();
    assert.match(await verdict(page), sound);
    assert.match((await save(page)).text, /house_rules = "club.toml"/);
    await button(page, "Play").click();
    await button(page, "Start the game").click();
    const link = await page.getByLabel("Link for Paras").first().inputValue();
    assert.match(await club.cli("order", club.fromHere(link), "deploy auto", "roll 2d6 for luck"), /2d6 for luck/);
  });

  it("drags among many walls as among few: joined lines follow, and it is undone or given up as one", async () => {
    const wall = (points: string) => `[[terrain]]\nkind = "wall"\npoints = [${points}]\n`;
    const crowd = Array.from({ length: 300 }, (_, i) => wall(`[${20 + i / 5}, 2], [${20 + i / 5}, 4]`));
    const text =
      readFileSync("../scenarios/tutorial.toml", "utf8") + wall("[2, 43], [8, 43]") + wall("[8, 43], [8, 36]");
    const page = await openEditor(club);
    await upload(page, "Open a scenario file", "crowd.toml", text.replace("width = 72", "width = 90") + crowd.join(""));
    await drag(page, [5, 43], [5, 41]);
    assert.match((await save(page)).text, /\[\[2, 41], \[8, 41]].*\[\[8, 41], \[8, 36]]/s);
    await button(page, "Undo").click();
    const [from, to] = [await whereIs(page, [3.5, 43]), await whereIs(page, [3.5, 38])];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.waitForFunction(() =>
      document.querySelector<EditorCanvas>(".table-cloth canvas")?.easel.desk.work.text.includes("[[2, 38], [8, 38]]"),
    );
    await page.mouse.move(to.x + 20, to.y);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    assert.ok(await button(page, "Undo").isDisabled());
    assert.match((await save(page)).text, /\[\[2, 43], \[8, 43]].*\[\[8, 43], \[8, 36]]/s);
  });

  it("is worked by touch, over a photograph that the camera saved on its side", async () => {
    const page = await openEditor(club, phone);
    const jpeg = await page.evaluate(() =>
      Object.assign(document.createElement("canvas"), { width: 300, height: 400 }).toDataURL("image/jpeg"),
    );
    const bytes = Buffer.from(jpeg.split(",")[1], "base64");
    // An Exif segment whose one tag says to turn the picture a quarter.
    const exif = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
    await upload(page, "Choose a picture", "table.jpg", Buffer.concat([bytes.subarray(0, 2), exif, bytes.subarray(2)]));
    await page.getByRole("dialog").getByLabel("Width").fill("160");
    await button(page, "Use this picture").tap();
    await take(page, "Hedge");
    await tap(page, [40, 20], [80, 20], [80, 60]);
    await button(page, "Finish").tap();
    await take(page, "Objective");
    await tap(page, [100, 100]);
    await button(page, "Delete").tap();
    assert.match(await verdict(page), sound);
    const { text } = await save(page);
    assert.match(
      text,
      /width = 160\nheight = 120\n\n\[\[terrain]]\nkind = "hedge"\npoints = \[\[40, 20], \[80, 20], \[80, 60]]/,
    );
    assert.equal(text.match(/\[\[objectives]]/g)?.length, 1);
  });
});
