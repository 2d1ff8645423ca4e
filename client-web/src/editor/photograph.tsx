// Taking in a picture: which way up it goes, where the table's corners are in it, and how large the table is.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../parts/dialog";
import { useErrand } from "../parts/hooks";
import { Refused } from "../parts/porch";
import { Refusal } from "../session/refusal";
import { angleOf, clamp, type Vec } from "../table/plane";
import { FileButton } from "./file-button";
import { type Corners, type Image, imageIn, shrunk, straightened, turnedRight } from "./picture";
import { type Size, SizeFields, sizeFrom, type TypedSize } from "./size-fields";

export function PictureButton({ label, onImage }: { label: string; onImage(image: Image): void }) {
  return <FileButton label={label} accept="image/*" onFile={async (file) => onImage(await imageIn(file))} />;
}

const whole: Corners = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];
const cornerNames = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** Each corner turns to the right. */
const isConvex = (corners: Corners) =>
  corners.every((corner, i) => {
    const [before, after] = [corners.at(i - 1), corners[(i + 1) % 4]] as [Vec, Vec];
    return Math.sin(angleOf(corner, after) - angleOf(before, corner)) > 0.1;
  });

function usualSize({ width, height }: Image): TypedSize {
  const longest = Math.max(width, height);
  const length = (side: number) => String(Math.max(10, Math.round((120 * side) / longest)));
  return { x: length(width), y: length(height), inches: false };
}

interface SheetProps {
  image: Image;
  /** Of a table that is there already. Otherwise the user is asked. */
  size?: Size;
  onDone(picture: string, size: Size): void;
  onClose(): void;
}

export function PhotographSheet({ image: original, size, onDone, onClose }: SheetProps) {
  const [image, setImage] = useState(original);
  const [corners, setCorners] = useState(whole);
  const [typed, setTyped] = useState(() => usualSize(image));
  const errand = useErrand();
  const turn = () => {
    setImage(turnedRight(image));
    setCorners(whole);
    setTyped({ ...typed, x: typed.y, y: typed.x });
  };
  const use = async () => {
    const table = size ?? sizeFrom(typed);
    if (!isConvex(corners)) throw new Refusal("The four corners must go round the table in order, without crossing.");
    onDone(await shrunk(corners === whole ? image : straightened(image, corners, table.x / table.y)), table);
    onClose();
  };
  return (
    <Dialog title="Your picture" onClose={onClose}>
      <Framing image={image} corners={corners} onCorners={setCorners} />
      <p class="aside">
        In a photograph, drag the four rings to the corners of the table. What is within them is squared up, as if seen
        from above.
      </p>
      {!size && (
        <SizeFields
          size={typed}
          aspect={corners === whole ? image.width / image.height : undefined}
          onSize={setTyped}
        />
      )}
      <Refused reason={errand.refusal} />
      <div class="row end">
        <button type="button" onClick={turn}>
          Turn it
        </button>
        <button type="button" class="primary" disabled={errand.busy} onClick={() => errand.run(use)}>
          Use this picture
        </button>
      </div>
    </Dialog>
  );
}

function Framing({ image, corners, onCorners }: { image: Image; corners: Corners; onCorners(corners: Corners): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = [image.width, image.height].map((side) =>
    Math.ceil((900 * side) / Math.max(image.width, image.height)),
  ) as [number, number];
  useLayoutEffect(() => canvas.current?.getContext("2d")?.drawImage(image, 0, 0, width, height), [image]);
  const put = (index: number, { x, y }: Vec) =>
    onCorners(corners.with(index, { x: clamp(x, 0, 1), y: clamp(y, 0, 1) }) as unknown as Corners);
  const drag = (index: number, event: PointerEvent) => {
    const box = canvas.current?.getBoundingClientRect();
    if (!box || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    put(index, { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height });
  };
  const nudge = (index: number, { x, y }: Vec, { key }: KeyboardEvent) => {
    const step = (less: string, more: string) => (Number(key === more) - Number(key === less)) / 100;
    if (key.startsWith("Arrow"))
      put(index, { x: x + step("ArrowLeft", "ArrowRight"), y: y + step("ArrowUp", "ArrowDown") });
  };
  const outline = corners.map(({ x, y }) => `${x},${y}`).join(" ");
  return (
    <div class="framing" style={{ "--aspect": width / height }}>
      <canvas ref={canvas} width={width} height={height} />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d={`M0 0H1V1H0zM${outline}z`} />
        <polygon points={outline} />
      </svg>
      {corners.map((corner, index) => (
        <button
          key={cornerNames[index]}
          type="button"
          aria-label={`${cornerNames[index]} corner`}
          style={{ left: `${corner.x * 100}%`, top: `${corner.y * 100}%` }}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => drag(index, event)}
          onKeyDown={(event) => nudge(index, corner, event)}
        />
      ))}
    </div>
  );
}
