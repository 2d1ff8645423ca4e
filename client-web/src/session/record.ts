// Fetches a finished game's record, which comes in parts.
import { fromBinary } from "@bufbuild/protobuf";
import { type Record as GameRecord, RecordSchema } from "../wire";
import type { LiveGame } from "./live-game";
import { Refusal } from "./refusal";

export async function fetchRecord(live: LiveGame): Promise<GameRecord> {
  let whole: Uint8Array | undefined;
  for (let offset = 0; !whole || offset < whole.length; ) {
    const { part, size } = await live.ask({ case: "record", value: { offset: BigInt(offset) } }, "record");
    if (part.length === 0) throw new Refusal("The server sent only part of the record.");
    whole ??= new Uint8Array(Number(size));
    whole.set(part, offset);
    offset += part.length;
  }
  return fromBinary(RecordSchema, whole);
}
