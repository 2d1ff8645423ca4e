// What light a game is played in, as far as its conditions tell.
import type { View } from "../wire";

export type Sky = "night" | "dusk" | "day" | "snow";

/** Only a whole name or value counts: "twilight on turn 2" is yet to come. */
const signs: readonly (readonly [Sky, RegExp])[] = [
  ["snow", /^((\w+ )?snow(fall)?|blizzard)$/],
  ["dusk", /^(twilight|dusk|dawn|\w+ rain)$/],
  ["day", /^day(light)?$/],
];

export function skyOf({ status }: View): Sky {
  const words = status?.conditions.flatMap(({ name, value }) => [name, value]) ?? [];
  return signs.find(([, sign]) => words.some((word) => sign.test(word)))?.[0] ?? "night";
}
