// A game of indochina played by pointing in real Chromium: vehicles, standing orders, smoke, a search and a tunnel.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import { openClub } from "../club";
import { callout, click, drag, hover, orderButton } from "../pointing";

// The bamboo hides the picket from all that the French do, and it holds its fire, so no die decides what comes next.
const hamlet = `
title = "The Hamlet"
rules = "indochina"
start = "06:00"
end = "08:00"
table = { width = 80, height = 50 }
terrain = [
  { kind = "building", name = "Hut", points = [[30, 26], [40, 36]] },
  { kind = "jungle", name = "Bamboo", points = [[52, 0], [60, 50]] },
]

[[sides]]
id = "french"
name = "French"
army = "french"
edge = "west"
platoons = [{ stands = [
  { type = "truck", name = "Lorry", at = [6, 20] },
  { type = "engineers", in = "Lorry" },
  { type = "observer", at = [6, 8] },
  { type = "dog team", at = [22, 40] },
] }]

[[sides]]
id = "viet-minh"
name = "Viet Minh"
army = "viet-minh"
edge = "east"
platoons = [{ stands = [{ type = "rifles", at = [72, 25] }] }]
tunnels = [{ sections = [{ name = "Hearth", at = [37, 33], mouth = true }, { name = "Crawl", at = [46, 40] }] }]
`;

describe("an ambush, by pointing", () => {
  const club = openClub();

  async function begin() {
    const links = await club.newGame(club.file("hamlet.toml", hamlet), "--umpire");
    const rule = (...orders: string[]) => club.cli("order", links.umpire as string, ...orders);
    return { page: await club.sit(links.french as string), links, rule };
  }

  const says = (page: Page, text: RegExp) => callout(page).getByText(text).first().waitFor();
  const reported = (page: Page, text: RegExp) => page.getByRole("tabpanel").getByText(text).first().waitFor();
  const pick = async (page: Page, label: string) => {
    for (let step = 0; step < 3; step++) await page.locator(".table canvas").press("Escape");
    await click(page, { piece: label });
  };

  it("drives up, dismounts, finds a tunnel's mouth and blocks it, and calls smoke", async () => {
    const { page, rule } = await begin();
    const throwing = async (face: number) => {
      await page.getByText("Your order is with the umpire.").waitFor();
      await rule(`set roll to ${face}`);
    };
    await rule("hold search", "hold block", "hold call");
    await pick(page, "1");
    await orderButton(page, "Move").waitFor();
    await drag(page, { piece: "1" }, "24,24");
    await reported(page, /Truck 1 moves to 24,24/);
    await pick(page, "2");
    await orderButton(page, "Dismount").click();
    await reported(page, /Engineers 2 dismounts/);

    await pick(page, "4");
    await orderButton(page, "Move").waitFor();
    await click(page, "32,34");
    await reported(page, /Dog team 4 moves to/);
    // There is only one place to search, so it need not be pointed at.
    await orderButton(page, "Search").click();
    await says(page, /Dog team 4 searches Hut/);
    await callout(page).getByRole("button", { name: "Search" }).click();
    await throwing(6);
    await reported(page, /Hearth/);

    await pick(page, "2");
    await orderButton(page, "Move").waitFor();
    await click(page, "33,28");
    await reported(page, /Engineers 2 moves to/);
    await orderButton(page, "Block").click();
    await callout(page).getByRole("button", { name: "Block" }).click();
    await throwing(6);
    await reported(page, /block.*Hearth|Hearth.*block/);

    await pick(page, "3");
    await orderButton(page, "Smoke").click();
    await hover(page, "40,8");
    await says(page, /smoke on 40,8/);
    await click(page, "40,8");
    await throwing(6);
    await reported(page, /Smoke comes down/);
  });

  it("takes a figure typed after an order's button as part of that order, and not as another button's key", async () => {
    const { page } = await begin();
    await pick(page, "2");
    await orderButton(page, "Watch within").click();
    await page.keyboard.type("4\n");
    await reported(page, /Standing orders/);
    const orders = await page
      .getByRole("tabpanel")
      .getByText(/Standing orders/)
      .allInnerTexts();
    assert.match(orders.join("\n"), /^Standing orders for [^:]+: fire within 4 bases\.$/);
  });

  it("says why an enemy cannot be attacked, and forgets the refusal when the initiative passes", async () => {
    const { page, links, rule } = await begin();
    await rule("place 2 at 20,20");
    await reported(page, /is now at 20,20/);
    await pick(page, "2");
    await click(page, { piece: "A" });
    await says(page, /Engineers 2 cannot see rifles A/);
    await pick(page, "2");
    await orderButton(page, "Mount").click();
    await page.getByRole("button", { name: "End turn" }).click();
    await reported(page, /Initiative: Viet Minh/);
    await club.cli("order", links["viet-minh"] as string, "end");
    await orderButton(page, "Mount").waitFor();
    assert.equal(await orderButton(page, "Mount").getAttribute("aria-pressed"), "false");
  });

  it("shows every order of a piece that has many, without scrolling", async () => {
    const { page, rule } = await begin();
    await rule("place 2 at 35,30", "place 51 at 46,30");
    await reported(page, /46,30/);
    await page.setViewportSize({ width: 1100, height: 700 });
    await pick(page, "2");
    await orderButton(page, "Charge").waitFor();
    const hidden = await page
      .getByRole("toolbar", { name: "Orders" })
      .evaluate((bar) => [bar.scrollWidth - bar.clientWidth, bar.scrollHeight - bar.clientHeight]);
    assert.deepEqual(hidden, [0, 0]);
  });
});
