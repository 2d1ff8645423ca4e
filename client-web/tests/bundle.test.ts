// What is sent to a browser.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";

describe("The bundle", () => {
  const files = readdirSync("dist").map((name) => readFileSync(`dist/${name}`));

  it("is under 200 kB gzipped", (test) => {
    const size = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
    test.diagnostic(`${size} bytes`);
    assert.ok(size > 0 && size < 200_000);
  });

  it("names no rule set, but for the one that the editor draws", () => {
    const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
      .filter((path) => /\.(tsx?|css)$/.test(path) && !path.startsWith("gen") && path !== "editor/keys.ts")
      .map((path) => readFileSync(`src/${path}`));
    const folders = readdirSync("../server/rules", { withFileTypes: true }).filter((entry) => entry.isDirectory());
    assert.ok(folders.length > 0 && sources.length > 0);
    for (const { name } of folders) {
      assert.doesNotMatch(sources.join(), new RegExp(name.replaceAll("-", "[- _]?"), "i"), name);
    }
  });
});
