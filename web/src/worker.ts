// Everything that can take long. The page cancels a job by ending the worker.

import {
  type Effort,
  type Graded,
  listenToProgress,
  loadEngine,
  type Numbered,
  parse,
  type Puzzle,
  Solution,
  withPuzzle,
  type Statement,
} from "./engine";
import { type MarkedLines, markLines } from "./marked-lines";

const MAX_REPLAYED_MOVES = 300_000;
const MAX_SEARCHED_MOVES = 1_000_000;
const REPORT_INTERVAL = 100;

const jobs = {
  solve(puzzle: Puzzle, effort: Effort): Uint32Array {
    const solution = Solution.shortest(puzzle, effort);
    const [length, moves] = [BigInt(solution.length()), solution.moves(MAX_SEARCHED_MOVES)];
    solution.free();
    if (length > MAX_SEARCHED_MOVES)
      throw new Error(
        `the shortest solution has ${length.toLocaleString("en")} moves, and after a search the page takes a million; hanoi solve lists them all`,
      );
    return moves;
  },
  explore: (puzzle: Puzzle, limit: number): number[][] => parse(puzzle.explore(limit)),
  lengths: (puzzle: Puzzle): [number, number | string][] => parse(puzzle.lengths()),
  pick: (puzzle: Puzzle, skip?: string, length?: number, seed?: number): Numbered =>
    parse(puzzle.pick(skip, length, seed)),
  check(
    puzzle: Puzzle,
    text: string,
    pegNames: string | undefined,
    hasAnyGoal: boolean,
    hasDiskZero: boolean,
  ): Checked {
    const graded = parse<Graded>(puzzle.check(text, pegNames, hasAnyGoal, hasDiskZero, MAX_REPLAYED_MOVES));
    return { ...graded, reply: null, lines: markLines(graded.reply ?? text, graded) };
  },
};

export type Checked = Graded & { lines: MarkedLines };
export type Request = { job: keyof Jobs; statement: Statement; rest: unknown[] };
export type Progress = { done: number; unit: string; outlook?: string };
export type Jobs = typeof jobs;
export type Reply = { result: unknown } | { error: string };

const ready = loadEngine();

let lastReport = 0;
listenToProgress((done, unit, outlook) => {
  if (performance.now() - lastReport < REPORT_INTERVAL) return;
  lastReport = performance.now();
  self.postMessage({ done, unit, outlook } satisfies Progress);
});

self.onmessage = async ({ data }: MessageEvent<Request>) => {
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
