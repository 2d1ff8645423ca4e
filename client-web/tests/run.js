// Compiles tests/**/*.test.ts and runs them one file at a time, since most start a browser.
// Arguments narrow the run: a word picks the files whose path holds it, and a flag is passed on to Node.
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const flags = process.argv.slice(2).filter((argument) => argument.startsWith("--"));
const words = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const files = readdirSync("tests", { recursive: true })
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => words.length === 0 || words.some((word) => path.includes(word)))
  .sort();
if (files.length === 0) {
  console.error(`No test file's path holds "${words.join('" or "')}".`);
  process.exit(2);
}

rmSync("tests/out", { recursive: true, force: true });
await build({
  entryPoints: files.map((path) => `tests/${path}`),
  outdir: "tests/out",
  outbase: "tests",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
  loader: { ".css": "empty" },
});

const compiled = files.map((path) => `tests/out/${path.replace(/\.ts$/, ".js")}`);
const options = ["--enable-source-maps", "--test", "--test-concurrency=1", "--test-reporter=spec", ...flags];
process.exit(spawnSync(process.execPath, [...options, ...compiled], { stdio: "inherit" }).status ?? 1);
