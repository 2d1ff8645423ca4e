// The rule set's page of the manual.
import { Dialog } from "../parts/dialog";
import { useAnswer } from "../parts/hooks";
import { ManualPage } from "../parts/markdown";
import { Refused } from "../parts/porch";
import { rulesTitle } from "../parts/words";
import { useSitting } from "../play/sitting";

export function RulesSheet({ onClose }: { onClose(): void }) {
  const { live } = useSitting();
  const { answer, refusal } = useAnswer(() => live.ask({ case: "rules", value: {} }, "rules"), []);
  return (
    <Dialog title={rulesTitle(live.view.rules)} wide onClose={onClose}>
      <Refused reason={refusal} />
      {answer && <ManualPage text={answer} />}
    </Dialog>
  );
}
