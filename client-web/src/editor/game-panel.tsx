// The scenario's title, turns and conditions, and a way to bring in a club's house rules.
import { Form } from "./fields";
import { FileButton } from "./file-button";
import { withHouseRules } from "./house-rules";
import { forms } from "./keys";
import { useStudio } from "./studio";
import { textAt } from "./tree";
import { textIn } from "./uploads";

export function GamePanel() {
  const { desk } = useStudio();
  const named = desk.plan && textAt(desk.plan.tree, ["house_rules"]);
  const copyIn = async (file: File) => {
    const text = await textIn(file);
    if (desk.plan) desk.write(withHouseRules(desk.plan, file.name, text));
  };
  return (
    <div class="stack">
      <Form at={[]} keys={forms.scenario} elsewhere="all" />
      <Form at={["conditions"]} keys={forms.conditions} />
      <h3>Your own rules</h3>
      {named && <p class="fault">To check or play this scenario here, copy in its house rules, {named}.</p>}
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
