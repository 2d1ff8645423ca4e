// Starting a game of the scenario as it stands.
import { useState } from "preact/hooks";
import type { HostedGame, Terms } from "../home/hosting";
import { Invitations } from "../home/invitations";
import { LevelChoice } from "../home/level";
import { AgainstTheComputer, SetUp } from "../home/new-game";
import { Dialog } from "../parts/dialog";
import type { Side } from "../wire";

interface PlayNowProps {
  hostKey: string;
  title: string;
  terms: Terms;
  /** Those at which one may sit against the computer. */
  sides: readonly Side[];
  onClose(): void;
}

export function PlayNow({ hostKey, title, terms, sides, onClose }: PlayNowProps) {
  const [step, setStep] = useState<"choosing" | "friends" | HostedGame>(sides.length > 0 ? "choosing" : "friends");
  if (typeof step === "object") return <Invitations hosted={step} onClose={onClose} />;
  if (step === "friends")
    return <SetUp chosen={{ title, terms }} hostKey={hostKey} onStarted={setStep} onClose={onClose} />;
  return (
    <Dialog title={title} onClose={onClose}>
      <AgainstTheComputer terms={{ ...terms, hostKey }} sides={sides} />
      <LevelChoice />
      <p class="aside">The draft stays in this browser, for you to come back to.</p>
      <div class="row end">
        <button type="button" onClick={() => setStep("friends")}>
          Set up for friends
        </button>
      </div>
    </Dialog>
  );
}
