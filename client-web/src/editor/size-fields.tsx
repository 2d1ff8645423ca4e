// Asking how large a new table is.
import { Refusal } from "../session/refusal";
import { typedNumber } from "./fields";
import { roundedTo } from "./plan";

export interface Size {
  readonly x: number;
  readonly y: number;
  readonly inches: boolean;
}

export interface TypedSize {
  readonly x: string;
  readonly y: string;
  readonly inches: boolean;
}

export function sizeFrom({ x, y, inches }: TypedSize): Size {
  const [least, most, unit] = inches ? [4, 800, "inches"] : [10, 2000, "cm"];
  const length = (typed: string) => {
    const number = typedNumber(typed);
    if (typeof number === "number" && number >= least && number <= most) return roundedTo(number, 0.1);
    throw new Refusal(`The table's width and depth must each be a number from ${least} to ${most} ${unit}.`);
  };
  return { x: length(x), y: length(y), inches };
}

/** With an `aspect`, the depth follows the width. */
export function SizeFields({
  size,
  aspect,
  onSize,
}: {
  size: TypedSize;
  aspect?: number;
  onSize(size: TypedSize): void;
}) {
  const scaled = (typed: string, factor: number | undefined) => {
    const number = typedNumber(typed);
    return factor && typeof number === "number" ? String(Math.round(number * factor)) : undefined;
  };
  const setWidth = (x: string) => onSize({ ...size, x, y: scaled(x, aspect && 1 / aspect) ?? size.y });
  const setUnit = (inches: boolean) => {
    const factor = inches ? 1 / 2.5 : 2.5;
    onSize({ x: scaled(size.x, factor) ?? size.x, y: scaled(size.y, factor) ?? size.y, inches });
  };
  return (
    <div class="size-fields">
      <label class="field">
        Width
        <input inputMode="decimal" value={size.x} onInput={(event) => setWidth(event.currentTarget.value)} />
      </label>
      <label class="field">
        Depth
        <input
          inputMode="decimal"
          value={size.y}
          onInput={(event) => onSize({ ...size, y: event.currentTarget.value })}
        />
      </label>
      <label class="field">
        In
        <select
          value={size.inches ? "inches" : "cm"}
          onChange={(event) => setUnit(event.currentTarget.value === "inches")}
        >
          <option>cm</option>
          <option>inches</option>
        </select>
      </label>
    </div>
  );
}
