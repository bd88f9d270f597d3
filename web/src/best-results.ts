// The fewest moves in which the visitor has solved each puzzle.

import { byId, counted, create } from "./dom";
import { type Setup } from "./engine";
import { spellPuzzle } from "./link";
import { hasShape, lasting } from "./storage";
import { namePuzzle } from "./task";

const KEY = "hanoi-best";
const MOST_KEPT = 200;
const MOST_SHOWN = 6;

interface Result {
  /** As in a link. */
  puzzle: string;
  name: string;
  moves: number;
  isMinimum: boolean;
}

let ofThisVisit: Result[] = [];

/** The latest first. */
function results(): Result[] {
  const stored = lasting.readJson(KEY);
  const isResult = (value: unknown) => hasShape(value, { puzzle: "string", name: "string", moves: "number" });
  return Array.isArray(stored) ? (stored.filter(isResult) as Result[]) : ofThisVisit;
}

export function bestMoves(setup: Setup): number | undefined {
  return results().find(({ puzzle }) => puzzle === spellPuzzle(setup))?.moves;
}

export function recordResult(setup: Setup, moves: number, isMinimum: boolean): void {
  if (moves > (bestMoves(setup) ?? Infinity)) return;
  const result = { puzzle: spellPuzzle(setup), name: namePuzzle(setup), moves, isMinimum };
  ofThisVisit = [result, ...results().filter(({ puzzle }) => puzzle !== result.puzzle)].slice(0, MOST_KEPT);
  lasting.store(KEY, JSON.stringify(ofThisVisit));
}

export function showBestResults(): void {
  const item = ({ puzzle, name, moves, isMinimum }: Result) => {
    const element = create("li");
    const link = Object.assign(create("a", name), { href: `#${puzzle}` });
    element.append(link, create("span", `${counted(moves, "move")}${isMinimum ? ", the minimum ★" : ""}`));
    return element;
  };
  const shown = results().slice(0, MOST_SHOWN);
  byId("best").replaceChildren(...shown.map(item));
  byId("no-best").hidden = shown.length > 0;
}
