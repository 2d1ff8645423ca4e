// A link to pass on: to copy, or to photograph with a phone.
import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";

export function LinkBox({ label, link }: { label: string; link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = () => {
    field.current?.select();
    // A page on plain http has no `navigator.clipboard`; this works everywhere.
    setCopied(document.execCommand("copy"));
    setTimeout(() => setCopied(false), 2000);
  };
  return (
    <div class="link-box">
      <input ref={field} readOnly aria-label={label} value={link} onFocus={(event) => event.currentTarget.select()} />
      <button type="button" aria-live="polite" onClick={copy}>
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

export function QrCode({ link }: { link: string }) {
  const { data, size } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={squares.join("")} />
    </svg>
  );
}

/** Says so if this page's address, and so each link that it makes, means nothing on another machine. */
export function LoopbackWarning() {
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)) return null;
  return (
    <p class="aside">
      Links to {location.hostname} work on this computer alone. For another, start the server with <code>--lan</code>{" "}
      and use the address that it prints.
    </p>
  );
}
