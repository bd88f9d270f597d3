// Stepping through the explorer's solutions.

import { byId, explain, onClick, say } from "../dom";
import { type Setup, Solution, stated, withPuzzle } from "../engine";
import type { Player } from "../player";
import type { Stage, View } from "../stage";

const MAX_SOLUTIONS = 5000;
const MAX_POSITIONS = 3 ** 7;
/** Fewer solutions are listed when each is long. */
const MAX_STEPS_IN_ALL = 1_000_000;

export class ExploreView implements View {
  private setup?: Setup;
  private solutions: number[][] = [];
  private number = byId<HTMLInputElement>("number");

  constructor(
    private stage: Stage,
    private player: Player,
  ) {
    const extreme = (pick: (...lengths: number[]) => number) => {
      const lengths = this.solutions.map((moves) => moves.length);
      this.show(lengths.indexOf(pick(...lengths)));
    };
    onClick({
      previous: () => this.show(this.number.valueAsNumber - 2),
      next: () => this.show(this.number.valueAsNumber),
      shortest: () => extreme(Math.min),
      longest: () => extreme(Math.max),
    });
    this.number.addEventListener("change", () =>
      this.show(Math.min(Math.max(this.number.valueAsNumber, 1), this.solutions.length) - 1),
    );
  }

  enter(setup: Setup): void {
    const last = setup === this.setup ? this.number.valueAsNumber - 1 : 0;
    [this.setup, this.solutions] = [setup, []];
    byId("total").textContent = "";
    const strictly =
      setup.rules === "classic" ? ", never moves a disk twice in a row, and wins as soon as it can" : "";
    byId("walk").textContent =
      `Found by brute force: each way to the goal that repeats no position${strictly}.`;
    const positions = setup.pegs ** setup.disks;
    if (positions > MAX_POSITIONS)
      return say(
        `Brute force is for small puzzles: on ${setup.pegs} pegs, up to ${Math.floor(Math.log(MAX_POSITIONS + 1) / Math.log(setup.pegs))} disks.`,
      );
    const limit = Math.min(MAX_SOLUTIONS, Math.ceil(MAX_STEPS_IN_ALL / positions / 100) * 100);
    const { searcher } = this.stage;
    searcher.wait("Walking the game tree…", searcher.run("explore", stated(setup), limit + 1)).then(
      (solutions) => {
        if (!solutions) return;
        this.solutions = solutions.slice(0, limit);
        this.number.max = String(this.solutions.length);
        byId("total").textContent =
          `of ${solutions.length > limit ? "the first " : ""}${this.solutions.length.toLocaleString("en")}`;
        for (const id of ["Shortest", "Longest"])
          byId(id.toLowerCase()).textContent = solutions.length > limit ? `${id} of these` : id;
        this.show(last);
      },
      (error) => say(explain(error), "bad"),
    );
  }

  leave(): void {
    this.solutions = [];
  }

  key(key: string): boolean {
    return this.player.key(key);
  }

  /** Goes round at both ends. */
  private show(wanted: number): void {
    const index = ((Math.trunc(wanted) || 0) + this.solutions.length) % this.solutions.length;
    const moves = this.solutions[index];
    if (!moves || !this.setup) return;
    this.number.value = String(index + 1);
    const solution = withPuzzle(stated(this.setup), (puzzle) =>
      Solution.fromMoves(puzzle, Uint32Array.from(moves)),
    );
    const summary = `Solution ${index + 1} takes ${solution.length()} ${moves.length === 3 ? "move" : "moves"}.`;
    this.player.load({ solution, ending: summary, tone: "good" });
    say(summary);
  }
}
