// What a connection does when the server says that it is asking too fast.
import assert from "node:assert/strict";
import { it } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { Socket } from "../src/session/socket";
import { Failure_Code, type Request, RequestSchema, ResponseSchema } from "../src/wire";

let line: ScriptedLine;

class ScriptedLine {
  static readonly OPEN = 1;
  readonly readyState = ScriptedLine.OPEN;
  readonly sent: Request[] = [];
  onmessage: ((event: { data: ArrayBuffer }) => void) | null = null;

  constructor() {
    line = this;
  }

  send(bytes: Uint8Array): void {
    this.sent.push(fromBinary(RequestSchema, bytes));
  }

  answer(body: MessageInitShape<typeof ResponseSchema>["body"]): Promise<void> {
    const bytes = toBinary(ResponseSchema, create(ResponseSchema, { tag: this.sent.at(-1)?.tag, body }));
    this.onmessage?.({ data: bytes.slice().buffer });
    return settle();
  }

  close(): void {}
}

it("A request that is too fast is sent again after the wait, and no other failure is", async (test) => {
  Object.assign(globalThis, { WebSocket: ScriptedLine, location: { origin: "http://starshell.test" } });
  const pauses = test.mock.method(globalThis, "setTimeout", (wake: () => void) => wake());
  const socket = new Socket();
  test.after(() => socket.close());

  const odds = socket.ask({ case: "odds", value: "end" }, "odds");
  await line.answer({ case: "failure", value: { code: Failure_Code.NOT_SAVED, waitSeconds: 2 } });
  assert.equal(pauses.mock.calls[0].arguments[1], 2000);
  assert.deepEqual(line.sent[1].body, line.sent[0].body);
  await line.answer({ case: "odds", value: { summary: "certain" } });
  assert.equal((await odds).summary, "certain");

  const refused = assert.rejects(socket.ask({ case: "odds", value: "end" }, "odds"), /disk/);
  await line.answer({ case: "failure", value: { code: Failure_Code.NOT_SAVED, reason: "The disk is full." } });
  await refused;
  assert.equal(line.sent.length, 3);
});
