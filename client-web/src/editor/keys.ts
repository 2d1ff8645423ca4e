// The keys of the one kind of scenario that can be drawn, as docs/scenarios.md gives them. What is allowed in each is
// for the server's checker to say.
import { folded } from "../parts/words";
import { Feature_Look as Look } from "../wire";

export const drawnRules = "night-skirmish";

export interface Key {
  readonly key: string;
  readonly label: string;
  readonly type: "text" | "prose" | "number" | "length" | "choice" | "flag";
  readonly choices?: readonly string[];
  /** The table in which a scenario may name further choices of its own. */
  readonly more?: readonly string[];
  /** What it is if left out. A choice or flag that is set to this is left out. */
  readonly otherwise?: string | boolean;
  readonly required?: boolean;
  readonly help?: string;
  /** Its field takes the whole width of the form. */
  readonly wide?: boolean;
}

export const terrainLooks: Readonly<Record<string, Look>> = {
  wall: Look.WALL,
  door: Look.DOOR,
  window: Look.WINDOW,
  hedge: Look.HEDGE,
  wood: Look.WOOD,
  rough: Look.ROUGH,
  water: Look.WATER,
};
export const areaKinds = ["wood", "rough", "water"];
export const lineKinds = ["wall", "door", "window", "hedge"];

const name: Key = { key: "name", label: "Name", type: "text" };
const marker: Key = { key: "marker", label: "Marker", type: "number", otherwise: "any" };
const compass = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

export const units: Key = {
  key: "units",
  label: "Measure in",
  type: "choice",
  choices: ["cm", "inches"],
  otherwise: "cm",
  wide: true,
  help: "What is on the table is converted. Lengths under [conditions] are not.",
};

export const forms = {
  scenario: [
    { key: "title", label: "Title", type: "text", wide: true, required: true },
    { key: "turns", label: "Turns", type: "number", help: "Or dice, such as 7 + d4." },
  ],
  conditions: [
    {
      key: "night",
      label: "Night",
      type: "choice",
      choices: ["full-moon", "half-moon", "no-moon", "light-fog", "thick-fog", "roll"],
      otherwise: "roll",
    },
    { key: "concealment", label: "Concealment", type: "choice", choices: ["markers", "blind"], otherwise: "markers" },
    {
      key: "combat",
      label: "Combat",
      type: "choice",
      choices: ["refereed", "manual"],
      otherwise: "refereed",
      help: "Manual: you roll for shots and fights, by your own rules.",
    },
    {
      key: "sequence",
      label: "Sequence",
      type: "choice",
      choices: ["alternate", "free"],
      otherwise: "alternate",
      help: "Free: you say whose go it is, and how far a piece moves.",
    },
  ],
  line: [{ key: "kind", label: "Kind", type: "choice", choices: lineKinds, required: true }, name],
  door: [
    { key: "kind", label: "Kind", type: "choice", choices: lineKinds, required: true },
    name,
    { key: "open", label: "Starts open", type: "flag", otherwise: false },
  ],
  area: [{ key: "kind", label: "Kind", type: "choice", choices: areaKinds, required: true }, name],
  light: [
    {
      key: "kind",
      label: "Kind",
      type: "choice",
      choices: ["candle", "torch", "campfire", "burning-building", "window"],
      more: ["conditions", "light_radius"],
      otherwise: "any other",
    },
    name,
    { key: "radius", label: "Radius", type: "length", otherwise: "its kind's" },
    { key: "facing", label: "Shines", type: "choice", choices: compass, otherwise: "all round" },
    { key: "lit", label: "Starts lit", type: "flag", otherwise: true },
  ],
  objective: [
    { ...name, wide: true },
    { key: "radius", label: "Radius", type: "length", required: true },
    { key: "points", label: "Points", type: "number", required: true },
  ],
  side: [
    name,
    { key: "id", label: "Id, for its link", type: "text", required: true },
    { key: "briefing", label: "Briefing", type: "prose" },
    { key: "carcass", label: "Rounds of light shell", type: "number", otherwise: "0" },
  ],
  section: [{ ...name, label: "Section's name", wide: true }],
  figure: [
    { ...name, required: true },
    marker,
    {
      key: "weapon",
      label: "Weapon",
      type: "choice",
      choices: ["musket", "rifle", "pistol"],
      more: ["conditions", "weapons"],
      otherwise: "musket",
    },
    {
      key: "quality",
      label: "Quality",
      type: "choice",
      choices: ["green", "regular", "veteran"],
      more: ["conditions", "qualities"],
      otherwise: "regular",
    },
    { key: "listen_and_observe", label: "Listen and observe", type: "number", otherwise: "0" },
    { key: "evade", label: "Evade", type: "number", otherwise: "0" },
    { key: "leader", label: "Leads the section", type: "flag", otherwise: false },
  ],
  "false marker": [marker],
  zone: [],
} satisfies Record<string, readonly Key[]>;

/** With manual combat a weapon is only a word, and a marker may hide a whole unit. */
export const unitForm: readonly Key[] = forms.figure.flatMap((spec): Key[] =>
  spec.key === "weapon"
    ? [
        { key: "men", label: "Men", type: "number", otherwise: "1" },
        { key: "weapon", label: "Weapons", type: "text" },
      ]
    : [spec],
);

/** The order in which a person writes them. */
export const keyOrder =
  `title rules house_rules units turns conditions table width height terrain lights objectives sides events picture
  night concealment combat sequence id kind name briefing zone carcass false_markers sections figures leader men weapon quality
  listen_and_observe evade marker at radius facing lit points open`.split(/\s+/);

/** As the server compares keys and choices. */
export const foldedKey = (key: string) =>
  folded(key)
    .trim()
    .replace(/[\s_-]+/g, "-");

const usualKeys = new Map(
  [...keyOrder, "data", "light_radius", "weapons", "qualities"].map((key) => [foldedKey(key), key]),
);

export const usualKey = (key: string) => usualKeys.get(foldedKey(key)) ?? key;

/** New things. Lengths are in millimetres. */
export const fresh = { doorWidth: 40, objectiveRadius: 80, objectivePoints: 3, light: "campfire" };

/** A game that can be played at once: a zone at each end, and an objective between them. */
export function blankScenario(width: number, height: number, inches: boolean): string {
  const depth = Math.round(width / 6);
  const zone = (from: number, to: number) => `[[${from}, 0], [${to}, 0], [${to}, ${height}], [${from}, ${height}]]`;
  const side = (id: string, ground: string, [leader, marksman, ...rest]: string[]) => `
[[sides]]
id = "${id}"
briefing = "Be holding the prize, alone, at dawn."
zone = ${ground}

[[sides.sections]]
figures = [
  { name = "${leader}", weapon = "pistol", quality = "veteran" },
  { name = "${marksman}", weapon = "rifle" },
${rest.map((man) => `  { name = "${man}" },\n`).join("")}]
`;
  return `title = "A Night's Work"
rules = "${drawnRules}"
${inches ? 'units = "inches"\n' : ""}turns = 10

[conditions]
night = "half-moon"

[table]
width = ${width}
height = ${height}

[[objectives]]
name = "The prize"
at = [${Math.round(width / 2)}, ${Math.round(height / 2)}]
radius = ${inches ? 3 : 8}
points = 5
${side("attackers", zone(0, depth), ["Sergeant Ash", "Birch", "Cole", "Dace", "Flint"])}${side("defenders", zone(Math.round(width - depth), width), ["Sergeant Moor", "Noon", "Oake", "Pell", "Rook"])}`;
}
