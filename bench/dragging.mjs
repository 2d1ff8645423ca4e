#!/usr/bin/env node
// What a step of a drag costs the scenario editor among 2,000 walls, in Chromium with no GPU, against a real server.
// Build the server and client-web first. STARSHELL_BIN names the programs' folder, if it is not build/bin.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const client = new URL("../client-web/", import.meta.url);
process.chdir(fileURLToPath(client));
const { build } = createRequire(client)("esbuild");
const options = { bundle: true, packages: "external", platform: "node", format: "esm" };
await build({ entryPoints: ["tests/club.ts"], outfile: "tests/out/club.js", ...options });
const { Club } = await import(new URL("tests/out/club.js", client));

const steps = 60;
const count = (length) => Array.from({ length }, (_, i) => i);

function scenario() {
  const walls = count(2000).map((i) => {
    const [x, y] = [3 + (i % 50) * 6, 3 + Math.floor(i / 50) * 5];
    return `[[terrain]]\nkind = "wall"\npoints = [[${x}, ${y}], [${x + (i % 3 ? 3 : 0)}, ${y + (i % 3 ? 0 : 3)}]]\n`;
  });
  const lights = count(12).map((i) => `[[lights]]\nkind = "campfire"\nat = [${25 + i * 24}, 104.5]\n`);
  const side = (id, y) =>
    `[[sides]]\nid = "${id}"\n[[sides.sections]]\nfigures = [{ name = "${id}", at = [7.5, ${y}] }]\n`;
  const heading = `title = "Warren"\nrules = "night-skirmish"\nturns = 6\nconditions = { night = "no-moon" }
table = { width = 306, height = 206 }\n`;
  return [heading, ...walls, ...lights, side("north", 7), side("south", 122)].join("\n");
}

/** In the page: drags what is at a place, a step to each frame, and gives the milliseconds that this took. */
async function drag(canvas, { place, steps }) {
  const { easel } = canvas;
  const [{ left, top }, at, before] = [canvas.getBoundingClientRect(), easel.onScreen(place), easel.desk.work.text];
  const send = (kind, step) => {
    const where = { clientX: left + at.x + step * 4, clientY: top + at.y + step * 2 };
    canvas.dispatchEvent(new PointerEvent(kind, { ...where, pointerId: 1, button: 0, bubbles: true }));
  };
  const start = performance.now();
  send("pointerdown", 0);
  for (let step = 1; step <= steps; step++) {
    send("pointermove", step);
    await new Promise(requestAnimationFrame);
  }
  send("pointerup", steps);
  if (easel.desk.work.text === before) throw new Error("Nothing was moved.");
  return performance.now() - start;
}

const club = new Club();
await club.startServer();
try {
  const page = await club.visit(club.hostLink);
  await page.getByRole("link", { name: "Open the editor" }).click();
  await page.getByLabel("Open a scenario file").setInputFiles(club.file("warren.toml", scenario()));
  const chromium = await page.context().newCDPSession(page);
  await chromium.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () =>
    1000 * (await chromium.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  for (const [name, place] of Object.entries({ "a wall": { x: 10.5, y: 3 }, "a light": { x: 25, y: 104.5 } })) {
    await page.locator(".editor[data-checked]").waitFor();
    const before = await busyMs();
    const elapsed = await page.locator(".table-cloth canvas").evaluate(drag, { place, steps });
    const busy = ((await busyMs()) - before) / steps;
    console.log(`${name}: ${busy.toFixed(1)} ms of the page's thread a step; ${(elapsed / steps).toFixed(1)} ms by the clock`);
  }
  await club.clear();
} finally {
  await club.close();
}
