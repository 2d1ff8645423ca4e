// An order that waits for the umpire: let it stand, throw again, set the faces, or turn it down.
import { Dice } from "../parts/dice";
import { isOffered, useSitting } from "../play/sitting";

export function HeldOrder({ prompt }: { prompt: string }) {
  const { live, offers, give } = useSitting();
  // The prompt's first sentence lists the commands, for which there are buttons here.
  const what = prompt.slice(prompt.indexOf(". ") + 1);
  const [, sides, faces] = /d(\d+) rolled (\d+(?: \d+)*)/.exec(what) ?? [];
  const rolled = isOffered(offers, "reroll");
  const rule = (form: HTMLFormElement | null, order: string) => {
    const reason = form && String(new FormData(form).get("reason")).trim();
    void give(reason ? `${order} because ${reason}` : order);
  };
  const button = (name: string, order: string, look?: string) => (
    <button type="button" class={look} onClick={(event) => rule(event.currentTarget.form, order)}>
      {name}
    </button>
  );
  return (
    <form
      class="held"
      aria-label="Held order"
      onSubmit={(event) => {
        event.preventDefault();
        rule(event.currentTarget, `set roll to ${new FormData(event.currentTarget).get("faces")}`);
      }}
    >
      <p role="status">
        <span class="tag">held</span>
        {rolled && faces && <Dice roll={{ sides: Number(sides), faces: faces.split(" ").map(Number), natural: [] }} />}
        <span>{what}</span>
      </p>
      <fieldset class="row" disabled={live.unanswered.length > 0}>
        {button("Accept", "accept", "primary")}
        {rolled && button("Reroll", "reroll")}
        {button("Reject", "reject")}
        {rolled && (
          <span class="link-box">
            <input name="faces" aria-label="Faces" placeholder="Faces" size={6} autocomplete="off" required />
            <button type="submit">Set</button>
          </span>
        )}
        <input name="reason" aria-label="Reason" placeholder="Reason, if any" autocomplete="off" />
      </fieldset>
    </form>
  );
}
