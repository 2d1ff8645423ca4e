// The sides: their briefings, sections and figures.
import { bringIntoView } from "../parts/porch";
import { capitalised, countOf } from "../parts/words";
import { Faults, Form } from "./fields";
import { forms } from "./keys";
import { newFigure, type Tool } from "./pencil";
import { formFor, type Plan, sideName } from "./plan";
import { useStudio } from "./studio";
import { listAt, nextIn, type Path, samePath, startsWith, type Table, tablesAt, textAt, valueAt } from "./tree";

function newSide(tree: Table): Table {
  const ids = tablesAt(tree, ["sides"]).map((side) => textAt(tree, [...side, "id"]));
  let number = ids.length + 1;
  while (ids.includes(`side-${number}`)) ++number;
  return { id: `side-${number}`, sections: [{ figures: [newFigure(tree, ids.length)] }] };
}

export function ForcesPanel({ plan }: { plan: Plan }) {
  const { desk, checker } = useStudio();
  const { tree } = plan;
  return (
    <div class="stack">
      {tablesAt(tree, ["sides"]).map((path) => (
        <Side key={path.join()} tree={tree} side={Number(path[1])} />
      ))}
      <Faults mistakes={checker.mistakes.filter(({ path }) => samePath(path, ["sides"]))} />
      <button type="button" onClick={() => desk.set(nextIn(tree, ["sides"]), newSide(tree))}>
        Add a side
      </button>
    </div>
  );
}

function Side({ tree, side }: { tree: Table; side: number }) {
  const { desk, pencil } = useStudio();
  const path = ["sides", side];
  const sections = tablesAt(tree, [...path, "sections"]);
  const listed = listAt(tree, [...path, "false_markers"]).length;
  const hasZone = valueAt(tree, [...path, "zone"]) !== undefined;
  const taking = (tool: Tool, words: string) => (
    <button type="button" class="inline" onClick={() => pencil?.take(tool, side)}>
      {words}
    </button>
  );
  return (
    <section class="force stack" data-side={side} aria-label={sideName(tree, side)}>
      <h3 class="side-name" data-side={side}>
        {sideName(tree, side)}
      </h3>
      <Form at={path} keys={forms.side} elsewhere={["sections"]} />
      <p class="aside">
        {hasZone ? "Whoever is not placed deploys in its zone." : "It has no zone, so everyone must be placed."}{" "}
        {taking("zone", hasZone ? "Draw it again" : "Draw one")}
        <br />
        {listed > 0 || !hasZone ? `It has ${countOf(listed, "false marker")}.` : "The night sets its false markers."}{" "}
        {taking("false marker", "Place some")}
      </p>
      {sections.map((section) => (
        <Section key={section.join()} tree={tree} path={section} side={side} removable={sections.length > 1} />
      ))}
      <div class="row">
        <button
          type="button"
          onClick={() => desk.set(nextIn(tree, [...path, "sections"]), { figures: [newFigure(tree, side)] })}
        >
          Add a section
        </button>
        {listAt(tree, ["sides"]).length > 2 && <Remove path={path} words="Remove the side" />}
      </div>
    </section>
  );
}

function Remove({ path, words }: { path: Path; words: string }) {
  const { desk, pencil } = useStudio();
  const remove = () => {
    pencil?.take("select", 0);
    desk.select(undefined);
    desk.set(path, undefined);
  };
  return (
    <button type="button" class="quiet dim" onClick={remove}>
      {words}
    </button>
  );
}

function Section({ tree, path, side, removable }: { tree: Table; path: Path; side: number; removable: boolean }) {
  const { desk } = useStudio();
  const figures = tablesAt(tree, [...path, "figures"]);
  const add = () => {
    const figure = nextIn(tree, [...path, "figures"]);
    desk.set(figure, newFigure(tree, side));
    desk.select(figure);
  };
  return (
    <div class="section">
      <Form at={path} keys={forms.section} elsewhere={figures.length > 0 ? ["figures"] : []} />
      <ul>
        {figures.map((figure) => (
          <Figure key={figure.join()} tree={tree} path={figure} side={side} />
        ))}
      </ul>
      <div class="row">
        <button type="button" onClick={add}>
          Add a figure
        </button>
        {removable && <Remove path={path} words="Remove the section" />}
      </div>
    </div>
  );
}

function Figure({ tree, path, side }: { tree: Table; path: Path; side: number }) {
  const { desk, checker, pencil } = useStudio();
  const open = desk.selection !== undefined && startsWith(desk.selection, path);
  const placed = valueAt(tree, [...path, "at"]) !== undefined;
  const traits = ["weapon", "quality"].map((key) => textAt(tree, [...path, key]));
  const summary = [...traits, valueAt(tree, [...path, "leader"]) === true && "leader", placed && "placed"];
  return (
    <li>
      <button type="button" class="quiet" aria-expanded={open} onClick={() => desk.select(open ? undefined : path)}>
        <b>{textAt(tree, [...path, "name"]) || "No name"}</b>{" "}
        <span class="aside">{capitalised(summary.filter(Boolean).join(", "))}</span>
      </button>
      {open ? (
        <div class="stack" ref={bringIntoView}>
          <Form at={path} keys={formFor(desk.conditions, "figure")} />
          <div class="row">
            <button
              type="button"
              onClick={() => (placed ? desk.set([...path, "at"], undefined) : pencil?.take("figure", side, path))}
            >
              {placed ? "Take off the table" : "Place on the table"}
            </button>
            <Remove path={path} words="Remove" />
          </div>
        </div>
      ) : (
        <Faults mistakes={checker.mistakes.filter((mistake) => mistake.path && startsWith(mistake.path, path))} />
      )}
    </li>
  );
}
