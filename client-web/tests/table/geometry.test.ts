// The table's arithmetic: places, the camera, regions and where counters lie.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { create } from "@bufbuild/protobuf";
import { cellNamed, cellsOf, extentOf, measure, onPlane, outlineOf, placeAt, placeName } from "../../src/table/board";
import { fitting, including, keptOn, offScreen, onScreen, panned, zoomed } from "../../src/table/camera";
import { counterAt, layOut, trayIn } from "../../src/table/counters";
import { between, distance, encloses, holds } from "../../src/table/plane";
import { covers, regionOf, regionOfCells } from "../../src/table/region";
import { Feature_Shape, FeatureSchema } from "../../src/wire";
import { hexes, piece, squares, table, viewOf } from "./views";

const frame = { left: 0, top: 0, right: 600, bottom: 600 };
const lifeSize = { x: 0, y: 0, scale: 1 };

describe("a board", () => {
  it("finds the cell under any point of it, right up to its corners", () => {
    for (const board of [squares, hexes]) {
      for (const cell of cellsOf(board)) {
        for (const corner of outlineOf(board, cell)) {
          assert.deepEqual(placeAt(board, between(onPlane(board, cell), corner, 0.98)), cell);
        }
      }
    }
  });

  it("lays the second row of hexes half a hex to the right", () => {
    assert.equal(onPlane(hexes, { x: 0, y: 1 }).x - onPlane(hexes, { x: 0, y: 0 }).x, 50);
    assert.equal(onPlane(hexes, { x: 0, y: 2 }).x, onPlane(hexes, { x: 0, y: 0 }).x);
  });

  it("names places as orders do", () => {
    assert.equal(placeName(table, { x: 300, y: 405 }), "30,40.5");
    assert.equal(placeName(squares, { x: 2, y: 3 }), "C4");
    assert.equal(placeName(squares, { x: 27, y: 0 }), "AB1");
    assert.deepEqual(cellNamed({ ...squares, width: 30 }, "AB1"), { x: 27, y: 0 });
    assert.equal(cellNamed(squares, "J1"), undefined);
    assert.equal(cellNamed(table, "C4"), undefined);
  });

  it("measures a table rounding up, and cells in steps", () => {
    const origin = { x: 0, y: 0 };
    assert.equal(measure(table, [origin, { x: 30, y: 40 }, { x: 30, y: 50 }]), "6 cm");
    assert.equal(measure(table, [origin, { x: 100, y: 100 }]), "14.2 cm");
    assert.equal(measure(squares, [origin, { x: 3, y: 2 }]), "3 squares");
    assert.equal(
      measure(hexes, [
        { x: 0, y: 1 },
        { x: 1, y: 0 },
      ]),
      "1 hex",
    );
    assert.equal(measure(hexes, [origin, { x: 1, y: 1 }]), "2 hexes");
    assert.equal(measure(hexes, [origin, { x: 2, y: 4 }]), "4 hexes");
  });
});

describe("the camera", () => {
  const board = extentOf(table);
  const whole = fitting(board, frame);

  it("fits the whole board in the middle of the frame", () => {
    assert.deepEqual(whole, { x: 0, y: 75, scale: 0.5 });
  });

  it("zooms about the pointer, within limits", () => {
    const pointer = { x: 100, y: 200 };
    assert.deepEqual(offScreen(zoomed(whole, 2, pointer, board, frame), pointer), offScreen(whole, pointer));
    assert.equal(zoomed(whole, 1e-6, pointer, board, frame).scale, 0.35);
    assert.equal(zoomed(whole, 1e6, pointer, board, frame).scale, 8);
  });

  it("cannot be panned off the board", () => {
    const far = keptOn(panned(whole, { x: 9000, y: 9000 }), board, frame);
    assert.deepEqual(onScreen(far, { x: 0, y: 0 }), { x: 300, y: 300 });
  });

  it("moves no more than it must to show something", () => {
    assert.deepEqual(including(lifeSize, { left: 10, top: 10, right: 50, bottom: 50 }, frame), lifeSize);
    assert.deepEqual(including(lifeSize, { left: 650, top: 10, right: 700, bottom: 50 }, frame), {
      ...lifeSize,
      x: -100,
    });
  });
});

describe("a region", () => {
  it("of cells has no edge between two of them", () => {
    const pair = [
      { x: 1, y: 1 },
      { x: 2, y: 1 },
    ];
    assert.equal(regionOfCells(squares, pair).edges.length, 6);
    assert.equal(regionOfCells(hexes, pair).edges.length, 10);
  });

  it("of a circle covers what is within its radius", () => {
    const pond = regionOf(
      table,
      create(FeatureSchema, { shape: Feature_Shape.CIRCLE, at: { x: 100, y: 100 }, radius: 50 }),
    );
    assert.ok(covers(pond, { x: 134, y: 134 }));
    assert.ok(!covers(pond, { x: 137, y: 137 }));
  });
});

describe("counters", () => {
  it("in a stack stay in their cell and clear of one another", () => {
    for (const board of [squares, hexes]) {
      for (let count = 1; count <= 12; count++) {
        const pieces = Array.from({ length: count }, (_, i) => piece(i + 1, 2, 3));
        const counters = layOut(viewOf({ board, pieces }), lifeSize, frame);
        for (const [i, one] of counters.entries()) {
          assert.ok(encloses(outlineOf(board, { x: 2, y: 3 }), one.at));
          for (const other of counters.slice(0, i)) assert.ok(distance(one.at, other.at) >= 2 * one.radius);
        }
      }
    }
  });

  it("off the board lie in a tray, which is otherwise not there", () => {
    const view = viewOf({ pieces: [piece(1, 0, 0, { at: undefined })] });
    assert.deepEqual(
      layOut(view, lifeSize, frame).map(({ at }) => holds(trayIn(view, frame), at)),
      [true],
    );
    assert.equal(trayIn(viewOf({ pieces: [piece(1, 0, 0)] }), frame).top, frame.bottom);
  });

  it("with a footprint are hit along the way that they are turned", () => {
    const regiment = piece(1, 300, 300, { footprint: { width: 120, depth: 20 }, facing: 90 });
    const counters = layOut(viewOf({ pieces: [regiment] }), lifeSize, frame);
    assert.equal(counterAt(counters, { x: 300, y: 355 }, 0)?.piece.id, 1);
    assert.equal(counterAt(counters, { x: 355, y: 300 }, 0), undefined);
  });

  it("are picked before a ghost in the same place", () => {
    const view = viewOf({ pieces: [piece(21, 100, 100, { lastSeen: 2 }), piece(22, 104, 100)] });
    assert.equal(counterAt(layOut(view, lifeSize, frame), { x: 100, y: 100 }, 0)?.piece.id, 22);
  });
});
