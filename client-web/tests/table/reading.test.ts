// What makes the table and its panels readable at a glance: the light, names, badges and brief words.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { create } from "@bufbuild/protobuf";
import { groundsOf, verdictOf } from "../../src/parts/standing";
import { statInBrief } from "../../src/parts/words";
import { counterAt, layOut } from "../../src/table/counters";
import { glyphOf } from "../../src/table/faces";
import { namesOf } from "../../src/table/names";
import { skyOf } from "../../src/table/sky";
import { Feature_Look, Feature_Shape, FeatureSchema, Seat_Role } from "../../src/wire";
import { piece, table, viewOf } from "./views";

const lifeSize = { x: 0, y: 0, scale: 1 };

describe("the sky", () => {
  const under = (conditions: Record<string, string>) =>
    skyOf(viewOf({ status: { conditions: Object.entries(conditions).map(([name, value]) => ({ name, value })) } }));

  it("is what the conditions say it is now", () => {
    assert.equal(under({ day: "08:00, until 11:00" }), "day");
    assert.equal(under({ conditions: "daylight", "to come": "twilight on turn 2" }), "day");
    assert.equal(under({ conditions: "twilight" }), "dusk");
    assert.equal(under({ conditions: "thick snowfall" }), "snow");
  });

  it("is night if they only mention the day, or say nothing", () => {
    assert.equal(under({ night: "full moon", reloading: "as by day" }), "night");
    assert.equal(under({}), "night");
  });
});

describe("names on the ground", () => {
  const spot = (name: string, x: number) => create(FeatureSchema, { name, at: { x, y: 100 } });

  it("stand clear of the wall that an upright door is in", () => {
    const points = [100, 140].map((y) => ({ x: 300, y }));
    const door = create(FeatureSchema, { name: "Gate", look: Feature_Look.DOOR, shape: Feature_Shape.LINE, points });
    const [name] = namesOf(table, [door], lifeSize);
    assert.ok(name && name.room.right < 300);
  });

  it("stay on the table at its edge", () => {
    const [name] = namesOf(table, [spot("The road home", table.width)], lifeSize);
    assert.ok(name && name.room.right <= table.width + 0.01);
  });

  it("are left out rather than run together", () => {
    const names = namesOf(table, [spot("Well", 100), spot("Pump", 110), spot("Barn", 200)], lifeSize);
    assert.deepEqual(
      names.map(({ text }) => text),
      ["Well", "Barn"],
    );
  });
});

describe("counters", () => {
  it("on the very same spot can each be picked", () => {
    const view = viewOf({ pieces: [piece(1, 100, 100), piece(2, 100, 100)] });
    const counters = layOut(view, lifeSize, { left: 0, top: 0, right: 800, bottom: 600 });
    assert.deepEqual(
      counters.map(({ at }) => counterAt(counters, at, 0)?.piece.id),
      [1, 2],
    );
  });

  it("tell a passenger's vehicle, and trouble from kit with the same initial", () => {
    assert.deepEqual(
      ["in vehicle 12", "in tunnel"].map((badge) => glyphOf(badge)[0]),
      ["12", "T"],
    );
    assert.notDeepEqual(glyphOf("suppressed"), glyphOf("spider hole"));
  });
});

describe("brief words", () => {
  it("name a figure only where its value would mean nothing alone", () => {
    const stats = Object.entries({ weapon: "musket", attacks: "3", save: "none" });
    assert.deepEqual(
      stats.map(([name, value]) => statInBrief({ name, value })),
      ["musket", "attacks 3", "save none"],
    );
  });

  it("give a result's verdict once, and tell the loser who won", () => {
    const sides = [{ name: "Red" }, { name: "Blue" }];
    const status = { result: { winners: [0], text: "Victory for Red, by 5 to 3." } };
    const seats = [0, 1].map((side) => ({ role: Seat_Role.PLAYER, side }));
    assert.deepEqual(
      [...seats, {}].map((seat) => viewOf({ sides, status, seat })).map((view) => [verdictOf(view), groundsOf(view)]),
      [
        ["Victory", "By 5 to 3."],
        ["Defeat", "Victory for Red, by 5 to 3."],
        ["Victory for Red", "By 5 to 3."],
      ],
    );
  });
});
