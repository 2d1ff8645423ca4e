// Help for typed orders, and the umpire's forms, from the verbs' patterns.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { create } from "@bufbuild/protobuf";
import { callOf, completed, completionsOf } from "../src/orders/completion";
import { filled, isFixedOrder } from "../src/orders/patterns";
import { OfferSchema, Seat_Role, ViewSchema } from "../src/wire";

const view = create(ViewSchema, {
  seat: { role: Seat_Role.PLAYER, side: 0 },
  sides: [{ id: "red" }, { id: "blue" }],
  verbs: [
    { name: "move", patterns: ["move PIECES to PLACE [via PLACES]", "move PIECES toward|towards PLACE"] },
    { name: "mortar", patterns: ["mortar [at|on] TARGET"] },
    { name: "end", patterns: ["end|done [turn]"] },
    { name: "say", patterns: ["say TEXT"] },
  ],
  pieces: [
    { id: 1, side: 0, label: "1", name: "Émile" },
    { id: 2, side: 0, label: "2", name: "Young Pike" },
    { id: 3, side: 1, label: "1" },
    { id: 4, side: 1, label: "C", lastSeen: 2 },
  ],
  features: [{ name: "Mill door" }, { name: "Mill pond" }],
});

describe("Tab in a typed order", () => {
  const tab = (line: string, offers = []) => completed(line, completionsOf(line, view, offers));

  it("adds as much as every candidate shares", () => {
    assert.equal(tab("m"), "mo");
    assert.equal(tab("MOV"), "move ");
    assert.equal(tab("move 1 "), "move 1 to");
    assert.equal(tab("move 1 towards m"), "move 1 towards Mill ");
  });

  it("finishes a name of several words, whatever its case and accents", () => {
    assert.equal(tab("move 1 to mill d"), "move 1 to Mill door ");
    assert.equal(tab("move emi"), "move 1 ");
    assert.equal(tab("move young p"), "move 2 ");
  });

  it("offers only the pieces that can obey, and no mark of where an enemy was", () => {
    assert.equal(tab("move ", [create(OfferSchema, { verb: "move", pieces: ["2"] })]), "move 2 ");
    assert.equal(tab("mortar on C"), "mortar on C");
  });

  it("leaves talk and unknown orders alone", () => {
    assert.equal(tab("say mo"), "say mo");
    assert.equal(tab("fly to m"), "fly to m");
  });
});

describe("An order made from a pattern", () => {
  it("has a part in brackets only if its slot is filled", () => {
    const pattern = "amend [roll] NUMBER to|as FACES [because REASON]";
    assert.equal(filled(pattern, { NUMBER: "3", FACES: " 6 6", REASON: " " }), "amend 3 to 6 6");
    assert.equal(filled(pattern, { NUMBER: "3", FACES: "6", REASON: "fog" }), "amend 3 to 6 because fog");
  });

  it("names a piece's side for an umpire where two sides use its label", () => {
    const truth = { ...view, seat: { ...view.seat, role: Seat_Role.UMPIRE } };
    assert.deepEqual(
      view.pieces.map((piece) => callOf(truth, piece)),
      ["red 1", "2", "blue 1", "C"],
    );
  });

  it("becomes a button in the server's words only if it has no slot to fill", () => {
    const texts = ["end", "done turn", "move", "move PIECES to PLACE", "say hello", ""];
    assert.deepEqual(
      texts.filter((text) => isFixedOrder(view.verbs, text)),
      ["end", "done turn"],
    );
  });
});
