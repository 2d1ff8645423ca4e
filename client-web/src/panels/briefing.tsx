// The side's briefing, the conditions, the objectives and the score.
import { useEffect } from "preact/hooks";
import { Dialog } from "../parts/dialog";
import { hasComputer, sideName } from "../parts/standing";
import { capitalised, rulesTitle } from "../parts/words";
import { useSitting } from "../play/sitting";
import { Company } from "../play/top-bar";
import type { Game } from "../session/game";
import { keep, recall } from "../session/storage";
import { Feature_Look, type View } from "../wire";

export function Briefing() {
  const { shown, narrow, table, open } = useSitting();
  const { view } = shown;
  const conditions = view.status?.conditions ?? [];
  const objectives = [...(view.board?.terrain ?? []), ...view.features].filter(
    ({ look, name }) => look === Feature_Look.OBJECTIVE && name,
  );
  return (
    <div class="briefing stack">
      {view.briefing && <p class="orders-given">{view.briefing}</p>}
      {objectives.length > 0 && (
        <section>
          <h2>Objectives</h2>
          <dl>
            {objectives.map(({ name, note, at }) => (
              <div key={name}>
                <dt>
                  <button type="button" class="inline" onClick={() => at && table.showPlace(at)}>
                    {name}
                  </button>
                </dt>
                <dd>{note}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      <Score view={view} />
      {conditions.length > 0 && (
        <section>
          <h2>Conditions</h2>
          <dl>
            {conditions.map(({ name, value }) => (
              <div key={name}>
                <dt>{capitalised(name)}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      {narrow && <Company />}
      <p>
        <button type="button" class="inline" onClick={() => open("rules")}>
          The rules: {rulesTitle(view.rules)}
        </button>
      </p>
    </div>
  );
}

export const needsBriefing = ({ key, view }: Game) => view.briefing !== "" && !recall(`briefed.${key}`, false);

/** Shown once, when a player first comes to the table. */
export function FirstBriefing({ onClose }: { onClose(): void }) {
  const { live } = useSitting();
  const { view } = live;
  useEffect(() => void keep(`briefed.${live.key}`, true), []);
  return (
    <Dialog title={view.title} onClose={onClose}>
      <span class="overline">Orders for {view.seat?.name}</span>
      <p class="orders-given">{view.briefing}</p>
      <p class="aside">
        Press a piece to see what it can do.{" "}
        {hasComputer(view) && "Hint shows what the computer would do in your place. "}The rules are in the menu.
      </p>
      <div class="row end">
        <button type="button" class="primary" autofocus onClick={onClose}>
          To the table
        </button>
      </div>
    </Dialog>
  );
}

export function Score({ view }: { view: View }) {
  const sides = (view.status?.sides ?? []).filter(({ stats }) => stats.length > 0);
  const names = [...new Set(sides.flatMap(({ stats }) => stats.map(({ name }) => name)))];
  if (names.length === 0) return null;
  return (
    <table class="score">
      <thead>
        <tr>
          <th scope="col">Score</th>
          {sides.map(({ side }) => (
            <th key={side} scope="col">
              <span class="side-name" data-side={side}>
                {sideName(view, side)}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {names.map((name) => (
          <tr key={name}>
            <th scope="row">{capitalised(name)}</th>
            {sides.map(({ side, stats }) => (
              <td key={side}>{stats.find((stat) => stat.name === name)?.value ?? "–"}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
