// From patterns, offers and what is pointed at to the words of an order.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { create } from "@bufbuild/protobuf";
import { buttonsFor, type Choice, choicesFor, meaningsOf } from "../../src/pointing/choices";
import { actionsOf } from "../../src/pointing/patterns";
import { type Aim, wordingsOf } from "../../src/pointing/wording";
import { FeatureSchema, OfferSchema, Seat_Role, type View } from "../../src/wire";
import { hexes, piece, squares, viewOf } from "./views";

const verbsOf = (...patterns: string[][]) =>
  patterns.map((list) => ({ name: list[0]?.split(/[ |]/)[0], patterns: list }));
const labels = (choices: readonly Choice[]) => choices.map(({ action }) => action.label);

/** Every verb is offered to all the seat's pieces, with the targets given for it. */
function choices(view: View, ids: number[], targets: Record<string, string[]> = {}): Choice[] {
  const pieces = view.pieces.filter(({ side }) => side === 0).map(({ label }) => label);
  const offers = view.verbs.map(({ name }) => create(OfferSchema, { verb: name, pieces, targets: targets[name] }));
  return choicesFor(
    view,
    offers,
    view.pieces.filter(({ id }) => ids.includes(id)),
  );
}

const pieces = [piece(1, 100, 100), piece(2, 140, 100), piece(21, 400, 100)];
const place = { x: 300, y: 405 };

function spelt(patterns: string[], ids: number[], aim: (view: View) => Aim, more = {}): string[] {
  const view = viewOf({ pieces, verbs: verbsOf(patterns), ...more });
  return wordingsOf(view, choices(view, ids)[0] as Choice, aim(view));
}

describe("buttons", () => {
  const buttons = (...patterns: string[][]) =>
    actionsOf(viewOf({ verbs: verbsOf(...patterns) }).verbs).map(({ label }) => label);

  it("are one for each choice of literal words, the plainest first", () => {
    assert.deepEqual(buttons(["move PIECES to PLACE [via PLACES]", "move PIECES toward|towards PLACE"]), ["Move"]);
    assert.deepEqual(buttons(["bomb smoke [at|on] PLACE", "bomb [he] [at|on] PLACE"]), ["Bomb", "Bomb smoke"]);
    assert.deepEqual(buttons(["watch PIECES at will", "watch PIECES hold [fire]"]), ["Watch at will", "Watch hold"]);
    assert.deepEqual(buttons(["fire TARGET with PIECES using small arms", "fire TARGET with PIECES"]), [
      "Fire",
      "Fire using small arms",
    ]);
  });

  it("leave talk and the end of the turn to the panels", () => {
    assert.deepEqual(buttons(["say TEXT"], ["end|done [turn]"], ["undo", "undo request"]), []);
  });

  it("leave out an order for one piece when several are selected", () => {
    const view = viewOf({ pieces, verbs: verbsOf(["move PIECES to PLACE"], ["hide PIECE"]) });
    assert.deepEqual(labels(choices(view, [1])), ["Move", "Hide"]);
    assert.deepEqual(labels(choices(view, [1, 2])), ["Move"]);
  });

  it("fold a verb's many choices into one when the bar is crowded", () => {
    const react = ["always", "return", "opportunity", "never"].map((word) => `react PIECES ${word}`);
    const all = choices(viewOf({ pieces, verbs: verbsOf(["hide PIECE"], ["rise PIECE"], ["hug PIECE"], react) }), [1]);
    assert.deepEqual(
      buttonsFor(all).map(({ label }) => label),
      ["Hide", "Rise", "Hug", "React"],
    );
    assert.equal(buttonsFor(all, "react")[3]?.label, "React never");
  });
});

describe("an order", () => {
  const move = ["move PIECES to PLACE [via PLACES]", "move PIECES by OFFSET", "move PIECES toward|towards PLACE"];

  it("goes exactly to a place, or failing that toward it", () => {
    assert.deepEqual(
      spelt(move, [1], () => ({ place })),
      ["move 1 to 30,40.5", "move 1 toward 30,40.5"],
    );
  });

  it("goes by its waypoints", () => {
    const waypoints = [
      { x: 10, y: 20 },
      { x: 35, y: 40 },
    ];
    assert.deepEqual(
      spelt(move, [1], () => ({ place, waypoints })),
      ["move 1 to 30,40.5 via 1,2 3.5,4"],
    );
  });

  it("keeps a group in formation round its middle, or round the piece that is dragged", () => {
    assert.deepEqual(
      spelt(move, [1, 2], () => ({ place: { x: 100, y: 50 } })),
      ["move 1,2 by -2,-5"],
    );
    assert.deepEqual(
      spelt(move, [1, 2], (view) => ({ place, leader: view.pieces[1] })),
      ["move 1,2 by 16,30.5"],
    );
    assert.deepEqual(
      spelt(["move PIECES to PLACE"], [1, 2], (view) => ({ place, leader: view.pieces[1] })),
      ["move 1,2 to 28,40.5"],
    );
  });

  it("moves pieces on odd and even rows of hexes the same way", () => {
    const more = { board: hexes, pieces: [piece(1, 2, 3), piece(2, 2, 2)] };
    const northEast = (view: View) => ({ place: { x: 3, y: 2 }, leader: view.pieces[0] });
    assert.deepEqual(spelt(["move PIECES [to|at] PLACES"], [1, 2], northEast, more), ["move 1,2 to D3 C2"]);
  });

  it("takes the first place as the goal and the second as the way to face", () => {
    const pattern = ["move PIECES to PLACE [facing PLACE] [by PIECE]"];
    assert.deepEqual(
      spelt(pattern, [1], () => ({ place })),
      ["move 1 to 30,40.5"],
    );
    const aim = { place, waypoints: [{ x: 10, y: 20 }], blanks: { "by piece": "General" } };
    assert.deepEqual(
      spelt(pattern, [1], () => aim),
      ["move 1 to 1,2 facing 30,40.5 by General"],
    );
  });

  it("names a target, a feature or a second piece", () => {
    const at = (i: number) => (view: View) => ({ place, piece: view.pieces[i] });
    assert.deepEqual(spelt(["shoot|fire [at] TARGET with PIECE"], [1], at(2)), ["shoot at 21 with 1"]);
    assert.deepEqual(spelt(["react TARGET with PIECES [at PLACE]"], [1], at(2)), ["react 21 with 1"]);
    assert.deepEqual(spelt(["mount PIECES in|on PIECE"], [1], at(1)), ["mount 1 in 2"]);
    const features = [create(FeatureSchema, { name: "Mill door" })];
    assert.deepEqual(
      spelt(["open NAME with PIECE"], [1], () => ({ place, features })),
      ["open Mill door with 1"],
    );
  });

  it("is not made from the wrong kind of thing, or with a blank left empty", () => {
    assert.deepEqual(
      spelt(["charge [TARGET] with PIECES"], [1], () => ({ place })),
      [],
    );
    assert.deepEqual(
      spelt(["watch PIECES within NUMBER"], [1], () => ({})),
      [],
    );
  });

  it("from the umpire says whose piece it is when two share a label", () => {
    const more = { seat: { role: Seat_Role.UMPIRE }, pieces: [piece(1, 0, 0), piece(21, 9, 9, { label: "1" })] };
    assert.deepEqual(
      spelt(["place PIECE at|to PLACE [because REASON]"], [21], () => ({ place }), more),
      ["place blue 1 at 30,40.5"],
    );
  });
});

describe("pointing", () => {
  it("at the ground means a move, and at an enemy whatever lists it", () => {
    const verbs = verbsOf(
      ["face PIECE to PLACE"],
      ["move PIECES to PLACE"],
      ["spot TARGET with PIECE"],
      ["charge TARGET with PIECE"],
    );
    const view = viewOf({ pieces, verbs });
    const all = choices(view, [1], { charge: ["21"] });
    assert.deepEqual(labels(meaningsOf(view, all, { place })), ["Move"]);
    assert.deepEqual(labels(meaningsOf(view, all, { place, piece: view.pieces[2] })), ["Charge"]);
  });

  it("is not needed for an order on the selection's own cell", () => {
    const view = viewOf({ board: squares, pieces: [piece(1, 2, 6)], verbs: verbsOf(["motivate|go PLACE"]) });
    const [motivate] = choices(view, [1], { motivate: ["B7", "C7"] }) as [Choice];
    assert.deepEqual(wordingsOf(view, motivate, motivate.spot ?? {}), ["motivate C7"]);
  });
});
