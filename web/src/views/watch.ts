// Watching the optimal solution.

import { byId, create, explain, say, setVariables } from "../dom";
import {
  Effort,
  type Frame,
  pegName,
  type Setup,
  Solution,
  stated,
  type Statement,
  withPuzzle,
} from "../engine";
import type { Player } from "../player";
import type { Stage, View } from "../stage";

const LONGEST_CYCLE = 10;

export class WatchView implements View {
  private follow = byId<HTMLSelectElement>("follow");
  private parity = byId<HTMLInputElement>("parity");
  /** The pegs that the followed disk has visited lately. */
  private cycle: number[] = [];
  private lastStep = 0n;

  constructor(
    private stage: Stage,
    private player: Player,
  ) {
    this.parity.addEventListener("change", () => this.colour());
    this.follow.addEventListener("change", () => {
      this.colour();
      this.cycle = [];
      this.trace();
    });
  }

  enter(setup: Setup): void {
    const followed = Number(this.follow.value);
    this.follow.replaceChildren(
      ...Array.from(
        { length: setup.disks + 1 },
        (_, disk) => new Option(disk ? `disk ${disk}` : "no disk", String(disk), false, disk === followed),
      ),
    );
    this.colour();
    this.cycle = [];
    byId("calls").replaceChildren();
    byId("cycle").textContent = "";
    this.solve(stated(setup)).then(
      (solution) => {
        if (!solution) return;
        const length = BigInt(solution.length());
        const ending = `Solved in ${length.toLocaleString("en")} ${length === 1n ? "move" : "moves"}.`;
        this.player.load({
          solution,
          ending,
          tone: "good",
          onFrame: (frame, step) => this.onFrame(frame, step),
        });
      },
      (error) => say(explain(error), "bad"),
    );
  }

  leave(): void {
    this.stage.board.colour(false, 0);
  }

  key(key: string): boolean {
    return this.player.key(key);
  }

  private async solve(statement: Statement): Promise<Solution | undefined> {
    try {
      return withPuzzle(statement, (puzzle) => Solution.shortest(puzzle, Effort.Instant));
    } catch {
      const { searcher } = this.stage;
      const moves = await searcher.wait(
        "Searching for the shortest solution…",
        searcher.run("solve", statement, Effort.Unlimited),
      );
      return moves && withPuzzle(statement, (puzzle) => Solution.fromMoves(puzzle, moves));
    }
  }

  private colour(): void {
    this.stage.board.colour(this.parity.checked, Number(this.follow.value));
  }

  private onFrame({ calls, move }: Frame, step: bigint): void {
    const items = calls.map((call, depth) => {
      const item = create("li", call);
      setVariables(item, { depth: calls.length > 12 ? 0 : depth });
      return item;
    });
    const list = byId("calls");
    list.replaceChildren(
      ...(items.length
        ? items
        : [create("li", move ? "This move is not part of a recursion." : "No call yet.")]),
    );
    list.scrollTop = list.scrollHeight;
    // After a jump, the pegs in between are not known.
    if (step !== this.lastStep + 1n) this.cycle = [];
    this.lastStep = step;
    this.trace();
  }

  private trace(): void {
    const disk = Number(this.follow.value);
    const peg = this.stage.board.position?.stacks.findIndex((stack) => stack.includes(disk)) ?? -1;
    if (peg !== this.cycle.at(-1)) this.cycle = [...this.cycle, peg].slice(-LONGEST_CYCLE);
    byId("cycle").textContent = peg < 0 ? "" : `Disk ${disk}: ${this.cycle.map(pegName).join(" → ")}`;
  }
}
