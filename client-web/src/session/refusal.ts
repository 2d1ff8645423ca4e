// Why a request came to nothing, in words for the player.
import { Failure_Code } from "../wire";

export class Refusal extends Error {
  constructor(
    reason: string,
    readonly code: Failure_Code = Failure_Code.REFUSED,
  ) {
    super(reason);
  }
}

export class Offline extends Refusal {
  constructor() {
    super("The server cannot be reached just now.", Failure_Code.NOT_SAVED);
  }
}

/** The same request may succeed later. */
export function isPassing(error: unknown): boolean {
  return error instanceof Refusal && error.code === Failure_Code.NOT_SAVED;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
