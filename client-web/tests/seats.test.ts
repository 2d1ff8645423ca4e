// Starting games, and getting into them.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { desktop, openClub, reachTable } from "./club";
import { button, fordScenario, fromMenu, lines, openTab, pass, type plainNames, say, typeOrder } from "./ford";

describe("The home page and invitations", () => {
  const club = openClub();
  const newGame = (...flags: string[]) => club.newGame(club.file("ford.toml", fordScenario()), ...flags);

  it("start a game against the computer in one click, for the host alone", async () => {
    const page = await club.visit(club.hostLink.replace(/#.*/, "#wrong"));
    await page.getByRole("alert").getByText("not this server's host link").waitFor();
    assert.equal(await page.getByText("A new game").count(), 0);

    await page.goto(club.fromAfar(club.hostLink));
    const play = button(page.locator(".card", { hasText: "The Old Mill" }), "Play the computer as Raiders");
    await play.waitFor();
    assert.doesNotMatch(page.url(), /#/);
    await play.click();
    await reachTable(page);
    await page.locator(".company li", { hasText: "Picket computer" }).waitFor();
    await button(page, "Hint").click();
    await button(page, "Do it").click();
    await lines(page, "Turn 1 of 12: Raiders").waitFor();
  });

  it("start a game against the hard computer only when that is ticked, and remember it", async () => {
    const page = await club.visit(club.hostLink);
    const hard = page.getByRole("checkbox", { name: "A hard opponent" });
    for (const wanted of [false, true]) {
      await hard.setChecked(wanted);
      await button(page.locator(".card", { hasText: "The Old Mill" }), "Play the computer as Raiders").click();
      await reachTable(page);
      assert.equal(await club.select("SELECT computer_hard FROM games ORDER BY id DESC"), wanted ? "1" : "0");
      await page.goto(club.fromAfar(club.hostLink));
      assert.equal(await hard.isChecked(), wanted);
    }
  });

  it("show an uploaded scenario's mistakes by line, and then its invitations", async () => {
    const page = await club.visit(club.hostLink);
    await button(page, "Upload a scenario").click();
    const upload = async (text: string) => {
      await page.getByLabel("Scenario file").setInputFiles(club.file("mine.toml", text));
      await button(page, "Start the game").click();
    };
    await upload(fordScenario().replace("width = 80", 'width = "wide"'));
    await page
      .getByRole("listitem")
      .filter({ hasText: /Line 6.*must be a number/ })
      .waitFor();
    await upload(`\uFEFF${fordScenario().replaceAll("\n", "\r\n")}`);

    const place = (name: string) => page.locator(".places li", { hasText: name });
    await button(place("Spectator"), "Copy").click();
    await button(place("Guards"), "Give to the computer").click();
    await place("Guards").getByText("The computer plays it").waitFor();
    await button(place("Scouts"), "Sit here").click();
    await reachTable(page);
    await pass(page);
    await lines(page, "Turn 2 of 2: Scouts").waitFor();
    await page.getByLabel("Typed order").press("Control+v");
    const copied = club.fromHere(await page.getByLabel("Typed order").inputValue());
    assert.match(await club.cli("view", copied), /The Ford · Spectator/);
  });

  it("claim nothing until asked, and say why a used or wrong link opens no seat", async () => {
    const links = await newGame();
    const page = await club.visit(links.guards);
    await page.getByText("You are invited to command Guards").waitFor();
    assert.match(await club.cli("view", links.guards), /Crow/);

    await button(page, "Take the seat").click();
    await page.getByRole("alert").getByText("This invitation was claimed").waitFor();
    await page.reload();
    await page.getByRole("alert").getByText("has been used").waitFor();
    for (const [link, why] of [
      [links.scouts.slice(0, -1), "not an invitation to this game"],
      [links.scouts.replace("/g/", "/g/x"), "no such game"],
      [links.scouts.replace(/#.*/, ""), "has lost its secret"],
      [`${links.scouts}).`, "You are invited to command Scouts"],
    ]) {
      await page.goto(club.fromAfar(link));
      await page.getByText(why).waitFor();
    }
  });

  it("leave an invitation unused in a browser that cannot keep its key", async () => {
    const links = await newGame();
    const page = await club.visit(links.scouts);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
    await button(page, "Take the seat").click();
    await page.getByRole("alert").getByText("will not store").waitFor();
    assert.match(await club.cli("view", links.scouts), /Ash/);
  });

  it("let a seat invite a second device, and turn both out when the umpire reissues it", async () => {
    const links = await newGame("--umpire");
    const first = await club.sit(links.scouts);
    await fromMenu(first, "Your seat");
    await button(first, "Invite another device").click();
    const second = await club.sit(await first.getByLabel("Link for another device").inputValue());
    await first.locator(".keys li", { hasText: "from 127.0.0.1" }).nth(1).waitFor();
    await typeOrder(second, "move Ash to 20,20");
    await lines(first, "Ash (1) moves").waitFor();

    // A notice of one's turn links to the game alone.
    await second.goto(club.fromAfar(links.scouts.replace(/#.*/, "")));
    await reachTable(second);

    await club.cli("order", links.umpire, "reissue scouts");
    await first.reload();
    for (const page of [first, second]) await page.getByText("cannot take the seat of Scouts").waitFor();
  });

  it("show markup in titles, names, briefings and chat as text", async () => {
    const names = {
      title: "<img src=//a.test/t>",
      scouts: "<b>Scouts</b>",
      figure: "<svg onload=alert(1)>",
      briefing: "<script>alert(2)</script> <a href=//a.test>here</a>",
    } satisfies typeof plainNames;
    const links = await club.newGame(club.file("markup.toml", fordScenario(names)));
    const page = await club.visit(links.scouts);
    const shows = async (text: string) => {
      await page.getByText(text).and(page.locator(":visible")).first().waitFor();
      assert.equal(
        await page.locator("#app :is(script, iframe, [onload], [src*='a.test'], [href*='a.test'])").count(),
        0,
      );
    };
    const policy = (await page.reload())?.headers()["content-security-policy"] ?? "";
    assert.match(policy, /default-src 'none'/);
    assert.doesNotMatch(policy, /unsafe|\*/);
    await shows(names.title);
    await shows(`command ${names.scouts}`);

    await button(page, "Take the seat").click();
    await shows(names.briefing);
    await reachTable(page);
    await shows(names.figure);
    await openTab(page, "Chat");
    await say(page, "<iframe src=//a.test></iframe>");
    await shows(`${names.scouts}: <iframe src=//a.test></iframe>`);
    await club.cli("order", links.guards, "resign");
    await shows(`Victory for ${names.scouts}`);
    await page.goto(new URL("/", page.url()).href);
    await shows(names.title);
  });

  it("keeps a seat open to a friend when the computer cannot play the game", async () => {
    const page = await club.visit(club.hostLink);
    await button(page, "Upload a scenario").click();
    const manual = fordScenario().replace('"half-moon"', '"half-moon", combat = "manual"');
    await page.getByLabel("Scenario file").setInputFiles(club.file("manual.toml", manual));
    await button(page, "Start the game").click();
    const guards = page.locator(".places li", { hasText: "Guards" });
    await button(guards, "By e-mail").waitFor();
    assert.equal(await button(guards, "Give to the computer").count(), 0);
    const link = await guards.getByLabel("Link for Guards").first().inputValue();
    assert.match(await club.cli("view", club.fromHere(link)), /The Ford · Guards/);
  });
});

describe("A server with a certificate", () => {
  const club = openClub({ tls: true });

  it("serves the page over https and the game over wss", async () => {
    const links = await club.newGame("old-mill");
    const page = await club.sit(links.raiders ?? "", { ...desktop, ignoreHTTPSErrors: true });
    assert.match(page.url(), /^https:/);
    await openTab(page, "Chat");
    await club.cli("order", links.picket ?? "", "say who goes there");
    await lines(page, "who goes there").waitFor();
  });
});
