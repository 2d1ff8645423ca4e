#!/usr/bin/env node
// Frame times while a mouse pans a table of 300 markers and 2,000 walls, in Chromium with no GPU, against a real server.
// Build the server and client-web first. STARSHELL_BIN names the programs' folder, if it is not build/bin.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const client = new URL("../client-web/", import.meta.url);
process.chdir(fileURLToPath(client));
const { build } = createRequire(client)("esbuild");
const options = { bundle: true, packages: "external", platform: "node", format: "esm" };
await build({ entryPoints: ["tests/club.ts"], outfile: "tests/out/club.js", ...options });
const { Club, desktop, phone } = await import(new URL("tests/out/club.js", client));

const frames = 240;
const count = (length) => Array.from({ length }, (_, i) => i);

function scenario() {
  const walls = count(2000).map((i) => {
    const [x, y] = [3 + (i % 50) * 6, 3 + Math.floor(i / 50) * 5];
    return `{ kind = "wall", points = [[${x}, ${y}], [${x + (i % 3 ? 3 : 0)}, ${y + (i % 3 ? 0 : 3)}]] }`;
  });
  const lights = count(12).map((i) => `{ kind = "campfire", at = [${25 + i * 24}, 104.5] }`);
  const side = (id, top) => {
    const at = (i) => `at = [${7.5 + (i % 25) * 12}, ${top + Math.floor(i / 25) * 15}]`;
    const figures = count(50).map((i) => `{ name = "${id} ${i}", weapon = "musket", ${at(i * 3)} }`);
    const blanks = count(150)
      .filter((i) => i % 3)
      .map((i) => `{ ${at(i)} }`);
    return `[[sides]]\nid = "${id}"\nname = "${id}"\nfalse_markers = [${blanks}]\n[[sides.sections]]\nname = "all"\nfigures = [${figures}]`;
  };
  return `title = "Warren"\nrules = "night-skirmish"\nturns = 6\nconditions = { night = "no-moon" }
table = { width = 306, height = 206 }\nterrain = [${walls}]\nlights = [${lights}]\n${side("north", 7)}\n${side("south", 122)}\n`;
}

/** In the page: drags the ground round a circle, a step to each frame, and times the frames. */
async function pan(canvas, frames) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const send = (kind, step) => {
    const [angle, radius] = [step / 20, Math.min(width, height) * 0.2];
    const at = {
      clientX: left + width / 2 + Math.cos(angle) * radius,
      clientY: top + height / 2 + Math.sin(angle) * radius,
    };
    canvas.dispatchEvent(new PointerEvent(kind, { ...at, pointerId: 1, button: 1, bubbles: true }));
  };
  const times = [];
  const start = canvas.stage.camera;
  send("pointerdown", 0);
  for (let step = 1; step <= frames + 1; step++) {
    send("pointermove", step);
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  send("pointerup", frames + 1);
  if (canvas.stage.camera.x === start.x) throw new Error("The table did not move.");
  return times.slice(1).map((time, i) => time - times[i]);
}

const club = new Club();
await club.startServer();
try {
  for (const [name, screen] of Object.entries({ desktop, phone })) {
    const links = await club.newGame(club.file("warren.toml", scenario()));
    const page = await club.sit(links.north, screen);
    const canvas = page.locator(".table canvas");
    const { pieces, walls } = await canvas.evaluate(({ stage }) => ({
      pieces: stage.game.view.pieces.length,
      walls: stage.board.terrain.length,
    }));
    for (const [zoom, factor] of [
      ["whole table", 1],
      ["zoomed in 3 times", 3],
    ]) {
      await canvas.evaluate(({ stage }, factor) => stage.zoom(factor), factor);
      await page.waitForTimeout(1500);
      const times = (await canvas.evaluate(pan, frames)).sort((a, b) => a - b);
      const rate = (1000 * frames) / times.reduce((a, b) => a + b);
      const at = (share) => times[Math.floor((frames - 1) * share)].toFixed(1);
      console.log(
        `${name}, ${zoom}, ${pieces} markers, ${walls} walls: ${rate.toFixed(0)} frames a second; median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms`,
      );
    }
    await club.clear();
  }
} finally {
  await club.close();
}
