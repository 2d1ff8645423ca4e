// Whole games, played by clicking.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { openClub, phone, reachTable } from "./club";
import { button, fordScenario, fromMenu, lines, openTab, pass, prompted, say, typeOrder } from "./ford";
import { click, drag, tap } from "./pointing";

describe("A game in the browser", () => {
  const club = openClub();
  const newGame = (...flags: string[]) => club.newGame(club.file("ford.toml", fordScenario()), ...flags);

  it("is played to its result between two browsers, through a reload and a restart of the server", async () => {
    const links = await newGame();
    const scouts = await club.sit(links.scouts);
    const guards = await club.sit(links.guards);
    assert.equal(await scouts.evaluate(() => isSecureContext), false);
    await scouts.locator(".company li", { hasText: "Guards here" }).waitFor();
    assert.equal(await scouts.title(), "● Your turn · The Ford");
    assert.equal(await guards.title(), "The Ford");

    await click(scouts, { piece: "1" });
    await click(scouts, "30,20");
    await lines(guards, "Marker 1 moves to 30,20").waitFor();
    assert.doesNotMatch(await guards.locator("body").innerText(), /Ash/);

    await scouts.reload();
    await reachTable(scouts);
    await lines(scouts, "Ash (1) moves to 30,20").waitFor();
    await scouts.getByText("2 yet to act").last().waitFor();
    await button(scouts, "End turn").click();
    await guards.waitForFunction(() => document.title === "● Your turn · The Ford");

    await club.killServer();
    await guards.getByText("Offline.").waitFor();
    await typeOrder(guards, "move 21 to 60,10");
    await guards.getByText("1 order will be sent when it is back").waitFor();
    await club.startServer();
    await lines(scouts, "Marker 21 moves to 60,10").waitFor();
    await guards.getByText("Offline.").waitFor({ state: "hidden" });
    await button(guards, "End turn").click();

    await pass(scouts);
    await drag(guards, { piece: "21" }, "55,10");
    await lines(guards, "moves to 55,10").waitFor();
    await button(guards, "End turn").click();

    await scouts.getByRole("heading", { name: "Victory", exact: true }).waitFor();
    await guards.getByRole("heading", { name: "Defeat" }).waitFor();
    assert.match(await guards.getByRole("dialog").innerText(), /Victory for Scouts.*matches the hash/s);

    const [download] = await Promise.all([guards.waitForEvent("download"), button(guards, "Save the record").click()]);
    const exported = await club.cli("export", links.spectator, "-o", "-");
    const orders = (record: string) => JSON.parse(record).entries.map(({ text = "", chain }) => [text, chain]);
    assert.deepEqual(orders(readFileSync(await download.path(), "utf8")), orders(exported));
    await club.verify(await download.path());
  });

  it("goes back with a restored server, and does not play the order that was waiting", async () => {
    const links = await newGame();
    const scouts = await club.sit(links.scouts);
    await club.upkeep("backup");
    // One update is lost and the notice is one more, so the sequence number alone shows nothing.
    await typeOrder(scouts, "move 1 to 30,20");
    await lines(scouts, "moves to 30,20").waitFor();
    await club.killServer();
    await scouts.getByText("Offline.").waitFor();
    await typeOrder(scouts, "end");
    await club.upkeep("restore");
    await club.startServer();

    await lines(scouts, "The game has been restored").waitFor();
    await scouts.getByText("written before the game was restored").first().waitFor();
    assert.equal(await lines(scouts, "moves to 30,20").count(), 0);
    await typeOrder(scouts, "move 1 to 28,20");
    await lines(scouts, "moves to 28,20").waitFor();
  });

  it("is played on a phone against the terminal client, and shows what was missed on coming back", async () => {
    const links = await newGame();
    const page = await club.sit(links.scouts, phone);
    const table = await page.locator(".table").boundingBox();
    assert.ok(table && table.width === 390 && table.height > 780 * 0.7, "The table gets the screen.");

    await tap(page, { piece: "1" });
    await tap(page, "30,20");
    await button(page.locator(".callout"), "Move").tap();
    await page.locator(".latest", { hasText: "Ash (1) moves to" }).waitFor();
    await openTab(page, "Chat");
    await say(page, "Good evening");
    await button(page, "End turn").tap();
    await prompted(page, "Waiting for Guards");
    assert.match(await club.cli("log", links.guards), /Marker 1 moves to .*Scouts: Good evening/s);

    await page.getByRole("link", { name: "Your games" }).first().tap();
    await page.getByText("Waiting for Guards").waitFor();
    await club.cli("order", links.guards, "move 21 to 60,10", "say And to you", "end");
    await page.reload();
    await page.getByRole("link", { name: /The Ford.*Your turn/ }).tap();
    await reachTable(page);
    // A caption is gone in a second or two, which a busy machine could miss by looking now and then.
    const captions = await page.evaluateHandle(() => {
      const seen: string[] = [];
      const note = () => seen.push(document.querySelector(".table-caption")?.textContent ?? "");
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
      return seen;
    });
    await button(page, "Watch it").tap();
    await page.waitForFunction((seen) => seen.join().includes("Marker 21 moves to 60,10"), captions);
    await page.getByRole("tab", { name: "Chat 1 unread" }).tap();
    await lines(page, "Guards: And to you").waitFor();

    for (const tab of ["Forces", "Briefing", "Reports", "Type"]) {
      await openTab(page, tab);
      const spill = await page.getByRole("tabpanel").evaluate((panel) => panel.scrollWidth - innerWidth);
      assert.ok(spill <= 0, `${tab} is wider than the screen.`);
    }
    await pass(page);
    await prompted(page, "Waiting for Guards");
    await fromMenu(page, "The rules");
    await club.cli("order", links.guards, "end");
    await page.getByRole("heading", { name: "Victory", exact: true }).waitFor();
  });

  it("lets an umpire overrule a held roll, look through a side's eyes, amend, rewind and finish", async () => {
    const links = await newGame("--umpire");
    const umpire = await club.sit(links.umpire);
    const scouts = await club.sit(links.scouts);
    await button(umpire, "Hold rolls").click();
    await lines(umpire, "You are holding: all").waitFor();

    // At 29 cm there is one off for the range, and a half moon needs 7: an 8 succeeds and a 7 fails.
    await typeOrder(scouts, "spot 22 with Ash");
    await prompted(scouts, "Your order is with the umpire");
    const held = umpire.getByRole("form", { name: "Held order" });
    await held.getByLabel("Faces").fill("8");
    await held.getByLabel("Reason").fill("it is against the sky");
    await button(held, "Set").click();
    await lines(scouts, "against the sky").getByRole("img", { name: "d10 showing 8", exact: true }).waitFor();
    await lines(scouts, "45,30: it is false").waitFor();

    await button(umpire, "Amend").click();
    await umpire.getByRole("form", { name: "Amend" }).getByLabel("Faces").fill("7");
    await button(umpire, "Rule").click();
    await scouts.locator(".undone", { hasText: "45,30: it is false" }).waitFor();
    await lines(scouts, "sees nothing").waitFor();
    await scouts.getByRole("button", { name: /^22 marker/ }).waitFor();

    await openTab(umpire, "Forces");
    await umpire.getByRole("button", { name: /^21 Crow/ }).click();
    await openTab(umpire, "Rulings");
    await umpire.getByLabel("Ruling", { exact: true }).selectOption("place");
    await umpire.getByRole("form", { name: "Place" }).getByLabel("Place").fill("70,40");
    await button(umpire, "Rule").click();
    await scouts.getByRole("button", { name: "21 marker , at 70,40" }).waitFor();

    await button(umpire.getByRole("group", { name: "Whose view" }), "Scouts").click();
    await openTab(umpire, "Forces");
    await umpire.getByRole("button", { name: "21 marker , at 70,40" }).waitFor();
    assert.doesNotMatch(await umpire.locator(".side-panels").innerText(), /Crow/);
    await typeOrder(umpire, "rewind");
    await umpire.getByRole("button", { name: "21 marker , at 65,20" }).waitFor();

    await openTab(umpire, "Rulings");
    await button(umpire, "Pause").click();
    await prompted(scouts, "The umpire has paused the game");
    await typeOrder(umpire, "declare guards wins");
    await button(umpire.locator(".rulings"), "Finish").click();
    await button(umpire.getByRole("dialog"), "Finish").click();
    await scouts.getByRole("heading", { name: "Defeat" }).waitFor();
  });

  it("plays an order once when its answer is lost, whether the line goes silent or the page is closed", async () => {
    const links = await newGame();
    const page = await club.sit(links.scouts);
    let deaf = false;
    await page.routeWebSocket(/./, (socket) => {
      socket.connectToServer().onMessage((message) => deaf || socket.send(message));
    });
    await page.clock.install();
    await page.reload();
    await reachTable(page);
    const savedOrders = () => Object.keys(localStorage).filter((name) => name.startsWith("starshell.order.")).length;
    const sayUnheard = async (text: string) => {
      deaf = true;
      await typeOrder(page, `say ${text}`);
      while (!(await club.cli("log", links.guards)).includes(text)) await page.waitForTimeout(50);
      assert.equal(await page.evaluate(savedOrders), 1);
    };

    await sayUnheard("One");
    for (let pings = 0; pings < 3; ++pings) await page.clock.fastForward(6000);
    await page.getByText("Offline.").waitFor();
    deaf = false;
    await page.clock.fastForward(6000);
    await page.locator(".notice").waitFor({ state: "hidden" });

    await sayUnheard("Two");
    await page.goto("about:blank");
    deaf = false;
    await page.goto(club.fromAfar(links.scouts));
    await reachTable(page);
    await openTab(page, "Chat");
    await say(page, "Three");
    await lines(page, "Three").waitFor();
    assert.deepEqual(await lines(page, "Scouts").allInnerTexts(), ["Scouts: One", "Scouts: Two", "Scouts: Three"]);
    assert.equal(await page.evaluate(savedOrders), 0);
  });

  it("is played by keyboard, with completion, odds, earlier lines, a take-back and a draw", async () => {
    const links = await newGame();
    const page = await club.sit(links.scouts);
    const line = page.getByLabel("Typed order");
    await page.keyboard.press("/");
    for (const keys of ["sp", "22 ", "As"]) {
      await page.keyboard.type(keys);
      await page.keyboard.press("Tab");
    }
    assert.equal(await line.inputValue(), "spot 22 with 1 ");
    // An 8, 9 or 10 on a d10.
    await page.locator(".order-help .chance", { hasText: /^30%/ }).waitFor();

    await typeOrder(page, "move 1 to 70,20");
    await page.getByRole("alert").getByText("16 cm").waitFor();
    assert.equal(await line.inputValue(), "move 1 to 70,20");
    await typeOrder(page, "move 2 to 12,30");
    await lines(page, "Birch (2) moves").waitFor();
    await line.press("ArrowUp");
    await line.press("ArrowUp");
    assert.equal(await line.inputValue(), "move 1 to 70,20");
    await line.press("Escape");

    await button(page, "Take back").press("Enter");
    await page.locator(".undone", { hasText: "Birch (2) moves" }).waitFor();
    await page.getByRole("button", { name: /^2 Birch.*at 10,30, yet to act/ }).press("Enter");
    await page.locator(".order-bar").getByText("Birch (2)").waitFor();

    await page.getByRole("tab", { name: "Forces" }).press("ArrowRight");
    await page.getByRole("tabpanel", { name: "Briefing" }).getByText("Hold the ford at dawn.").waitFor();
    await fromMenu(page, "The rules");
    await page.getByRole("dialog").getByRole("cell", { name: "spot radius", exact: true }).waitFor();
    await page.keyboard.press("Escape");

    await club.cli("order", links.guards, "draw");
    await button(page, "Accept the draw").press("Enter");
    await page.getByRole("heading", { name: "A draw" }).waitFor();
  });
});
