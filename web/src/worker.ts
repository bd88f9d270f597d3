// Everything that can take long. The page cancels a job by ending the worker.

import {
  type Effort,
  type Graded,
  loadEngine,
  type Numbered,
  parse,
  type Puzzle,
  Solution,
  withPuzzle,
  type Statement,
} from "./engine";

const MAX_REPLAYED_MOVES = 300_000;
const MAX_SEARCHED_MOVES = 1_000_000;

const jobs = {
  solve(puzzle: Puzzle, effort: Effort): Uint32Array {
    const solution = Solution.shortest(puzzle, effort);
    const moves = solution.moves(MAX_SEARCHED_MOVES);
    solution.free();
    return moves;
  },
  random: (puzzle: Puzzle, seed: number): string => puzzle.random(seed),
  explore: (puzzle: Puzzle, limit: number): number[][] => parse(puzzle.explore(limit)),
  lengths: (puzzle: Puzzle): [number, number | string][] => parse(puzzle.lengths()),
  pick: (puzzle: Puzzle, skip?: string, length?: number, seed?: number): Numbered =>
    parse(puzzle.pick(skip, length, seed)),
  check: (puzzle: Puzzle, text: string, pegNames?: string): Graded =>
    parse(puzzle.check(text, pegNames, MAX_REPLAYED_MOVES)),
};

export type Jobs = typeof jobs;
export type Reply = { result: unknown } | { error: string };

const ready = loadEngine();

self.onmessage = async ({
  data,
}: MessageEvent<{ job: keyof Jobs; statement: Statement; rest: unknown[] }>) => {
  let reply: Reply;
  try {
    await ready;
    const job = jobs[data.job] as (puzzle: Puzzle, ...rest: unknown[]) => unknown;
    reply = { result: withPuzzle(data.statement, (puzzle) => job(puzzle, ...data.rest)) };
  } catch (error) {
    reply = {
      error:
        error instanceof WebAssembly.RuntimeError
          ? "the browser ran out of memory"
          : (error as Error).message,
    };
  }
  self.postMessage(reply);
};
