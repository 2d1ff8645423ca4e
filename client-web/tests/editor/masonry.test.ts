// Walls that are drawn and moved stay joined.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { openingAt, reshaped, snapped, withTerrain } from "../../src/editor/masonry";
import { type Plan, pairOf, planOf, type Thing } from "../../src/editor/plan";
import type { Table } from "../../src/editor/tree";

const points = (places: string) =>
  places.split(" ").map((place) => ({ x: Number(place.split(",")[0]), y: Number(place.split(",")[1]) }));
const [point, snapping] = [(place: string) => points(place)[0], { reach: 1, step: 1 }];

/** Each is a kind and its places: "wall 0,0 5,0". */
function planWith(...lines: string[]): Plan {
  const terrain = lines.map((line) => ({
    kind: line.split(" ")[0],
    points: points(line.replace(/^\S+ /, "")).map(pairOf),
  }));
  return planOf({ table: { width: 100, height: 100 }, terrain });
}

const linesIn = (tree: Table) =>
  planOf(tree).things.map((thing) => `${thing.kind} ${thing.points.map(pairOf).join(" ")}`);

describe("A line", () => {
  const room = "wall 10,10 30,10 30,30 10,30 10,10";

  it("goes to a corner, a wall or the table's edge that is near, and otherwise to the grid", () => {
    const plan = planWith("wall 10.3,10.3 30.3,10.3");
    const at = (place: string) => pairOf(snapped(plan, point(place), snapping).at).join();
    assert.deepEqual(["10.9,10.8", "20.2,10.9", "99.4,50.2", "50.4,49.7", "-5,200"].map(at), [
      "10.3,10.3",
      "20,10.3",
      "100,50",
      "50,50",
      "0,100",
    ]);
  });

  it("that is a door takes the place of its stretch of wall", () => {
    const door = (wall: string, ends: string) => linesIn(withTerrain(planWith(wall), "door", points(ends), true));
    assert.deepEqual(door("wall 0,5 20,5", "12,5 8,5"), ["wall 0,5 8,5", "wall 12,5 20,5", "door 12,5 8,5"]);
    assert.deepEqual(door("wall 0,5 20,5", "0,5 4,5"), ["wall 4,5 20,5", "door 0,5 4,5"]);
    assert.deepEqual(door("wall 0,5 4,5", "0,5 4,5"), ["door 0,5 4,5"]);
    assert.deepEqual(door(room, "30,18 30,22"), ["wall 30,22 30,30 10,30 10,10 30,10 30,18", "door 30,18 30,22"]);
    assert.deepEqual(door(room, "10,14 10,10"), ["wall 10,10 30,10 30,30 10,30 10,14", "door 10,14 10,10"]);
  });

  it("takes a door of 4 cm where it is pressed, kept within its ends", () => {
    const ends = (place: string) => openingAt(planWith(room), point(place), snapping)?.map(pairOf).join(" ");
    assert.deepEqual(["20,10.5", "29,10.2", "20,20"].map(ends), ["18,10 22,10", "26,10 30,10", undefined]);
  });

  it("that ends on a slanting wall shares a corner with it, so that no light passes", () => {
    const plan = planWith("wall 0,0 30,10");
    const end = snapped(plan, point("10,3.6"), snapping).at;
    const lines = linesIn(withTerrain(plan, "wall", [point("10,20"), end], true));
    assert.deepEqual(lines, ["wall 0,0 10.2,3.4 30,10", "wall 10,20 10.2,3.4"]);
  });

  it("takes the lines that meet it along, unless it is moved alone", () => {
    const plan = planWith("door 8,5 12,5", "wall 0,5 8,5", "wall 12,5 20,5");
    const slid = (alone: boolean) => linesIn(reshaped(plan, plan.things[0] as Thing, points("10,5 14,5"), alone));
    assert.deepEqual(slid(false), ["door 10,5 14,5", "wall 0,5 10,5", "wall 14,5 20,5"]);
    assert.deepEqual(slid(true), ["door 10,5 14,5", "wall 0,5 8,5", "wall 12,5 20,5"]);
  });
});
