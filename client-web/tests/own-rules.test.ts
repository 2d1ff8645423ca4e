// The game of docs/own-rules.md, with manual combat, a free sequence and inches, played by pointing in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import { openClub } from "./club";
import { callout, click, drag, hover, orderButton } from "./pointing";

const [houseRules = "", crossroads = ""] = [
  ...readFileSync("../docs/own-rules.md", "utf8").matchAll(/```toml\n(.*?)```/gs),
].map(([, text]) => text);

const reported = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

/** Presses a button of the order bar, fills in its blanks, and sends it. */
async function declare(page: Page, button: string, blanks: Record<string, string>): Promise<void> {
  await orderButton(page, button).click();
  const bar = page.getByRole("toolbar", { name: "Orders" });
  for (const [name, words] of Object.entries(blanks)) await bar.getByLabel(name, { exact: true }).fill(words);
  await page.keyboard.press("Enter");
}

describe("a club's own rules", () => {
  const club = openClub();

  it("takes house rules with an upload, and says which file a mistake is in", async () => {
    const page = await club.visit(club.hostLink);
    await page.getByRole("button", { name: "Upload a scenario" }).click();
    const upload = async (rules: string) => {
      await page.getByLabel("Scenario file").setInputFiles(club.file("crossroads.toml", crossroads));
      await page.getByLabel("House rules").setInputFiles(club.file("club.toml", rules));
      await page.getByRole("button", { name: "Start the game" }).click();
    };
    await upload(houseRules.replace("double = 12", "double = 1200"));
    await reported(page, /club\.toml, line 10/);
    await upload(houseRules);
    await reported(page, "The Crossroads");
  });

  it("plays a manual, free-sequence game in inches to an agreed result", async () => {
    club.file("club.toml", houseRules);
    const placed = crossroads
      .replace("men = 8,", "men = 8, marker = 1, at = [5, 19],")
      .replace("at = [31, 19]", "marker = 51, at = [31, 19]");
    const links = await club.newGame(club.file("crossroads.toml", placed));
    const paras = await club.sit(links.paras as string);
    const garrison = await club.sit(links.garrison as string);
    await orderButton(paras, "Deploy auto").click();
    await reported(paras, /it is Guard squad, 9 men/);
    await reported(paras, "Pick a piece, or drag it.");
    assert.doesNotMatch(await paras.locator("body").innerHTML(), /Hint|yet to act|may act/);

    await click(paras, { piece: "1" });
    await hover(paras, "18.5,19");
    await callout(paras).getByText("goes 13.5 in to 18.5,19.").waitFor();
    await click(paras, "18.5,19");
    await reported(garrison, "Marker 1 moves 13.5 in to 18.5,19.");
    await drag(paras, { piece: "1" }, "20,19");
    await reported(garrison, "Marker 1 moves 1.5 in to 20,19.");

    await declare(paras, "Note", { text: "carries the <b>charges</b>" });
    await reported(paras, /private note on .*carries the <b>charges<\/b>/);
    await orderButton(paras, "Shoot").click();
    await hover(paras, { piece: "51" });
    await callout(paras)
      .getByText(/gives Able section \(1\) away/)
      .waitFor();
    await click(paras, { piece: "51" });
    await reported(garrison, /shoots at Guard squad \(51\): 11 in away, in cover, lit\./);
    await declare(paras, "Roll", { dice: "6d6 hitting on 5", text: "rifles" });
    await reported(garrison, /Paras: 6d6 for rifles, \d hits?\./);

    await click(garrison, { piece: "51" });
    await declare(garrison, "Kill", { number: "2" });
    await reported(paras, /loses 2 and has 7 left/);
    await declare(garrison, "Badge", { text: "pinned" });
    await reported(paras, /is now marked pinned/);
    await declare(garrison, "Roll privately", { dice: "2d6-1", text: "morale" });
    await reported(garrison, /2d6-1 in private for morale/);
    await garrison.getByRole("button", { name: "Select nothing" }).click();
    await orderButton(garrison, "Go garrison").click();
    await reported(paras, "Turn 1: Garrison");

    await paras.getByRole("button", { name: "Select nothing" }).click();
    assert.doesNotMatch(await paras.locator("body").innerText(), /morale|\d cm/);
    assert.doesNotMatch(await garrison.locator("body").innerText(), /charges/);
    for (const page of [garrison, paras]) {
      await orderButton(page, "Agree paras wins").hover();
      await callout(page)
        .getByText(/The game ends once/)
        .waitFor();
      await orderButton(page, "Agree paras wins").click();
    }
    await reported(garrison, "Victory for Paras, by agreement.");
  });
});
