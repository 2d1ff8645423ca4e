// The scenario's title, turns and conditions, and a way to bring in a club's house rules.
import { houseRulesIn } from "../home/hosting";
import { Form } from "./fields";
import { FileButton } from "./file-button";
import { withHouseRules } from "./house-rules";
import { forms } from "./keys";
import { useStudio } from "./studio";
import { textIn } from "./uploads";

/** A page cannot open a file by its name, so it asks for the one that the scenario names. */
export function NamedHouseRules() {
  const { desk } = useStudio();
  const { houseRulesName: name, houseRules } = desk;
  const choose = async (file: File) => {
    await houseRulesIn(file);
    desk.change({ houseRules: { name, text: await textIn(file) } });
  };
  if (!name) return null;
  return (
    <div class="row named-rules">
      <p class={houseRules ? "aside" : "fault"}>
        {houseRules
          ? `It is checked and played with your copy of ${name}. If you change that, choose it again.`
          : `To check or play this scenario here, choose its house rules, ${name}.`}
      </p>
      <FileButton label="Choose the house rules" onFile={choose} />
    </div>
  );
}

export function GamePanel() {
  const { desk } = useStudio();
  const copyIn = async (file: File) => {
    const text = await textIn(file);
    if (desk.plan) desk.write(withHouseRules(desk.plan, file.name, text));
  };
  return (
    <div class="stack">
      <Form at={[]} keys={forms.scenario} elsewhere="all" />
      <Form at={["conditions"]} keys={forms.conditions} />
      <h3>Your own rules</h3>
      <NamedHouseRules />
      <p class="aside">
        Timed events, and your own figures for the rules' tables, are written under <b>Text</b>. If your club keeps its
        figures in a file, they can be copied there.
      </p>
      <div class="row">
        <FileButton label="Copy in house rules" onFile={copyIn} />
      </div>
    </div>
  );
}
