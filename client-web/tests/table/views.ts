// Small views and updates for the table's unit tests.
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Board_Kind, BoardSchema, type PieceSchema, Seat_Role, UpdateSchema, ViewSchema } from "../../src/wire";

export const table = create(BoardSchema, { kind: Board_Kind.TABLE, width: 1200, height: 900 });
export const squares = create(BoardSchema, { kind: Board_Kind.SQUARES, width: 8, height: 8 });
export const hexes = create(BoardSchema, { kind: Board_Kind.HEXES, width: 8, height: 6 });

type PieceInit = Exclude<MessageInitShape<typeof PieceSchema>, { $typeName: string }>;

/** Labelled with its id. Ids from 20 up are the enemy's. */
export function piece(id: number, x: number, y: number, more: PieceInit = {}): PieceInit {
  return { id, label: `${id}`, side: id < 20 ? 0 : 1, at: { x, y }, ...more };
}

/** As the first side sees it, in play, unless told otherwise. */
export function viewOf(more: Exclude<MessageInitShape<typeof ViewSchema>, { $typeName: string }>) {
  const sides = [{ id: "red" }, { id: "blue" }];
  const seat = { role: Seat_Role.PLAYER, side: 0 };
  return create(ViewSchema, { board: table, sides, seat, status: { phase: "play" }, ...more });
}

export const updateOf = (init: MessageInitShape<typeof UpdateSchema>) => create(UpdateSchema, init);
