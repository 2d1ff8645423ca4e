// A scenario of two turns that can be played to its end without a die, and the page's controls by their names.
import type { Locator, Page } from "playwright-core";

export const plainNames = { title: "The Ford", scouts: "Scouts", figure: "Ash", briefing: "Hold the ford at dawn." };

// Ash, marker 1, is 12 cm from the ford, and a march is 16. Nobody is within the 10 cm at which markers are spotted.
export function fordScenario(names = plainNames): string {
  const quoted = JSON.stringify;
  return `
title = ${quoted(names.title)}
rules = "night-skirmish"
turns = 2
conditions = { night = "half-moon" }
table = { width = 80, height = 50 }
objectives = [{ name = "The ford", at = [30, 20], radius = 5, points = 5 }]

[[sides]]
id = "scouts"
name = ${quoted(names.scouts)}
briefing = ${quoted(names.briefing)}
false_markers = [{ marker = 3, at = [10, 40] }]
[[sides.sections]]
name = "Patrol"
figures = [
  { name = ${quoted(names.figure)}, weapon = "musket", marker = 1, at = [18, 20] },
  { name = "Birch", weapon = "musket", marker = 2, at = [10, 30] },
]

[[sides]]
id = "guards"
name = "Guards"
false_markers = [{ marker = 22, at = [45, 30] }]
[[sides.sections]]
name = "Post"
figures = [{ name = "Crow", weapon = "musket", marker = 21, at = [65, 20] }]
`;
}

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });

export const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

/** The lines of the open Reports or Chat panel that hold the text. */
export const lines = (page: Page, text: string | RegExp) => page.locator(".scroll li").filter({ hasText: text });

export const prompted = (page: Page, text: string) => page.locator(".prompt-bar").getByText(text).waitFor();

export async function fromMenu(page: Page, name: string): Promise<void> {
  await page.getByText("Menu", { exact: true }).click();
  await button(page.locator(".menu"), name).click();
}

export async function typeOrder(page: Page, order: string): Promise<void> {
  await page.getByLabel("Typed order").fill(order);
  await page.getByLabel("Typed order").press("Enter");
}

export async function say(page: Page, text: string): Promise<void> {
  await page.getByLabel("Message").fill(text);
  await button(page, "Say").click();
}

/** Ends a turn in which no order was given, which the page asks about. */
export async function pass(page: Page): Promise<void> {
  await button(page, "End turn").click();
  await button(page.getByRole("dialog"), "End turn").click();
}
