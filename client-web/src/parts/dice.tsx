// Dice drawn as dice: pips on a d6, and a number on the outline of any other.
import type { Roll } from "../wire";

// A pip's place on a three-by-three grid, counted along its rows.
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const outlines: Record<number, string> = {
  4: "12,1 23.5,22 .5,22",
  8: "12,.5 23,12 12,23.5 1,12",
  10: "12,.5 23,10 23,15 12,23.5 1,15 1,10",
  12: "12,1 23.5,9.5 19,23 5,23 .5,9.5",
};
const otherOutline = "12,.5 22.5,6 22.5,18 12,23.5 1.5,18 1.5,6";

export function Die({ sides, face, overruled }: { sides: number; face: number; overruled?: boolean }) {
  const spots = sides === 6 ? pips[face] : undefined;
  const label = `d${sides} showing ${face}${overruled ? ", overruled" : ""}`;
  return (
    <svg class={overruled ? "die overruled" : "die"} viewBox="0 0 24 24" role="img" aria-label={label}>
      {spots ? (
        <>
          <rect x="1.5" y="1.5" width="21" height="21" rx="4" />
          {spots.map((spot) => (
            <circle key={spot} cx={7 + 5 * (spot % 3)} cy={7 + 5 * Math.floor(spot / 3)} r="2" />
          ))}
        </>
      ) : (
        <>
          <polygon points={outlines[sides] ?? otherOutline} />
          <text x="12" y={sides === 4 ? 19 : 16.3} font-size={face > 99 ? 9 : 12}>
            {face}
          </text>
        </>
      )}
      {overruled && <line x1="1" y1="23" x2="23" y2="1" />}
    </svg>
  );
}

export function Dice({ roll }: { roll: Pick<Roll, "sides" | "faces" | "natural"> }) {
  return (
    <span class="dice">
      {roll.natural.map((face, index) => (
        <Die key={`natural ${index}`} sides={roll.sides} face={face} overruled />
      ))}
      {roll.faces.map((face, index) => (
        <Die key={index} sides={roll.sides} face={face} />
      ))}
    </span>
  );
}
