// Watching the optimal solution.

import { byId, explain, onClick, say, setEnabled, setVariables } from "../dom";
import {
  Effort,
  type Moment,
  parse,
  pegName,
  type Point,
  type Setup,
  Solution,
  stated,
  type Statement,
  withPuzzle,
} from "../engine";
import { showPattern } from "../pattern";
import type { Player } from "../player";
import { buildTree, showFunction, showStack, showTree } from "../recursion";
import type { Stage, View } from "../stage";

const LONGEST_CYCLE = 10;
/** An index for the last moment before the next move. */
const LAST_MOMENT = 1000;

export class WatchView implements View {
  private follow = byId<HTMLSelectElement>("follow");
  private parity = byId<HTMLInputElement>("parity");
  private setup?: Setup;
  private solution?: Solution;
  private step = 0n;
  /** Which of the moments from this move to the next is shown, and how many there are. */
  private moment = { index: 0, count: 1 };
  private lesson: "recursion" | "pattern" = "recursion";
  private has = { recursion: false, pattern: false, tree: false };

  constructor(
    private stage: Stage,
    private player: Player,
  ) {
    for (const lesson of ["recursion", "pattern"] as const)
      onClick({
        [`tab-${lesson}`]: () => {
          this.lesson = lesson;
          this.showLesson();
          // The move's own caption replaces that of a call or a return.
          if (this.moment.index > 0) this.player.seek(this.step);
          this.showMoment(0);
        },
      });
    onClick({ "call-back": () => this.key(","), "call-forward": () => this.key(".") });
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
    this.has = { recursion: false, pattern: false, tree: false };
    this.showLesson();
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
    const { index, count } = this.moment;
    if (!this.has.recursion || (key !== "," && key !== ".")) return this.player.key(key);
    if (key === "." && index + 1 < count) this.seek(this.step, index + 1);
    else if (key === "." && this.step < BigInt(this.solution?.length() ?? 0)) this.seek(this.step + 1n, 0);
    else if (key === "," && index > 0) this.seek(this.step, index - 1);
    else if (key === "," && this.step > 0n) this.seek(this.step - 1n, LAST_MOMENT);
    return true;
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

  private show(solution: Solution, setup: Setup): void {
    const [length, { rules, pegs, disks }] = [BigInt(solution.length()), setup];
    const cycles = withPuzzle(stated(setup), (puzzle) => puzzle.cycles());
    const { calls, tree } = parse<Moment>(solution.moment("1", 0));
    // Under other rules, and after a search, the moves do not come from the textbook's calls.
    const recursion = rules === "classic" && length > 0n && (pegs === 3 || calls.length > 0);
    this.has = { recursion, pattern: cycles.length > 0, tree: tree.length > 0 };
    this.showLesson();
    buildTree(tree, (step, moment) => this.seek(BigInt(step), moment));
    byId("function").hidden = pegs > 3;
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
        showPattern(cycles, step, frame.move);
        this.showMoment(0);
        this.trace();
      },
    });
  }

  private get shown(): "recursion" | "pattern" | undefined {
    if (this.has[this.lesson]) return this.lesson;
    return this.has.recursion ? "recursion" : undefined;
  }

  private showLesson(): void {
    byId("lessons").hidden = !this.has.pattern;
    byId("stack").hidden = byId("by-call").hidden = this.shown !== "recursion";
    byId("tree").hidden = this.shown !== "recursion" || !this.has.tree;
    byId("pattern").hidden = this.shown !== "pattern";
    for (const lesson of ["recursion", "pattern"])
      byId(`tab-${lesson}`).ariaCurrent = String(lesson === this.shown);
  }

  private seek(step: bigint, moment: number): void {
    this.player.seek(step);
    this.showMoment(moment);
  }

  private showMoment(index: number): void {
    if (!this.solution) return;
    const moment = parse<Moment>(this.solution.moment(String(this.step), index));
    this.moment = { index: Math.min(index, moment.count - 1), count: moment.count };
    this.stage.board.carry(this.shown === "recursion" ? moment.carried : null);
    if (moment.caption) say(moment.caption);
    for (const show of [showFunction, showStack, showTree]) show(moment);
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
