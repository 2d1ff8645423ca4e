// A viewer's past: what stands after rewinds, catching up, and where its turns fell.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { create } from "@bufbuild/protobuf";
import { sinceMyLastTurn } from "../src/play/turns";
import { Chronicle } from "../src/session/chronicle";
import { Seat_Role, type Update, UpdateSchema, ViewSchema } from "../src/wire";

const numbered = (...updates: object[]) =>
  updates.map((update, index) => create(UpdateSchema, { ...update, sequence: BigInt(index + 1) }));
const numbersOf = (updates: readonly Update[]) => updates.map(({ sequence }) => Number(sequence));

describe("A chronicle", () => {
  it("drops what each rewind undid, and a rewind that was itself undone", () => {
    const chronicle = new Chronicle();
    for (const update of numbered({}, {}, {}, { undoneFrom: 3n }, {}, { undoneFrom: 2n }, {}, { undoneFrom: 7n })) {
      chronicle.add(update);
    }
    assert.deepEqual(numbersOf(chronicle.standing), [1, 6, 8]);
  });

  it("asks page by page for only what it lacks, while news goes on arriving", async () => {
    const all = numbered({}, {}, {}, {}, {}, {}, {}, {});
    const chronicle = new Chronicle();
    for (const update of [all[0], all[1], all[7]]) chronicle.add(update);
    const asked: number[] = [];
    const socket = {
      async ask({ value }) {
        asked.push(Number(value.after));
        return { updates: all.slice(Number(value.after)).slice(0, 3) };
      },
    };
    await chronicle.fill(socket, 7n);
    assert.deepEqual(asked, [2, 5]);
    assert.deepEqual(chronicle.standing, all);
  });
});

describe("What happened since my last turn", () => {
  const view = create(ViewSchema, { seat: { role: Seat_Role.PLAYER, side: 0 } });
  const [mine, theirs] = [{ status: { awaited: [0] } }, { status: { awaited: [1] } }];
  const since = (...updates: object[]) => numbersOf(sinceMyLastTurn({ view, past: numbered(...updates) }));

  it("runs from the end of that turn to the start of this one", () => {
    assert.deepEqual(since(mine, theirs, mine, theirs, {}, theirs, mine, mine, {}), [4, 5, 6, 7]);
  });

  it("runs to the present while the other side plays", () => {
    assert.deepEqual(since(mine, mine, theirs, {}), [3, 4]);
  });

  it("is not cut short by a held order or a pause", () => {
    assert.deepEqual(since(mine, theirs, mine, { status: { held: true } }, mine, { status: { paused: true } }), [2, 3]);
  });
});
