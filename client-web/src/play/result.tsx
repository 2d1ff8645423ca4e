// How the game ended: the verdict, the score, whether the dice were honest, and what can be taken away.
import { toJsonString } from "@bufbuild/protobuf";
import { blake2b } from "@noble/hashes/blake2";
import { Score } from "../panels/briefing";
import { Dialog } from "../parts/dialog";
import { useErrand } from "../parts/hooks";
import { Refused } from "../parts/porch";
import { saveFile } from "../parts/save-file";
import { groundsOf, turnOf, verdictOf } from "../parts/standing";
import { saveBattleReport } from "../replay/replay-page";
import { toHex } from "../session/bytes";
import { isOfPlay } from "../session/chronicle";
import type { Game } from "../session/game";
import { fetchRecord } from "../session/record";
import { RecordSchema, Report_Kind } from "../wire";
import { useSitting } from "./sitting";

/** The reports just before the result in which each side's points are added up: "British: 20 points for ...". */
function reckoningIn({ view, past }: Game): string[] {
  const reports = past.flatMap((update) => update.reports).filter(isOfPlay);
  const end = reports.findLastIndex(({ kind }) => kind === Report_Kind.RESULT);
  const last = reports.slice(0, Math.max(0, end)).slice(-view.sides.length);
  return last.map(({ text }) => text).filter((text) => view.sides.some(({ name }) => text.startsWith(`${name}: `)));
}

export function ResultSheet({ onClose }: { onClose(): void }) {
  const { live, open } = useSitting();
  const { view } = live;
  const errand = useErrand();
  const result = view.status?.result;
  // The commitment is the one that was shown before this seat was claimed, not one that the server sends now.
  const honest = result && toHex(blake2b(result.diceSeed, { dkLen: 32 })) === live.seat.commitment;
  const saveRecord = async () => {
    const record = await fetchRecord(live);
    saveFile(`starshell-${live.seat.game}.json`, toJsonString(RecordSchema, record), "application/json");
  };
  return (
    <Dialog title={view.title} onClose={onClose}>
      <div class="verdict">
        <span class="overline">{turnOf(view)}</span>
        <h3>{verdictOf(view)}</h3>
        <p>{groundsOf(view)}</p>
      </div>
      {reckoningIn(live).map((line) => (
        <p key={line}>{line}</p>
      ))}
      <Score view={view} />
      {honest ? (
        <p class="aside">
          ✓ The dice seed, now published, matches the hash that this browser saved when it first joined. To check every
          roll, save the record and run <code>starshell-server verify</code> on it.
        </p>
      ) : (
        <Refused reason="The published dice seed does not match the hash that this browser saved when it first joined." />
      )}
      <Refused reason={errand.refusal} />
      <div class="row end">
        <button type="button" disabled={errand.busy} onClick={() => errand.run(saveRecord)}>
          Save the record
        </button>
        <button
          type="button"
          disabled={errand.busy}
          onClick={() => errand.run(async () => saveBattleReport(live, await fetchRecord(live)))}
        >
          Battle report
        </button>
        <button type="button" onClick={onClose}>
          See the table
        </button>
        <button type="button" class="primary" onClick={() => open("replay")}>
          Replay
        </button>
      </div>
    </Dialog>
  );
}
