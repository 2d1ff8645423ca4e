// Opening and saving scenario files: nothing is lost, and what is written is what a person would write.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { parse } from "smol-toml";
import { typedNumber } from "../../src/editor/fields";
import { withHouseRules } from "../../src/editor/house-rules";
import { perspective } from "../../src/editor/picture";
import { converted, isDrawable, planOf, withPoints } from "../../src/editor/plan";
import { read } from "../../src/editor/reading";
import { type Table, valueAt, withValue } from "../../src/editor/tree";
import { partedMap, savedText } from "../../src/editor/uploads";
import { written } from "../../src/editor/writing";

function treeOf(text: string): Table {
  const { tree } = read(text);
  assert.ok(tree);
  return tree;
}

const commentsIn = (text: string) => [...text.matchAll(/(?:^|\s)(# .*)$/gm)].map(([, comment]) => comment).sort();

describe("Every shipped scenario", () => {
  const names = readdirSync("../scenarios").filter((name) => name.endsWith(".toml"));
  const texts = names.map((name) => [name, readFileSync(`../scenarios/${name}`, "utf8")] as const);

  it("keeps its values and comments when it is written out", () => {
    assert.ok(texts.length > 0);
    for (const [name, text] of texts) {
      const saved = written(treeOf(text));
      assert.deepEqual(parse(saved), parse(text), name);
      assert.deepEqual(commentsIn(saved), commentsIn(text), name);
    }
  });

  it("that can be drawn keeps them, and grows no longer, when all its things are put down again", () => {
    const plans = texts
      .map(([name, text]) => ({ name, text, tree: treeOf(text) }))
      .filter(({ tree }) => isDrawable(tree));
    assert.ok(plans.length > 0);
    for (const { name, text, tree } of plans) {
      const { things } = planOf(tree);
      assert.ok(things.length > 0, name);
      const saved = written(things.reduce((now, thing) => withPoints(now, thing, thing.points), tree));
      assert.deepEqual(parse(saved), parse(text), name);
      assert.deepEqual(commentsIn(saved), commentsIn(text), name);
      assert.ok(saved.length <= text.length * 1.05, name);
    }
  });
});

describe("A scenario file", () => {
  const file = `# Mine.
Title = 'The "Ford" # 1'   # as on the box
turns = "7 + d4"

[conditions.no-moon] # darker
spot_radius = 8.0

[[sides]]
id = "a"

[[sides]]
id = "b"
"False Markers" = [
  # By the gate.
  { at = [1, 2] },
  { at = [3, 4] }, # a decoy
]

[[sides.sections]]
figures = [
  { name = "One" },
]

[[events]]
turn = "d3 + 3"
light = ["Beacon", 'Fire']

# The end.
`;

  it("changes only where it is edited, and its comments follow what they describe", () => {
    const edited = withValue(treeOf(file), ["sides", 1, "false_markers", 1, "at"], [5, 6.5]);
    assert.equal(
      written(withValue(edited, ["sides", 1, "name"], "Bees")),
      file
        .replace("Title", "title")
        .replace('"False Markers"', 'name = "Bees"\nfalse_markers')
        .replace("[3, 4]", "[5, 6.5]"),
    );
  });

  it("says what each line is part of", () => {
    const { paths } = read(file);
    const lineOf = (words: string) => file.split("\n").findIndex((line) => line.includes(words)) + 1;
    assert.deepEqual(paths[lineOf("Title")], ["title"]);
    assert.deepEqual(paths[lineOf("spot_radius")], ["conditions", "no-moon", "spot_radius"]);
    assert.deepEqual(paths[lineOf("a decoy")], ["sides", 1, "false_markers", 1]);
    assert.deepEqual(paths[lineOf("One")], ["sides", 1, "sections", 0, "figures", 0]);
    assert.deepEqual(read('a = """\n\n]"""\nb = 1').paths.slice(1), [["a"], ["a"], ["a"], ["b"]]);
    assert.equal(read("a = 1\nb = = 2").brokenAt, 2);
  });

  it("holds any text, in lines that are short enough to read", () => {
    const words = ['"""', "'''", "\\", "\n", "\t", "é", "\x7f", "# no", "]", '"', "  ", "word ".repeat(40)];
    for (const first of words) {
      for (const second of words) {
        const saved = written({ briefing: first + second, [first]: 1 });
        assert.deepEqual({ ...parse(saved) }, { briefing: first + second, [first]: 1 });
      }
    }
    const long = written({ briefing: "word ".repeat(200), points: Array.from({ length: 90 }, (_, i) => [i, 10.5]) });
    assert.ok(long.split("\n").every((line) => line.length <= 120));
  });

  it("is the same table in inches of 25 mm, and back again", () => {
    const text = "[table]\nwidth = 120\nheight = 90\n\n[[lights]]\nat = [30.1, 45]\nradius = 7.5\n";
    const inches = converted(planOf(treeOf(text)));
    assert.deepEqual(
      parse(written(inches)),
      parse('units = "inches"\ntable = { width = 48, height = 36 }\nlights = [{ at = [12.04, 18], radius = 3 }]'),
    );
    assert.equal(written(converted(planOf(inches))), text);
  });

  it("takes in house rules wherever it has no figure of its own, if they are in its units", () => {
    const plan = planOf(
      treeOf('house_rules = "club.toml"\n[conditions]\nmarch = 12\n[conditions.no-moon]\nspot_radius = 8\n'),
    );
    const house = '[conditions]\nMarch = 9\ndouble = 20\n["conditions"."No Moon"]\nspot_radius = 6\nspot_factor = 7\n';
    assert.equal(
      written(withHouseRules(plan, "club.toml", house)),
      "[conditions]\nmarch = 12\ndouble = 20\n\n[conditions.no-moon]\nspot_radius = 8\nspot_factor = 7\n",
    );
    assert.throws(() => withHouseRules(plan, "club.toml", `units = "inches"\n${house}`), /club.toml is in inches/);
    assert.throws(() => withHouseRules(plan, "club.toml", `march = 9\n${house}`), /not a file of house rules/);
  });

  it("is read from UTF-16, Windows-1252 or UTF-8 with a mark", () => {
    const text = 'title = "Café"';
    const wide = Buffer.from(`\ufeff${text}`, "utf16le");
    for (const bytes of [wide, Buffer.from(wide).swap16(), Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`)]) {
      assert.equal(valueAt(treeOf(savedText(bytes)), ["title"]), "Café");
    }
  });
});

describe("What a host gives the editor", () => {
  it("may have a decimal comma, but one that could mark thousands is left for the checker", () => {
    assert.deepEqual([" 7,5 ", "7.", ".5", "1,000", "7 + d4", ""].map(typedNumber), [
      7.5,
      7,
      0.5,
      "1,000",
      "7 + d4",
      "",
    ]);
  });

  it("may be a map whose picture's slashes are escaped, or that stops short", () => {
    const { image, rest } = partedMap('{"format": 1, "Image" : "ab\\/c\\u002Bd\\r\\n", "lights": [],}');
    assert.deepEqual([image, rest("")], ["ab/c+d", '{"format": 1, "Image" : "", "lights": [],}']);
    assert.equal(partedMap('{"image": "abc').rest(""), '{"image": "');
  });

  it("may be a photograph from a slant, in which the table's middle is where its diagonals cross", () => {
    const seenAt = perspective([
      { x: 2, y: 0 },
      { x: 4, y: 0 },
      { x: 6, y: 4 },
      { x: 0, y: 4 },
    ]);
    const rounded = (across: number, down: number) =>
      Object.values(seenAt(across, down)).map((at) => Math.round(at * 1e6) / 1e6 + 0);
    assert.deepEqual(
      [rounded(0, 0), rounded(1, 1), rounded(0.5, 0.5)],
      [
        [2, 0],
        [6, 4],
        [3, 1],
      ],
    );
  });
});
