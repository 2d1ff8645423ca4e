// Hearing of one's turn with the page closed: by e-mail, or by a webhook. The server says if it offers neither.
import { useState } from "preact/hooks";
import { AddressEntry } from "../parts/address-entry";
import { useErrand } from "../parts/hooks";
import { Refused } from "../parts/porch";
import { useSitting } from "../play/sitting";
import { type Keys, Keys_Address_Gets, MailChoice_Action } from "../wire";

const whatItGets: Record<Keys_Address_Gets, string> = {
  [Keys_Address_Gets.UNCONFIRMED]: "waiting for your reply",
  [Keys_Address_Gets.REPORTS]: "gets reports",
  [Keys_Address_Gets.NOTICES]: "gets notices only",
  [Keys_Address_Gets.STOPPED]: "stopped",
};

export function Post({ keys, onChange }: { keys: Keys | undefined; onChange(): void }) {
  const { live } = useSitting();
  const errand = useErrand();
  const [done, setDone] = useState("");
  const mail = async (action: MailChoice_Action, address: string) => {
    await live.ask({ case: "mail", value: { action, address } }, "keys");
    onChange();
  };
  const act = (work: () => Promise<unknown>, success = "") =>
    errand.run(async () => {
      setDone("");
      await work();
      setDone(success);
    });
  const change = (name: string, action: MailChoice_Action, address: string) => (
    <button type="button" class="inline" onClick={() => act(() => mail(action, address))}>
      {name}
    </button>
  );
  const hook = (url: string) => live.ask({ case: "webhook", value: url }, "pong");
  return (
    <section class="stack">
      <h3>When it is your turn</h3>
      {keys?.addresses.map(({ address, gets }) => (
        <div key={address} class="row">
          {address} <span class="tag">{whatItGets[gets]}</span>
          {gets === Keys_Address_Gets.REPORTS && change("Notices only", MailChoice_Action.NOTICES, address)}
          {gets > Keys_Address_Gets.REPORTS && change("Send reports", MailChoice_Action.REPORTS, address)}
          {change("Remove", MailChoice_Action.STOP, address)}
        </div>
      ))}
      <AddressEntry
        label="An e-mail address, to get reports and give orders by reply"
        type="email"
        action="Add"
        onEnter={(address) => act(() => mail(MailChoice_Action.JOIN, address), "A mail is on its way. Reply to it.")}
      />
      <AddressEntry
        label="A webhook for Discord, Slack or ntfy; leave it empty for none"
        type="url"
        action="Set"
        onEnter={(url) => act(() => hook(url), url ? "The webhook is set." : "The seat has no webhook now.")}
      />
      <Refused reason={errand.refusal} />
      {done && <p role="status">{done}</p>}
    </section>
  );
}
