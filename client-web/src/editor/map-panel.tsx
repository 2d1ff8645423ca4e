// The panel beside the drawing: the selected thing's keys or, with nothing selected, the table's size and picture.
import { useState } from "preact/hooks";
import { Field, Form, typedNumber } from "./fields";
import { canLoseCorner, removeSelected } from "./grip";
import { units } from "./keys";
import { reshaped } from "./masonry";
import { PhotographSheet, PictureButton } from "./photograph";
import type { Image } from "./picture";
import { converted, formFor, type Plan, resized, type Thing, titleOf } from "./plan";
import { useStudio } from "./studio";
import type { Value } from "./tree";

/** A table with more is searched by eye. */
const mostListed = 300;

export function MapPanel({ plan }: { plan: Plan }) {
  const { desk, pencil } = useStudio();
  const { selected } = desk;
  const listed = plan.things.filter(
    (thing, index) => index < mostListed || thing === selected || thing.shape === "spot",
  );
  const choose = (thing: Thing | undefined) => {
    pencil?.take("select");
    desk.select(thing?.path);
    if (thing) pencil?.stage.bringIntoView(thing);
  };
  return (
    <div class="stack">
      <div class="subject">
        <select
          aria-label="Selected"
          value={selected ? listed.indexOf(selected) : -1}
          onChange={(event) => choose(listed[Number(event.currentTarget.value)])}
        >
          <option value={-1}>The table</option>
          {listed.map((thing, index) => (
            <option key={thing.path.join()} value={index}>
              {titleOf(plan, thing)}
            </option>
          ))}
        </select>
        {selected && (
          <button type="button" onClick={() => removeSelected(desk, -1)}>
            {selected.sort === "figure" ? "Take off" : "Delete"}
          </button>
        )}
      </div>
      {selected ? <Inspector plan={plan} thing={selected} /> : <TableForm plan={plan} />}
    </div>
  );
}

function Inspector({ plan, thing }: { plan: Plan; thing: Thing }) {
  const { desk } = useStudio();
  const index = thing.shape === "spot" ? 0 : (desk.corner ?? -1);
  const point = thing.points[index];
  const moveTo = (axis: "x" | "y", typed: string) => {
    const length = typedNumber(typed);
    if (!point || typeof length !== "number") return;
    desk.write(reshaped(plan, thing, thing.points.with(index, { ...point, [axis]: length }), false));
  };
  return (
    <>
      <Form at={thing.path} keys={formFor(desk.conditions, thing.sort)}>
        {point &&
          (["x", "y"] as const).map((axis) => (
            <Coordinate
              key={axis}
              label={axis === "x" ? "Across" : "Down"}
              value={point[axis]}
              onSettled={(typed) => moveTo(axis, typed)}
            />
          ))}
      </Form>
      {point && thing.shape !== "spot" && canLoseCorner(thing) && (
        <button type="button" onClick={() => removeSelected(desk)}>
          Remove this corner
        </button>
      )}
    </>
  );
}

function Coordinate({ label, value, onSettled }: { label: string; value: number; onSettled(typed: string): void }) {
  const [typed, setTyped] = useState<string>();
  const settle = () => {
    if (typed !== undefined) onSettled(typed);
    setTyped(undefined);
  };
  return (
    <label class="key">
      {label}
      <input
        inputMode="decimal"
        value={typed ?? value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={settle}
      />
    </label>
  );
}

function TableForm({ plan }: { plan: Plan }) {
  const { desk } = useStudio();
  const [stretching, setStretching] = useState(true);
  const [image, setImage] = useState<Image>();
  const resize = (key: string, axis: "x" | "y") => (length: Value | undefined) => {
    if (typeof length !== "number" || length < 1 || length > 2000) desk.set(["table", key], length);
    else desk.write(resized(plan, { ...plan.corner, [axis]: length }, stretching));
  };
  const side = (key: string, label: string, axis: "x" | "y") => (
    <Field at={["table"]} spec={{ key, label, type: "length", required: true }} onSettled={resize(key, axis)} />
  );
  return (
    <>
      <Form at={["table"]} keys={[]} elsewhere={["width", "height"]}>
        {side("width", "Width", "x")}
        {side("height", "Depth", "y")}
        <Field
          at={[]}
          spec={units}
          onSettled={(unit) => (unit !== undefined) !== plan.inches && desk.write(converted(plan))}
        />
      </Form>
      <label class="option">
        <input type="checkbox" checked={stretching} onChange={() => setStretching(!stretching)} />
        Stretch the drawing with the table
      </label>
      <h3>Picture</h3>
      <p class="aside">A map or a photograph to draw over. Every seat sees it, so it must show no secret.</p>
      <div class="row">
        <PictureButton label={desk.work.picture ? "Change the picture" : "Add a picture"} onImage={setImage} />
        {desk.work.picture && (
          <button type="button" onClick={() => desk.change({ picture: "" })}>
            Remove it
          </button>
        )}
      </div>
      {image && (
        <PhotographSheet
          image={image}
          size={{ ...plan.corner, inches: plan.inches }}
          onClose={() => setImage(undefined)}
          onDone={(picture) => desk.change({ picture })}
        />
      )}
    </>
  );
}
