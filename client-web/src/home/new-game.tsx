// The host's choice of scenario: one click to play the computer, or a table set up for friends.
import { useState } from "preact/hooks";
import { Dialog } from "../parts/dialog";
import { useAnswer, useErrand } from "../parts/hooks";
import { Refused } from "../parts/porch";
import { rulesTitle } from "../parts/words";
import { call } from "../session/socket";
import type { Scenarios_Entry, Side } from "../wire";
import { type HostedGame, houseRulesIn, playTheComputer, scenarioIn, startGame, type Terms } from "./hosting";
import { LevelChoice } from "./level";

interface NewGameProps {
  hostKey: string;
  onStarted(hosted: HostedGame): void;
}

const [minute, day] = [60, 24 * 3600];
const turnSeconds = {
  "No limit": 0,
  "5 minutes": 5 * minute,
  "15 minutes": 15 * minute,
  "1 day": day,
  "3 days": 3 * day,
  "1 week": 7 * day,
};

const shipped = (entry: Scenarios_Entry): Terms => ({ scenario: { case: "shipped", value: entry.name } });

export function NewGame({ hostKey, onStarted }: NewGameProps) {
  const { answer, refusal } = useAnswer(
    () => call("", (socket) => socket.ask({ case: "scenarios", value: {} }, "scenarios")),
    [],
  );
  const [settingUp, setSettingUp] = useState<Scenarios_Entry | "file">();
  const listed = answer?.scenarios ?? [];
  // A newcomer should come first to the tutorial, and then to the other games under its rules.
  const tutorial = listed.find(({ name }) => name === "tutorial");
  const place = (entry: Scenarios_Entry) => (entry === tutorial ? 0 : entry.rules === tutorial?.rules ? 1 : 2);
  const entries = [...listed].sort((a, b) => place(a) - place(b) || a.rules.localeCompare(b.rules));
  return (
    <section class="stack">
      <h2>A new game</h2>
      <Refused reason={refusal} />
      <LevelChoice />
      <ul class="scenarios">
        {entries.map((entry) => (
          <ScenarioCard key={entry.name} entry={entry} hostKey={hostKey} onSetUp={() => setSettingUp(entry)} />
        ))}
        {answer && (
          <li class="card own">
            <h3>Your own scenario</h3>
            <p class="dim">On your own table or map, or from a file.</p>
            <a class="button" href="/?edit">
              Open the editor
            </a>
            <button type="button" onClick={() => setSettingUp("file")}>
              Upload a scenario
            </button>
          </li>
        )}
      </ul>
      {settingUp && (
        <SetUp
          chosen={settingUp === "file" ? undefined : { title: settingUp.title, terms: shipped(settingUp) }}
          hostKey={hostKey}
          onClose={() => setSettingUp(undefined)}
          onStarted={(hosted) => {
            setSettingUp(undefined);
            onStarted(hosted);
          }}
        />
      )}
    </section>
  );
}

function ScenarioCard({ entry, hostKey, onSetUp }: { entry: Scenarios_Entry; hostKey: string; onSetUp(): void }) {
  return (
    <li class="card">
      <span class="overline">{rulesTitle(entry.rules)}</span>
      <h3>{entry.title}</h3>
      <AgainstTheComputer terms={{ ...shipped(entry), hostKey }} sides={entry.sides} />
      <button type="button" class="inline" onClick={onSetUp}>
        Set up for friends
      </button>
    </li>
  );
}

export function AgainstTheComputer({ terms, sides }: { terms: Terms; sides: readonly Side[] }) {
  const errand = useErrand();
  const play = (side: string) => {
    const computer = sides.map(({ id }) => id).filter((id) => id !== side);
    // Without the shuffle, a second game would find every hidden figure where the first one did.
    return errand.run(() => playTheComputer({ ...terms, computer, shuffle: true }, side));
  };
  return (
    <>
      <p class="dim">Play the computer as</p>
      <div class="row">
        {sides.map((side, index) => (
          <button
            key={side.id}
            type="button"
            class="side-name"
            data-side={index}
            aria-label={`Play the computer as ${side.name}`}
            disabled={errand.busy}
            onClick={() => play(side.id)}
          >
            {side.name}
          </button>
        ))}
      </div>
      <Refused reason={errand.refusal} />
    </>
  );
}

interface SetUpProps extends NewGameProps {
  /** Otherwise it asks for a file. */
  chosen?: { title: string; terms: Terms };
  onClose(): void;
}

export function SetUp({ chosen, hostKey, onStarted, onClose }: SetUpProps) {
  const errand = useErrand();
  const [houseRules, setHouseRules] = useState("");
  const start = (form: HTMLFormElement) =>
    errand.run(async () => {
      const fields = new FormData(form);
      setHouseRules((fields.get("house") as File).name);
      // A browser will not read a file again once it has been edited, so a corrected one must be chosen afresh.
      const scenario = chosen?.terms ?? (await scenarioIn(fields.get("file") as File));
      for (const picker of form.querySelectorAll<HTMLInputElement>("[type=file]")) picker.value = "";
      onStarted(
        await startGame({
          ...scenario,
          ...(await houseRulesIn(fields.get("house") as File)),
          hostKey,
          umpire: fields.has("umpire"),
          shuffle: fields.has("shuffle"),
          turnSeconds: Number(fields.get("time")),
        }),
      );
    });
  return (
    <Dialog title={chosen?.title ?? "Your own scenario"} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void start(event.currentTarget);
        }}
      >
        {!chosen && (
          <label class="field">
            Scenario file
            <input type="file" name="file" required />
          </label>
        )}
        <label class="field">
          House rules, if you have a file of them
          <input type="file" name="house" />
        </label>
        <label class="option">
          <input type="checkbox" name="umpire" />
          <span>
            With an umpire <small>A further seat, which sees everything and may overrule the dice.</small>
          </span>
        </label>
        <label class="option">
          <input type="checkbox" name="shuffle" />
          <span>
            Shuffle the markers <small>Whoever has read the scenario will not know what stands under which.</small>
          </span>
        </label>
        <label class="field">
          Time for a turn
          <select name="time">
            {Object.entries(turnSeconds).map(([name, seconds]) => (
              <option key={name} value={seconds}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <Mistakes text={errand.refusal} houseRules={houseRules} />
        <div class="row end">
          <button type="submit" class="primary" disabled={errand.busy}>
            Start the game
          </button>
        </div>
      </form>
    </Dialog>
  );
}

// The server gives each mistake a line of its own: "raid.toml:12: ...".
function Mistakes({ text, houseRules }: { text: string; houseRules: string }) {
  const lines = text.split("\n").map((line) => ({ line, parts: /^(.*?):(\d+): (.*)$/.exec(line) }));
  if (!lines.some(({ parts }) => parts)) return <Refused reason={text} />;
  return (
    <Refused reason={`The scenario has mistakes. Mend them, and choose the ${houseRules ? "files" : "file"} again.`}>
      <ul class="mistakes">
        {lines.map(({ line, parts }) => (
          <li key={line}>
            <b>{parts && `${parts[1] === houseRules ? `${houseRules}, line` : "Line"} ${parts[2]}`}</b>{" "}
            <span>{parts ? parts[3] : line}</span>
          </li>
        ))}
      </ul>
    </Refused>
  );
}
