// The puzzle in the address. Links that have been shared must open for good, so a change here
// needs a new version, and has to keep reading the old ones.

import { resolve, type Setup, stated } from "./engine";

const VERSION = "1";
const KEYS = ["disks", "pegs", "rules", "start", "goal"];

export const VIEWS = ["play", "watch", "explore", "check"] as const;
export type ViewName = (typeof VIEWS)[number];

export function spellPuzzle(setup: Setup): string {
  const parts = Object.entries(stated(setup)).map(([key, value]) => `${key}=${value}`);
  return parts.join("&");
}

export function writeLink(setup: Setup, view: ViewName): string {
  return `#v=${VERSION}&view=${view}&${spellPuzzle(setup)}`;
}

/** A link that was copied out of a sentence may have brought its punctuation along. */
export function readLink(hash: string): { setup: Setup; view: ViewName } {
  try {
    return readExactly(hash);
  } catch {
    return readExactly(hash.replace(/[.,;:!?)]+$/, ""));
  }
}

/** A link with a version was written by the page and has every key. One without was typed, and may leave some out. */
function readExactly(hash: string): { setup: Setup; view: ViewName } {
  const given = new URLSearchParams(hash.slice(1));
  const [version, viewName] = [given.get("v"), given.get("view") ?? "play"];
  const view = VIEWS.find((name) => name === viewName);
  const keys = [...given.keys()];
  if (version !== null && version !== VERSION) throw new Error("it is from another version of this page");
  if (!view || keys.some((key, index) => !["v", "view", ...KEYS].includes(key) || keys.indexOf(key) < index))
    throw new Error("part of it makes no sense");
  const text = (key: string) => given.get(key) ?? undefined;
  const number = (key: string) => (given.has(key) ? Number(given.get(key)) : undefined);
  const setup = resolve({
    disks: number("disks"),
    pegs: number("pegs"),
    rules: text("rules"),
    start: text("start"),
    goal: text("goal"),
  });
  // A goal cut down to one letter would pass for a tower.
  const isGoalCut = text("goal")?.length === 1 && setup.disks > 1;
  if (version && (KEYS.some((key) => !given.has(key)) || isGoalCut)) throw new Error("it has been cut short");
  return { setup, view };
}
