// What hanoi-core hands over. All rules live there.

import type { Point, Position, Setup } from "../../crates/web/shapes";
import { Puzzle } from "../generated/hanoi_web";

export type * from "../../crates/web/shapes";
export {
  default as loadEngine,
  Effort,
  Game,
  Puzzle,
  Solution,
  textbook,
  version,
} from "../generated/hanoi_web";

/** A puzzle as a person or a link states it. */
export interface Statement {
  disks?: number;
  pegs?: number;
  rules?: string;
  start?: string;
  goal?: string;
}

export const MAX_DISKS = 64;

/** The engine calls this while it searches. */
export function listenToProgress(listener: (done: number, unit: string, outlook?: string) => void): void {
  Object.assign(globalThis, { reportProgress: listener });
}

listenToProgress(() => {});

export function parse<T>(json: string): T {
  return JSON.parse(json) as T;
}

/** With `sizesYield`, a position that shows its disks or pegs overrides their numbers. */
export function withPuzzle<T>(
  { disks, pegs, rules, start, goal }: Statement,
  use: (puzzle: Puzzle) => T,
  sizesYield = false,
): T {
  const puzzle = new Puzzle(disks, pegs, rules, start, goal, sizesYield);
  try {
    return use(puzzle);
  } finally {
    puzzle.free();
  }
}

/** Throws if the statement is no puzzle, or one that the page cannot show. */
export function resolve(statement: Statement, sizesYield = false): Setup {
  const fits = (count: number | undefined) =>
    count === undefined || (Number.isInteger(count) && count >= 1 && count <= MAX_DISKS);
  if (!fits(statement.pegs)) throw new Error("a puzzle has 3 to 9 pegs");
  const setup = fits(statement.disks)
    ? withPuzzle(statement, (puzzle) => parse<Setup>(puzzle.describe()), sizesYield)
    : null;
  if (!setup || !fits(setup.disks)) throw new Error(`the page takes 1 to ${MAX_DISKS} disks`);
  return setup;
}

export function stated({ disks, pegs, rules, start, goal }: Setup): Required<Statement> {
  return { disks, pegs, rules, start: start.letters, goal: goal.letters };
}

export function pegName(index: number): string {
  return String.fromCharCode(65 + index);
}

/** The peg that has all the disks, if one has. */
export function towerPeg({ letters }: Position): string | undefined {
  return /^(.)\1*$/.exec(letters)?.[1];
}

export function isSolvedAtStart({ start, goal }: Setup): boolean {
  return start.letters === goal.letters;
}

/** A tower from the first peg to the last. */
export function hasUsualEnds({ start, goal, pegs }: Setup): boolean {
  return towerPeg(start) === pegName(0) && towerPeg(goal) === pegName(pegs - 1);
}

export function isSamePoint(one: Point, other: Point): boolean {
  return one[0] === other[0] && one[1] === other[1];
}
