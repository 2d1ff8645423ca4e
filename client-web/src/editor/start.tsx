// The ways to begin a scenario: a blank table, a picture, a map maker's file, or a scenario that exists.
import { useState } from "preact/hooks";
import { Dialog } from "../parts/dialog";
import { useAnswer, useErrand } from "../parts/hooks";
import { Refused } from "../parts/porch";
import { call } from "../session/socket";
import type { Work } from "./desk";
import { FileButton } from "./file-button";
import { blankScenario, drawnRules } from "./keys";
import { PhotographSheet, PictureButton } from "./photograph";
import type { Image } from "./picture";
import { type Size, SizeFields, sizeFrom, type TypedSize } from "./size-fields";
import { importMap, type MapFile, openMap, openScenario, workFrom } from "./uploads";

interface StartProps {
  hostKey: string;
  /** A picture that has yet to be traced is best seen by `daylight`. */
  onStart(work: Work, daylight?: boolean): void;
}

const blank = ({ x, y, inches }: Size, picture = ""): Work => ({ text: blankScenario(x, y, inches), picture });

export function Start({ hostKey, onStart }: StartProps) {
  const [size, setSize] = useState<TypedSize>({ x: "120", y: "90", inches: false });
  const [image, setImage] = useState<Image>();
  const [map, setMap] = useState<MapFile>();
  const errand = useErrand();
  return (
    <div class="starts">
      <section class="card stack">
        <h3>A blank table</h3>
        <SizeFields size={size} onSize={setSize} />
        <button type="button" onClick={() => errand.run(async () => onStart(blank(sizeFrom(size))))}>
          Start drawing
        </button>
        <Refused reason={errand.refusal} />
      </section>
      <section class="card stack">
        <h3>A picture</h3>
        <p class="dim">Photograph your own table, or take any map, and trace its walls and woods.</p>
        <PictureButton label="Choose a picture" onImage={setImage} />
      </section>
      <section class="card stack">
        <h3>A map maker's file</h3>
        <p class="dim">Universal VTT (.dd2vtt, .df2vtt or .uvtt) brings its walls, doors and lights with it.</p>
        <FileButton label="Choose a map" onFile={async (file) => setMap(await openMap(file))} />
      </section>
      <section class="card stack">
        <h3>A scenario</h3>
        <Shipped hostKey={hostKey} onStart={onStart} />
        <FileButton label="Open a scenario file" onFile={async (file) => onStart(await openScenario(file))} />
      </section>
      {image && (
        <PhotographSheet
          image={image}
          onClose={() => setImage(undefined)}
          onDone={(picture, table) => onStart(blank(table, picture), true)}
        />
      )}
      {map && <MapSheet hostKey={hostKey} map={map} onStart={onStart} onClose={() => setMap(undefined)} />}
    </div>
  );
}

function Shipped({ hostKey, onStart }: StartProps) {
  const { answer } = useAnswer(
    () => call("", (socket) => socket.ask({ case: "scenarios", value: {} }, "scenarios")),
    [],
  );
  const errand = useErrand();
  const open = async (name: string) => {
    const value = { hostKey, scenario: { case: "shipped" as const, value: name } };
    const { file } = await call("", (socket) => socket.ask({ case: "draft", value }, "drafted"));
    onStart(await workFrom(file));
  };
  const group = (label: string, drawn: boolean) => (
    <optgroup label={label}>
      {answer?.scenarios
        .filter(({ rules }) => (rules === drawnRules) === drawn)
        .map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
    </optgroup>
  );
  return (
    <>
      <label class="field dim">
        Change one of Starshell's, or one of your own.
        <select
          aria-label="A shipped scenario"
          value=""
          onChange={({ currentTarget: { value } }) => errand.run(() => open(value))}
        >
          <option value="">Choose…</option>
          {group("To draw on", true)}
          {group("As text only", false)}
        </select>
      </label>
      <Refused reason={errand.refusal} />
    </>
  );
}

function MapSheet({ hostKey, map, onStart, onClose }: StartProps & { map: MapFile; onClose(): void }) {
  const [scale, setScale] = useState("");
  const { answer, refusal } = useAnswer(
    async () => ({ scale, ...(await importMap(hostKey, map, scale.trim())) }),
    [scale],
  );
  const ready = answer?.scale === scale;
  return (
    <Dialog title={map.name} onClose={onClose}>
      {answer && (
        <ul class="import-notes" aria-label="What the import did">
          {[...answer.notes, ...map.notes].map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <Refused reason={refusal} />
      <label class="field">
        The length of a grid square
        <input
          value={scale}
          placeholder="Such as 3 cm or 1 in"
          onInput={(event) => setScale(event.currentTarget.value)}
        />
      </label>
      <div class="row end">
        <button
          type="button"
          class="primary"
          disabled={!ready}
          onClick={() => ready && onStart({ text: answer.scenario, picture: map.picture })}
        >
          Use this map
        </button>
      </div>
    </Dialog>
  );
}
