// Orders given by mouse, finger and keyboard in real Chromium, and checked against the umpire's view of the truth.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import type { BrowserContextOptions, Page } from "playwright-core";
import type { TableCanvas } from "../../src/table/table";
import { openClub, patienceMs, phone } from "../club";
import { callout, click, drag, hover, orderButton, settle, tap, whereIs } from "../pointing";

const yard = `
title = "The Yard"
rules = "night-skirmish"
turns = 6
conditions = { night = "half-moon", concealment = "markers" }
table = { width = 80, height = 60 }
terrain = [
  { kind = "wall", points = [[30, 40], [30, 48]] },
  { kind = "door", name = "Gate", points = [[30, 48], [30, 52]] },
]

[[sides]]
id = "red"
name = "Red"
false_markers = [{ marker = 3, at = [10, 30] }]
[[sides.sections]]
name = "Patrol"
figures = [
  { name = "Ash", weapon = "rifle", marker = 1, at = [20, 10] },
  { name = "Birch", weapon = "rifle", marker = 2, at = [10, 20] },
  { name = "Cole", weapon = "rifle", marker = 4, at = [28, 50] },
]

[[sides]]
id = "blue"
name = "Blue"
false_markers = [{ marker = 52, at = [70, 50] }]
[[sides.sections]]
name = "Guard"
figures = [{ name = "Owl", weapon = "rifle", marker = 51, at = [48, 10] }]
`;

const lane = `
title = "The Lane"
rules = "company-grid"
map = [${Array(8).fill('". . . . . ."')}]
objectives = [{ name = "Gate", at = "C3" }]
conditions = { night = "simple", visual_range = 2 }

[[sides]]
id = "red"
name = "Red"
edge = "south"
zone = "A7-F8"
platoons = [{ name = "First", groups = ["command, 4 rifles"] }]

[[sides]]
id = "blue"
name = "Blue"
edge = "north"
zone = "F1"
platoons = [{ name = "Guard", groups = ["command, rifle"] }]
`;

interface TruePiece {
  label: string;
  name: string;
  side: number;
  at?: { x: number; y: number };
  badges: string[];
  facing?: number;
}

describe("ordering by pointing", () => {
  const club = openClub();

  async function begin(scenario: string, seat: string, options?: BrowserContextOptions, ...rulings: string[]) {
    const links = await club.newGame(scenario.includes("\n") ? club.file("own.toml", scenario) : scenario, "--umpire");
    const umpire = links.umpire as string;
    const rule = (...orders: string[]) => club.cli("order", umpire, ...orders);
    if (rulings.length > 0) await rule(...rulings);
    const page = await club.sit(links[seat] as string, options);
    const truth = async (): Promise<TruePiece[]> => JSON.parse(await club.cli("view", umpire, "--json")).pieces;
    /** Waits until the first side's piece is at a place, in the wire's units. */
    const arrives = async (label: string, x: number, y: number) => {
      let at: TruePiece["at"];
      for (const end = Date.now() + patienceMs; Date.now() < end; await pause(40)) {
        at = (await truth()).find((piece) => piece.label === label && piece.side === 0)?.at;
        if (at?.x === x && at.y === y) break;
      }
      assert.deepEqual(at, { x, y });
    };
    return { page, links, rule, truth, arrives };
  }

  const says = (page: Page, text: string | RegExp) => callout(page).getByText(text).first().waitFor();
  const reported = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
  const scaleOf = (page: Page) =>
    page.locator(".table canvas").evaluate(({ stage }: TableCanvas) => stage.camera.scale);
  const press = async (page: Page, ...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  it("moves by dragging, by waypoints and in a boxed group, and shows a refusal on the spot", async () => {
    const { page, arrives } = await begin(yard, "red");
    await click(page, { piece: "4" });
    await orderButton(page, "Move").waitFor();
    await hover(page, "33,42");
    await says(page, /wall/);
    await page.keyboard.down("Shift");
    await click(page, "28,44");
    await page.keyboard.up("Shift");
    await hover(page, "20,38");
    await says(page, /16 cm to 20,38, at a march/);
    await click(page, "20,38");
    await arrives("4", 200, 380);

    await drag(page, { piece: "1" }, "26,18");
    await arrives("1", 260, 180);

    await page.keyboard.down("Shift");
    await drag(page, "5,15", "14,35");
    await page.keyboard.up("Shift");
    await drag(page, { piece: "3" }, "15,28");
    await arrives("2", 150, 180);
    await arrives("3", 150, 280);
  });

  it("shows exact odds before a roll, and works a door", async () => {
    const { page } = await begin(yard, "red", undefined, "next roll 8");
    await click(page, { piece: "1" });
    await orderButton(page, "Spot").waitFor();
    await hover(page, { piece: "51" });
    // At 28 cm under a half moon, he needs 7 on a d10 and takes off 1.
    await callout(page).getByRole("row", { name: "spotted 3/10 30%" }).waitFor();
    await click(page, { piece: "51" });
    await reported(page, /it is Owl/);

    await click(page, { piece: "4" });
    await orderButton(page, "Open").waitFor();
    await click(page, "30,51.5");
    await reported(page, /Gate.*open|opens.*Gate/);
  });

  it("deploys from the tray, and exchanges what two markers hide", async () => {
    const { page, truth, arrives } = await begin("old-mill", "raiders");
    const own = (await truth()).filter(({ side }) => side === 0);
    const man = own.find(({ name }) => name === "Odo")?.label as string;
    const blank = own.find(({ name }) => !name)?.label as string;
    await orderButton(page, "Deploy auto").waitFor();
    await drag(page, { piece: man }, "10,20");
    await arrives(man, 100, 200);
    await drag(page, { piece: blank }, "50,60");
    await says(page, /outside your zone/);
    await click(page, "10,60");
    await arrives(blank, 100, 600);
    await drag(page, { piece: man }, { piece: blank });
    await page.getByText(`Odo (${blank})`).first().waitFor({ state: "attached" });
    assert.deepEqual((await truth()).find(({ name }) => name === "Odo")?.at, { x: 100, y: 600 });
  });

  it("motivates a stack on squares, moves it, and gives one of it a standing order", async () => {
    const opening = ["for red deploy all at A8", "for red end", "for blue deploy auto", "next roll 6 6"];
    const { page, truth, arrives } = await begin(lane, "red", undefined, ...opening);
    await click(page, { piece: "3" });
    await callout(page).getByRole("button", { name: "Motivate" }).click();
    await orderButton(page, "Move").waitFor();
    await hover(page, "A6");
    await says(page, /A6/);
    await click(page, "A6");
    await arrives("5", 0, 5);

    await click(page, { piece: "1" });
    await orderButton(page, "React return").click();
    await reported(page, /return fire/);
    assert.equal((await truth()).filter(({ badges }) => badges.join().includes("return")).length, 1);
  });

  it("brings a company on to hexes side by side", async () => {
    const { page, arrives } = await begin("orchard-ridge", "british", undefined, "for germans deploy auto");
    await click(page, { piece: "11" });
    await click(page, { piece: "11" });
    await orderButton(page, "Move").waitFor();
    await hover(page, "B6");
    await says(page, /13 enters at D6/);
    await click(page, "B6");
    await arrives("11", 1, 5);
    await arrives("13", 3, 5);
  });

  it("sets a regiment down facing the way that is pointed", async () => {
    const { page, truth, arrives } = await begin("last-light-at-harrow", "crown");
    await click(page, { piece: "4" });
    await orderButton(page, "Deploy").waitFor();
    await page.keyboard.down("Shift");
    await click(page, "60,131");
    await page.keyboard.up("Shift");
    await click(page, "90,131");
    await arrives("4", 600, 1310);
    assert.equal((await truth()).find(({ label }) => label === "4")?.facing, 90);
  });

  it("on a phone waits for a tap to be confirmed, but not a drag, and zooms by pinching", async () => {
    const { page, truth, arrives } = await begin(yard, "red", phone);
    await tap(page, { piece: "2" });
    await orderButton(page, "Move").waitFor();
    await tap(page, "20,24");
    await says(page, /Birch \(2\) goes/);
    assert.deepEqual((await truth()).find(({ label }) => label === "2")?.at, { x: 100, y: 200 });
    await callout(page).getByRole("button", { name: "Move" }).tap();
    await arrives("2", 200, 240);

    const screen = await page.context().newCDPSession(page);
    const [from, to] = [await whereIs(page, { piece: "3" }), await whereIs(page, "18,34")];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await arrives("3", 180, 340);

    const { x, y } = await whereIs(page, "20,16");
    const before = await scaleOf(page);
    const fingers = (gap: number) => [
      { x: x - gap, y },
      { x: x + gap, y },
    ];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settle(page);
    assert.equal(((await scaleOf(page)) / before).toFixed(2), "2.00");
  });

  it("is played by keyboard alone", async () => {
    const { page, arrives } = await begin(yard, "red", undefined, "next roll 1");
    await page.locator(".table canvas").focus();
    await press(page, "n");
    await orderButton(page, "Spot").waitFor();
    await press(page, "t");
    await says(page, /looks for marker 51/);
    await press(page, "Enter");
    await reported(page, /toward marker 51 and sees nothing/);

    await page.getByText("3 of 4 may act").waitFor();
    await press(page, "n", "Shift+ArrowRight", "w", "Shift+ArrowDown", "ArrowDown");
    await says(page, /11 cm to 15,26/);
    await press(page, "Enter");
    await arrives("2", 150, 260);
  });

  it("keeps a private tag through a reload, and sends a ping only to those meant", async () => {
    const { page, links } = await begin(yard, "red");
    await click(page, { piece: "52" });
    await orderButton(page, "surely false").click();
    await page.reload();
    await click(page, { piece: "52" });
    assert.equal(await page.getByLabel("Private tag").inputValue(), "surely false");

    const enemy = await club.sit(links.blue as string);
    const heard = await enemy.locator(".table canvas").evaluateHandle(({ stage }: TableCanvas) => {
      const signals: number[][] = [];
      stage.game.onSignal(({ points }) => signals.push(points.flatMap(({ x, y }) => [x, y])));
      return signals;
    });
    await page.getByRole("button", { name: "Point for my side" }).click();
    await click(page, "40,40");
    await page.getByRole("button", { name: "Point for everyone" }).click();
    await drag(page, "40,30", "60,30");
    await enemy.waitForFunction((signals) => signals.length > 0, heard);
    assert.deepEqual(await heard.jsonValue(), [[400, 300, 600, 300]]);
  });

  it("lets the umpire drag any piece anywhere", async () => {
    const links = await club.newGame(club.file("yard.toml", yard), "--umpire");
    const page = await club.sit(links.umpire as string);
    await drag(page, { piece: "52" }, "5,5");
    await reported(page, /52 is now at 5,5/);
  });
});
