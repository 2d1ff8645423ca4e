// How updates become animation, and what the past says about the table.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { applied } from "../../src/session/apply";
import { placesIn, trailsOf, viewBefore } from "../../src/table/past";
import { Reel } from "../../src/table/reel";
import { frameOf, sceneOf } from "../../src/table/scene";
import { Piece_Symbol, type Report, Report_Kind, type Update } from "../../src/wire";
import { piece, squares, updateOf, viewOf } from "./views";

const start = viewOf({ pieces: [piece(1, 0, 0), piece(21, 500, 0), piece(22, 600, 0)] });
const sceneFrom = (update: Update) => sceneOf(start, applied(start, update), update);
const plain = (point?: { x: number; y: number }) => point && [point.x, point.y];

const dogleg = updateOf({
  sequence: 1n,
  reports: [
    {
      kind: Report_Kind.MOVE,
      track: {
        piece: 1,
        points: [
          { x: 0, y: 0 },
          { x: 100, y: 0 },
          { x: 100, y: 100 },
        ],
      },
    },
  ],
  shifts: [{ piece: 1, at: { x: 100, y: 100 } }],
});
const sighting = updateOf({
  sequence: 2n,
  reports: [{ kind: Report_Kind.SIGHTING, pieces: [21, 22] }],
  pieces: [piece(21, 500, 0, { symbol: Piece_Symbol.FIGURE, name: "Owl" })],
  piecesGone: [22],
});

describe("a scene", () => {
  it("takes a piece along its track, and not straight to the end", () => {
    const scene = sceneFrom(dogleg);
    assert.deepEqual(plain(frameOf(scene, 0).poses.get(1)?.at), [0, 0]);
    assert.deepEqual(plain(frameOf(scene, scene.climax / 2).poses.get(1)?.at), [100, 0]);
  });

  it("turns a piece the short way round", () => {
    const before = viewOf({ pieces: [piece(1, 0, 0, { facing: 350 })] });
    const update = updateOf({ pieces: [piece(1, 0, 0, { facing: 10 })] });
    const scene = sceneOf(before, applied(before, update), update);
    assert.equal(frameOf(scene, scene.climax / 2).poses.get(1)?.facing, 360);
  });

  it("announces what each marker turned out to be, and shows its back until it is half turned", () => {
    const scene = sceneFrom(sighting);
    assert.deepEqual(
      scene.effects.map((effect) => effect.kind === "reveal" && effect.words),
      ["Owl", "False"],
    );
    const symbolAt = (part: number) => frameOf(scene, scene.length * part).view.pieces[1]?.symbol;
    assert.deepEqual([symbolAt(0.4), symbolAt(0.6)], [Piece_Symbol.MARKER, Piece_Symbol.FIGURE]);
  });

  it("does not call a marker false because it has slipped from view", () => {
    assert.deepEqual(sceneFrom(updateOf({ piecesGone: [22] })).effects, []);
  });

  it("fires a shot from the first piece named at the second, which stays until it lands", () => {
    const scene = sceneFrom(updateOf({ reports: [{ kind: Report_Kind.COMBAT, pieces: [1, 21] }], piecesGone: [21] }));
    assert.deepEqual(scene.effects, [{ kind: "shot", from: { x: 0, y: 0 }, to: { x: 500, y: 0 }, start: 0 }]);
    assert.equal(frameOf(scene, scene.climax - 1).view.pieces.length, 3);
  });
});

describe("the reel", () => {
  it("plays a move, unless less motion is asked for", () => {
    for (const still of [false, true]) {
      const reel = new Reel(() => still);
      reel.add({ scene: sceneFrom(dogleg) });
      assert.equal(reel.frameAt(0) === undefined, still);
    }
  });

  it("hurries through a flood of updates", () => {
    const reel = new Reel(() => false);
    for (let i = 0; i < 100; i++) reel.add({ scene: sceneFrom(dogleg) });
    let now = 0;
    while (reel.frameAt(now)) now += 16;
    assert.ok(now < 8000, `52 seconds of moves took ${now} ms of film`);
  });
});

describe("the past", () => {
  const past = [dogleg, sighting];
  const now = past.reduce(applied, start);

  it("gives each piece's track", () => {
    assert.deepEqual(
      trailsOf(past, now.pieces).map(({ points }) => points.map(plain)),
      [
        [
          [0, 0],
          [100, 0],
          [100, 100],
        ],
      ],
    );
  });

  it("puts a piece back where it stood before an update", () => {
    assert.deepEqual(plain(viewBefore(now, past, 1n).pieces[0]?.at), [0, 0]);
    assert.deepEqual(plain(viewBefore(now, past, 2n).pieces[0]?.at), [100, 100]);
  });

  it("finds a report that names no piece by the places in its text", () => {
    const found = (text: string, view = start) =>
      placesIn(updateOf({ reports: [{ text }] }).reports[0] as Report, view, () => undefined).map(plain);
    assert.deepEqual(found("C4 fires on (D2) with an MG42.", viewOf({ board: squares })), [
      [2, 3],
      [3, 1],
    ]);
    assert.deepEqual(found("A carcass lands at 30,40.5."), [[300, 405]]);
  });
});
