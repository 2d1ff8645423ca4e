// A field for an e-mail or web address, with its button. The server judges what is typed.
import { useState } from "preact/hooks";

interface AddressEntryProps {
  label: string;
  type: "email" | "url";
  action: string;
  onEnter(text: string): void;
}

export function AddressEntry({ label, type, action, onEnter }: AddressEntryProps) {
  const [text, setText] = useState("");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onEnter(text.trim());
      }}
    >
      <label class="field">
        <span class="dim">{label}</span>
        <span class="link-box">
          <input
            inputMode={type}
            autocapitalize="none"
            autocomplete={type === "email" ? "email" : "off"}
            maxLength={2000}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button type="submit">{action}</button>
        </span>
      </label>
    </form>
  );
}
