// Putting things into English, and comparing what people type.

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const countOf = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listing = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

/** A value that is a word speaks for itself: "musket", but "attacks 3" and "save none". */
export const statInBrief = ({ name, value }: { name: string; value: string }) =>
  /^\p{L}/u.test(value) && !/^(none|unlimited|yes|no)$/.test(value) ? value : `${name} ${value}`;

/** Without capitals or accents. */
export const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A rule set's name as a heading: hyphens become spaces. */
export const rulesTitle = (rules: string) => capitalised(rules.replaceAll("-", " "));

export const dateOf = (milliseconds: number) =>
  new Date(milliseconds).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
