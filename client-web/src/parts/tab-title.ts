// The browser tab's title and icon, which tell a player who is elsewhere that he is wanted.
import { useEffect } from "preact/hooks";

const plainIcon = "/assets/icon.svg";
const callingIcon = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" rx="14" fill="#f0b95a"/>' +
    '<path d="m32 4 6 22 22 6-22 6-6 22-6-22-22-6 22-6z" fill="#14130f"/></svg>',
)}`;

/** `call` is why the player is wanted, or empty. */
export function useTabTitle(title: string, call = ""): void {
  useEffect(() => {
    document.title = call ? `● ${call} · ${title}` : title;
    document.querySelector("link[rel=icon]")?.setAttribute("href", call ? callingIcon : plainIcon);
  }, [title, call]);
}
