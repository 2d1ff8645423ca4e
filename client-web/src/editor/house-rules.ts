// Lays a club's house rules under a scenario's conditions, or copies them in so that it needs no second file.
import { Refusal } from "../session/refusal";
import { drawnRules, foldedKey } from "./keys";
import { type Plan, planOf } from "./plan";
import { read } from "./reading";
import { isTable, type Table, textAt, withValue } from "./tree";

/** Where both give a key, the scenario's is used, as it is by the server. */
function merged(own: Table, house: Table): Table {
  let result = own;
  for (const [key, value] of Object.entries(house)) {
    const ownKey = Object.keys(own).find((other) => foldedKey(other) === foldedKey(key));
    const ownValue = ownKey === undefined ? undefined : own[ownKey];
    if (ownKey === undefined) result = withValue(result, [key], value);
    else if (isTable(ownValue) && isTable(value)) result = withValue(result, [ownKey], merged(ownValue, value));
  }
  return result;
}

export const conditionsOf = (scenario: Table, house: Table): Table =>
  merged(isTable(scenario.conditions) ? scenario.conditions : {}, isTable(house.conditions) ? house.conditions : {});

export function withHouseRules({ tree, inches }: Plan, name: string, text: string): Table {
  const { tree: house, brokenAt } = read(text);
  if (!house) throw new Refusal(`${name} stops being TOML on line ${brokenAt}.`);
  const rules = textAt(house, ["rules"]) || drawnRules;
  if (foldedKey(rules) !== drawnRules) throw new Refusal(`${name} is for ${rules}, and this is for ${drawnRules}.`);
  const stray = Object.keys(house).find((key) => !["title", "rules", "units", "conditions"].includes(key));
  if (stray !== undefined || !isTable(house.conditions)) {
    throw new Refusal(`${name} is not a file of house rules, which has all its figures under [conditions].`);
  }
  if (planOf(house).inches !== inches) {
    throw new Refusal(`${name} is in ${inches ? "cm" : "inches"}. First measure the table so, under Map.`);
  }
  return withValue(withValue(tree, ["house_rules"], undefined), ["conditions"], conditionsOf(tree, house));
}
