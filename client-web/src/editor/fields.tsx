// A form for some keys of one of the scenario's tables, with the checker's mistakes beside the fields that they concern.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { capitalised } from "../parts/words";
import type { Mistake } from "./checker";
import { foldedKey, type Key } from "./keys";
import { useStudio } from "./studio";
import { isTable, type Path, samePath, startsWith, type Value, valueAt } from "./tree";

/** "7,5" is 7.5. What is no number stays text, which is either dice or for the checker to explain. */
export function typedNumber(typed: string): number | string {
  const text = typed.trim();
  return /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(text) && !/^[1-9]\d*,\d{3}$/.test(text)
    ? Number(text.replace(",", "."))
    : text;
}

const shown = (value: Value | undefined) => (typeof value === "object" || value === undefined ? "" : String(value));
const choiceName = (choice: string) => (choice === "cm" ? choice : capitalised(choice.replaceAll("-", " ")));

/** The checker speaks of the file, but nobody types quotes in a field. */
export function Faults({ id, mistakes }: { id?: string; mistakes: readonly Mistake[] }) {
  if (mistakes.length === 0) return null;
  return (
    <div id={id} class="fault">
      {[...new Set(mistakes.map(({ cause }) => cause.replace(", without quotes", "")))].join("\n")}
    </div>
  );
}

interface FieldProps {
  at: Path;
  spec: Key;
  /** In place of setting the key. It is called only when the typing is over. */
  onSettled?(value: Value | undefined): void;
}

export function Field({ at, spec, onSettled }: FieldProps) {
  const { desk, checker } = useStudio();
  const id = useId();
  // While it is being typed, "7." must not become "7".
  const [typed, setTyped] = useState<{ text: string; became: Value | undefined }>();
  const path = [...at, spec.key];
  const value = valueAt(desk.reading.tree, path);
  const mistakes = checker.mistakes.filter((mistake) => mistake.path && startsWith(mistake.path, path));
  const common = { id, "aria-invalid": mistakes.length > 0, "aria-describedby": `${id}-fault` };
  const set = (to: Value | undefined) =>
    (onSettled ?? ((v) => desk.set(path, v)))(to === spec.otherwise ? undefined : to);

  const control = () => {
    if (spec.type === "flag") {
      const checked = (value ?? spec.otherwise) === true;
      return <input {...common} type="checkbox" checked={checked} onChange={() => set(!checked)} />;
    }
    if (spec.type === "choice") {
      const own = spec.more && valueAt(desk.reading.tree, spec.more);
      const [usual, now] = [spec.choices ?? [], shown(value ?? spec.otherwise)];
      const all = [...usual, ...Object.keys(isTable(own) ? own : {}), shown(spec.otherwise) || now, now];
      const choices = all.filter((choice, i) => all.findIndex((other) => foldedKey(other) === foldedKey(choice)) === i);
      const chosen = choices.find((choice) => foldedKey(choice) === foldedKey(now));
      return (
        <select {...common} value={chosen} onChange={(event) => set(event.currentTarget.value)}>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choiceName(choice)}
            </option>
          ))}
        </select>
      );
    }
    const numeric = spec.type === "number" || spec.type === "length";
    const valueOfText = (text: string) =>
      !text.trim() && !spec.required ? undefined : numeric ? typedNumber(text) : text;
    const typing = {
      ...common,
      value: typed && typed.became === value ? typed.text : shown(value),
      placeholder: shown(spec.otherwise),
      onInput: (event: Event) => {
        const text = (event.currentTarget as HTMLInputElement).value;
        setTyped({ text, became: onSettled ? value : valueOfText(text) });
        if (!onSettled) desk.set(path, valueOfText(text), id);
      },
      onChange: () => {
        if (typed) onSettled?.(valueOfText(typed.text));
        setTyped(undefined);
      },
    };
    if (spec.type === "prose") return <textarea {...typing} rows={3} />;
    return <input {...typing} autocomplete="off" inputMode={numeric && !spec.help ? "decimal" : undefined} />;
  };

  const label = (
    <label for={id}>
      {spec.label}
      {spec.type === "length" && (desk.plan?.inches ? ", inches" : ", cm")}
    </label>
  );
  return (
    <div class={`key key-${spec.type}${spec.wide ? " wide" : ""}`}>
      {label}
      {control()}
      {spec.help && <small>{spec.help}</small>}
      <Faults id={`${id}-fault`} mistakes={mistakes} />
    </div>
  );
}

interface FormProps {
  at: Path;
  keys: readonly Key[];
  /** Keys whose mistakes are shown by other forms; with "all", every key that has no field here. */
  elsewhere?: readonly string[] | "all";
  children?: ComponentChildren;
}

export function Form({ at, keys, elsewhere = [], children }: FormProps) {
  const { checker } = useStudio();
  const isLeftOver = ({ path }: Mistake) => {
    if (!path || !startsWith(path, at)) return false;
    if (elsewhere === "all") return samePath(path, at);
    return ![...keys.map(({ key }) => key), ...elsewhere].includes(String(path[at.length]));
  };
  return (
    <div class="key-form">
      {keys.map((spec) => (
        <Field key={[...at, spec.key].join()} at={at} spec={spec} />
      ))}
      {children}
      <Faults mistakes={checker.mistakes.filter(isLeftOver)} />
    </div>
  );
}
