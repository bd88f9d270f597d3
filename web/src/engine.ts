// The types of what hanoi-core hands over. All rules live there.

import { Puzzle } from "../generated/hanoi_web";

export { default as loadEngine, Game, Puzzle, Solution } from "../generated/hanoi_web";

export type Point = [number, number];

export interface Position {
  /** Bottom first. */
  stacks: number[][];
  letters: string;
  /** Its place in the state graph, on three pegs. */
  point: Point | null;
}

export interface Move {
  disk: number;
  from: number;
  to: number;
  text: string;
}

/** A puzzle as a person or a link states it. */
export interface Statement {
  disks?: number;
  pegs?: number;
  rules?: string;
  start?: string;
  goal?: string;
}

export interface Setup {
  disks: number;
  pegs: number;
  rules: string;
  start: Position;
  goal: Position;
}

export interface GameState {
  position: Position;
  moves: number;
  minimum: string | null;
  presumed: boolean;
  remaining: string | null;
  solved: boolean;
  summary: string;
}

export interface Frame {
  move: Move | null;
  position: Position;
  calls: string[];
}

export interface GraphNode {
  letters: string;
  point: Point;
  next: Point[];
}

export interface Graded {
  report: {
    verdict: string;
    legal_moves: number;
    first_mistake: number | null;
    error: { line: number | null; text: string | null } | null;
  };
  headline: string;
  remarks: string[];
  played: number[];
}

export const MAX_DISKS = 64;

export function parse<T>(json: string): T {
  return JSON.parse(json) as T;
}

export function withPuzzle<T>({ disks, pegs, rules, start, goal }: Statement, use: (puzzle: Puzzle) => T): T {
  const puzzle = new Puzzle(disks, pegs, rules, start, goal);
  try {
    return use(puzzle);
  } finally {
    puzzle.free();
  }
}

/** Throws if the statement is no puzzle, or one that the page cannot show. */
export function resolve(statement: Statement): Setup {
  const fits = (count: number | undefined) =>
    count === undefined || (Number.isInteger(count) && count >= 1 && count <= MAX_DISKS);
  if (!fits(statement.pegs)) throw new Error("a puzzle has 3 to 9 pegs");
  const setup = fits(statement.disks)
    ? withPuzzle(statement, (puzzle) => parse<Setup>(puzzle.describe()))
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
