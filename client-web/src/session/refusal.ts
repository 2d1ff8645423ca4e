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

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
