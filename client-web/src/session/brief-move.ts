// Makes a whole update again of the short form that the server uses for a plain move.
import { create } from "@bufbuild/protobuf";
import { type BriefMove, Report_Kind, type Update, UpdateSchema } from "../wire";

export function unabridged({ sequence, piece, text, path }: BriefMove): Update {
  const points = path.flatMap((x, i) => (i % 2 === 0 ? [{ x, y: path[i + 1] ?? 0 }] : []));
  return create(UpdateSchema, {
    sequence,
    reports: [{ kind: Report_Kind.MOVE, text, track: { piece, points } }],
    shifts: points.slice(-1).map((at) => ({ piece, at })),
  });
}
