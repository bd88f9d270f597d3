// The solutions that the Explore view can go to: all of them, or the first that a walk finds.

import { type Numbered, type Setup, stated } from "./engine";
import type { Foreground } from "./foreground";

const MAX_WALKED_SOLUTIONS = 5000;
/** Fewer solutions are walked when each is long. */
const MAX_STEPS_IN_ALL = 1_000_000;

export type Wish = { number: bigint } | { length: number } | "random";

export interface Catalogue {
  /** In order of length. */
  counts: Map<number, bigint>;
  total: bigint;
  isComplete: boolean;
  /** Gives undefined if it was cancelled. */
  find(wish: Wish): Promise<Numbered | undefined>;
}

/** Gives undefined if it was cancelled. */
export function openCatalogue(setup: Setup, searcher: Foreground): Promise<Catalogue | undefined> {
  return (setup.pegs === 3 && setup.rules === "classic" ? counted : walked)(setup, searcher);
}

async function counted(setup: Setup, searcher: Foreground): Promise<Catalogue | undefined> {
  const rows = await searcher.wait("Counting the solutions…", searcher.run("lengths", stated(setup)));
  if (!rows) return undefined;
  const counts = new Map(rows.map(([length, count]) => [length, BigInt(count)]));
  const find = (wish: Wish) => {
    const seed = wish === "random" ? Math.floor(Math.random() * 2 ** 32) : undefined;
    const skip = wish !== "random" && "number" in wish ? String(wish.number - 1n) : undefined;
    const length = wish !== "random" && "length" in wish ? wish.length : undefined;
    return searcher.wait("Finding it…", searcher.run("pick", stated(setup), skip, length, seed));
  };
  return { counts, total: [...counts.values()].reduce((a, b) => a + b, 0n), isComplete: true, find };
}

async function walked(setup: Setup, searcher: Foreground): Promise<Catalogue | undefined> {
  const positions = setup.pegs ** setup.disks;
  const limit = Math.min(MAX_WALKED_SOLUTIONS, Math.ceil(MAX_STEPS_IN_ALL / positions / 100) * 100);
  const found = await searcher.wait(
    "Walking the game tree…",
    searcher.run("explore", stated(setup), limit + 1),
  );
  if (!found) return undefined;
  const solutions = found.slice(0, limit);
  const lengths = solutions.map((moves) => moves.length / 3);
  const counts = new Map<number, bigint>();
  for (const length of [...lengths].sort((a, b) => a - b))
    counts.set(length, (counts.get(length) ?? 0n) + 1n);
  const indexOf = (wish: Wish) => {
    if (wish === "random") return Math.floor(Math.random() * solutions.length);
    return "number" in wish ? Number(wish.number) - 1 : lengths.indexOf(wish.length);
  };
  const find = (wish: Wish) => {
    const index = indexOf(wish);
    const moves = solutions[index];
    return Promise.resolve(moves && { number: String(index + 1), moves });
  };
  return { counts, total: BigInt(solutions.length), isComplete: found.length <= limit, find };
}
