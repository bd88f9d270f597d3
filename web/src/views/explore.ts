// Going to any of the explorer's solutions.

import { type Catalogue, openCatalogue, type Wish } from "../catalogue";
import { briefly, byId, counted, explain, onClick, say, setEnabled } from "../dom";
import { type Point, type Setup, Solution, stated, withPuzzle } from "../engine";
import { LengthChart } from "../length-chart";
import type { Player } from "../player";
import type { Stage, View } from "../stage";

const MAX_POSITIONS = 3 ** 7;
const CONTROLS = ["previous", "number", "next", "shortest", "longest", "any-solution"];

export class ExploreView implements View {
  private setup?: Setup;
  private catalogue?: Catalogue;
  /** The number of the solution that is shown, or on its way. */
  private current = 1n;
  private number = byId<HTMLTextAreaElement>("number");
  private isEdited = false;
  private chart = new LengthChart((length) => this.show({ length }));

  constructor(
    private stage: Stage,
    private player: Player,
  ) {
    const extreme = (place: number) => {
      const length = [...(this.catalogue?.counts.keys() ?? [])].at(place);
      if (length !== undefined) this.show({ length });
    };
    onClick({
      previous: () => this.step(-1n),
      next: () => this.step(1n),
      shortest: () => extreme(0),
      longest: () => extreme(-1),
      "any-solution": () => this.show("random"),
    });
    // The box keeps the focus, so that an arrow finds what was typed still unused.
    for (const id of ["previous", "next"])
      byId(id).addEventListener("mousedown", (event) => this.isEdited && event.preventDefault());
    this.number.addEventListener("input", () => {
      this.isEdited = true;
      this.fitNumber();
    });
    this.number.addEventListener("blur", () => this.isEdited && this.showTyped());
    this.number.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.showTyped();
    });
    addEventListener("resize", () => this.fitNumber());
  }

  enter(setup: Setup): void {
    if (setup !== this.setup) this.current = 1n;
    [this.setup, this.catalogue] = [setup, undefined];
    byId("total").textContent = "";
    this.chart.show(new Map());
    setEnabled(CONTROLS, false);
    const strictly =
      setup.rules === "classic" ? ", never moves a disk twice in a row, and wins as soon as it can" : "";
    byId("walk").textContent = `Each way to the goal that repeats no position${strictly}.`;
    if (setup.pegs ** setup.disks > MAX_POSITIONS)
      return say(
        `This view is for small puzzles: on ${setup.pegs} pegs, up to ${Math.floor(Math.log(MAX_POSITIONS + 1) / Math.log(setup.pegs))} disks.`,
      );
    openCatalogue(setup, this.stage.searcher).then((catalogue) => {
      if (!catalogue) return;
      this.catalogue = catalogue;
      setEnabled(CONTROLS, true);
      const { counts, total, isComplete } = catalogue;
      byId("total").textContent = `of ${isComplete ? "" : "the first "}${briefly(total)}`;
      for (const name of ["Shortest", "Longest"])
        byId(name.toLowerCase()).textContent = isComplete ? name : `${name} of these`;
      this.chart.show(counts);
      this.show({ number: this.current });
    }, fail);
  }

  leave(): void {
    this.catalogue = undefined;
  }

  key(key: string): boolean {
    return this.player.key(key);
  }

  goTo(point: Point): void {
    this.player.goTo(point);
  }

  private fitNumber(): void {
    this.number.rows = 1;
    while (this.number.scrollHeight > this.number.clientHeight && this.number.rows < 12) this.number.rows++;
  }

  /** Goes round at both ends. After typing, either arrow opens the number that was typed. */
  private step(by: bigint): void {
    if (this.isEdited) return this.showTyped();
    const total = this.catalogue?.total;
    if (!total) return;
    this.current = ((this.current - 1n + by + total) % total) + 1n;
    this.show({ number: this.current });
  }

  private showTyped(): void {
    if (!this.catalogue) return;
    const typed = this.number.value;
    this.isEdited = false;
    const { total } = this.catalogue;
    // The box's own commas are out of step as soon as a digit is added or taken away.
    const isWhole = (this.current < 1000n ? /^(\d+|\d{1,3}([, ]\d{3})+)$/ : /^[\d, ]+$/).test(typed.trim());
    const number = isWhole ? BigInt(typed.replace(/\D/g, "")) : 0n;
    if (number >= 1n && number <= total) this.show({ number: (this.current = number) });
    else say(`Type a whole number from 1 to ${briefly(total)}.`, "bad");
  }

  private show(wish: Wish): void {
    const { catalogue, setup } = this;
    if (!catalogue || !setup) return;
    this.isEdited = false;
    const wasPlaying = this.player.isPlaying;
    catalogue.find(wish).then((found) => {
      if (!found || catalogue !== this.catalogue) return;
      this.current = BigInt(found.number);
      const number = this.current.toLocaleString("en");
      // What was typed while this solution was on its way stays.
      if (!this.isEdited) this.number.value = number;
      this.fitNumber();
      const moves = Uint32Array.from(found.moves);
      const solution = withPuzzle(stated(setup), (puzzle) => Solution.fromMoves(puzzle, moves));
      const length = Number(solution.length());
      const name = found.number.length > 15 ? "This solution" : `Solution ${number}`;
      const summary = `${name} takes ${counted(length, "move")}.`;
      this.chart.mark(length);
      // A tap on Play that ended the typing is meant for this solution.
      const playsOn = !wasPlaying && this.player.isPlaying;
      this.player.load({ solution, ending: summary, tone: "good" });
      say(summary);
      if (playsOn) this.player.play();
    }, fail);
  }
}

function fail(error: unknown): void {
  say(explain(error), "bad");
}
