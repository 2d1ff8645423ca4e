// The verbs' patterns, as view.proto describes them. They serve for help and forms; only the server reads an order.
import { folded } from "../parts/words";
import type { Verb } from "../wire";

/** A keyword has spellings, and a slot has none. */
export interface Part {
  /** The slot's name, or the keyword's first spelling. */
  word: string;
  spellings: string[];
}

interface Clause {
  parts: Part[];
  optional: boolean;
}

export const isSlot = (part: Part) => part.spellings.length === 0;

export const wordsOf = (line: string) => line.split(/\s+/).filter(Boolean);

function partOf(word: string): Part {
  const spellings = /^[A-Z]/.test(word) ? [] : word.split("|");
  return { word: spellings[0] ?? word, spellings };
}

export function clausesOf(pattern: string): Clause[] {
  return pattern.split(/[[\]]/).map((text, index) => ({ parts: wordsOf(text).map(partOf), optional: index % 2 === 1 }));
}

/** Every way to take or leave the parts in brackets. */
function formsOf(pattern: string): Part[][] {
  return clausesOf(pattern).reduce<Part[][]>(
    (heads, { parts, optional }) =>
      heads.flatMap((head) => (optional ? [[...head, ...parts], head] : [[...head, ...parts]])),
    [[]],
  );
}

/** With only the first spelling of each keyword. */
export const asShown = (pattern: string) => pattern.replace(/\|[^\s\]]+/g, "");

export function slotsOf(pattern: string): { name: string; optional: boolean }[] {
  return clausesOf(pattern).flatMap(({ parts, optional }) =>
    parts.filter(isSlot).map(({ word }) => ({ name: word, optional })),
  );
}

/** The order that a pattern makes with these words in its slots. A part in brackets is there only for its slots' sake. */
export function filled(pattern: string, slots: Record<string, string | undefined>): string {
  const textOf = (part: Part) => (isSlot(part) ? (slots[part.word]?.trim() ?? "") : part.word);
  return clausesOf(pattern)
    .filter(({ parts, optional }) => !optional || parts.some((part) => isSlot(part) && textOf(part)))
    .flatMap(({ parts }) => parts.map(textOf))
    .join(" ");
}

export function verbOf(verbs: Verb[], line: string): Verb | undefined {
  const first = folded(wordsOf(line)[0] ?? "");
  return verbs.find((verb) => verb.patterns.some((pattern) => formsOf(pattern)[0]?.[0]?.spellings.includes(first)));
}

interface Fit {
  form: Part[];
  /** How many of its parts the words have reached. */
  reached: number;
}

// Each word fills the next part if it can, and otherwise lengthens the slot before it.
function fitsOf(verbs: Verb[], words: string[]): Fit[] {
  return verbs
    .flatMap((verb) => verb.patterns.flatMap(formsOf))
    .flatMap((form) => {
      let reached = 0;
      for (const word of words) {
        const [last, next] = [form[reached - 1], form[reached]];
        if (next && (isSlot(next) || next.spellings.includes(folded(word)))) ++reached;
        else if (!last || !isSlot(last)) return [];
      }
      return [{ form, reached }];
    });
}

/** What may follow these finished words, each once. */
export function expectedAfter(verbs: Verb[], words: string[]): Part[] {
  const parts = fitsOf(verbs, words).flatMap(({ form, reached }) => form[reached] ?? []);
  return [...new Map(parts.map((part) => [part.word, part])).values()];
}

export function isWholeOrder(verbs: Verb[], line: string): boolean {
  return fitsOf(verbs, wordsOf(line)).some(({ form, reached }) => reached === form.length);
}

/** A whole order made of keywords alone, such as "deploy auto". */
export function isFixedOrder(verbs: Verb[], line: string): boolean {
  return fitsOf(verbs, wordsOf(line)).some(({ form, reached }) => reached === form.length && !form.some(isSlot));
}
