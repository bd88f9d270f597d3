// Watching the optimal solution.

import { byId, create, explain, say, setEnabled, setVariables } from "../dom";
import {
  Effort,
  type Frame,
  parse,
  pegName,
  type Point,
  type Setup,
  Solution,
  stated,
  type Statement,
  withPuzzle,
} from "../engine";
import type { Player } from "../player";
import type { Stage, View } from "../stage";

const LONGEST_CYCLE = 10;
const DEEPEST_INDENTED = 12;

export class WatchView implements View {
  private follow = byId<HTMLSelectElement>("follow");
  private parity = byId<HTMLInputElement>("parity");
  private setup?: Setup;
  private solution?: Solution;
  private step = 0n;

  constructor(
    private stage: Stage,
    private player: Player,
  ) {
    this.parity.addEventListener("change", () => this.colour());
    this.follow.addEventListener("change", () => {
      this.colour();
      this.trace();
    });
  }

  enter(setup: Setup): void {
    if (setup !== this.setup) [this.setup, this.step] = [setup, 0n];
    const followed = Number(this.follow.value);
    this.follow.replaceChildren(
      ...Array.from(
        { length: setup.disks + 1 },
        (_, disk) => new Option(disk ? `disk ${disk}` : "no disk", String(disk), false, disk === followed),
      ),
    );
    this.colour();
    this.trace();
    byId("stack").hidden = true;
    setEnabled(["follow"], false);
    this.solve(stated(setup)).then(
      (solution) => solution && this.show(solution, setup),
      (error) => say(explain(error), "bad"),
    );
  }

  leave(): void {
    this.solution = undefined;
    this.stage.board.colour(false, 0);
  }

  key(key: string): boolean {
    return this.player.key(key);
  }

  goTo(point: Point): void {
    this.player.goTo(point);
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

  private show(solution: Solution, { rules, pegs, disks }: Setup): void {
    const length = BigInt(solution.length());
    // Under other rules, and after a search, the moves do not come from the textbook's calls.
    const hasCalls = () => pegs === 3 || parse<Frame>(solution.at("1")).calls.length > 0;
    byId("stack").hidden = !(rules === "classic" && length > 0n && hasCalls());
    setVariables(byId("calls"), { disks });
    setEnabled(["follow"], true);
    this.solution = solution;
    this.player.load({
      solution,
      ending: `Solved in ${length.toLocaleString("en")} ${length === 1n ? "move" : "moves"}.`,
      tone: "good",
      firstStep: this.step,
      onFrame: (frame, step) => {
        this.step = step;
        showCalls(frame);
        this.trace();
      },
    });
  }

  private colour(): void {
    this.stage.board.colour(this.parity.checked, Number(this.follow.value));
  }

  private trace(): void {
    const disk = Number(this.follow.value);
    const pegs = disk ? [...(this.solution?.visits(disk, String(this.step)) ?? [])] : [];
    const isCut = disk > 0 && (pegs.length > LONGEST_CYCLE || !this.solution?.tracesWhole(String(this.step)));
    const shown = pegs.slice(-LONGEST_CYCLE).map(pegName);
    const cycle = (isCut && shown.length ? ["…", ...shown] : shown).join(" → ");
    byId("cycle").textContent = cycle && `Disk ${disk}: ${cycle}`;
  }
}

function showCalls({ calls, move }: Frame): void {
  const items = calls.map((call, depth) => {
    const item = create("li", call);
    setVariables(item, { depth: calls.length > DEEPEST_INDENTED ? 0 : depth });
    return item;
  });
  const noCall = move ? `Disk ${move.disk} moves between two calls.` : "No call yet.";
  const list = byId("calls");
  list.replaceChildren(...(items.length ? items : [create("li", noCall)]));
  list.scrollTop = list.scrollHeight;
}
