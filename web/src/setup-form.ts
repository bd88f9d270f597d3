// The form that states the puzzle.

import { byId, explain, onClick, say } from "./dom";
import { MAX_DISKS, type Position, resolve, type Setup, stated, type Statement } from "./engine";
import type { Stage } from "./stage";

const field = (id: keyof Statement): HTMLInputElement => byId<HTMLInputElement>(id);

/** A tower is just its peg. */
function spell({ letters }: Position): string {
  return letters.replace(/^(.)\1*$/, "$1");
}

export class SetupForm {
  private setup?: Setup;

  constructor(
    private stage: Stage,
    private onChange: (setup: Setup) => void,
  ) {
    byId("setup").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
      if (!byId("setup-error").textContent) stage.board.reveal();
    });
    for (const id of ["disks", "pegs", "rules"] as const)
      field(id).addEventListener("change", () => this.submit());
    const fromBoard = (end: "start" | "goal") =>
      this.setup && this.apply({ ...stated(this.setup), [end]: stage.board.position?.letters });
    onClick({
      fewer: () => this.resize(-1),
      more: () => this.resize(1),
      random: () => void this.random(),
      "here-start": () => fromBoard("start"),
      "here-goal": () => fromBoard("goal"),
    });
  }

  show(setup: Setup): void {
    this.setup = setup;
    // Own rules come from a link, and stay on offer.
    const { options } = byId<HTMLSelectElement>("rules");
    if (![...options].some(({ value }) => value === setup.rules)) options.add(new Option(setup.rules));
    for (const id of ["disks", "pegs", "rules"] as const) field(id).value = String(setup[id]);
    for (const id of ["start", "goal"] as const) field(id).value = spell(setup[id]);
    byId("setup-error").textContent = "";
    byId("size").textContent = String(setup.disks);
  }

  /** Towers keep their pegs. Other positions do not fit another size. */
  private resize(by: number): void {
    if (!this.setup) return;
    const { disks, pegs, rules, start, goal } = this.setup;
    const [from, to] = [start, goal].map(spell);
    const ends = from?.length === 1 && to?.length === 1 ? { start: from, goal: to } : {};
    if (disks + by >= 1 && disks + by <= MAX_DISKS) this.apply({ disks: disks + by, pegs, rules, ...ends });
  }

  /** What was just changed wins: new sizes drop the old positions, and new positions set the sizes. */
  private submit(): void {
    const setup = this.setup;
    if (!setup) return;
    const [disks, pegs] = [Number(field("disks").value), Number(field("pegs").value)];
    const isResized = disks !== setup.disks || pegs !== setup.pegs;
    const [start, goal] = (["start", "goal"] as const).map((id) => {
      const text = field(id).value.trim();
      return (isResized && text === spell(setup[id])) || !text ? undefined : text;
    });
    this.apply({ disks, pegs, rules: field("rules").value, start, goal }, !isResized);
  }

  private apply(statement: Statement, sizesYield = false): void {
    try {
      const setup = resolve(statement, sizesYield);
      this.onChange(setup);
    } catch (error) {
      byId("setup-error").textContent = explain(error);
    }
  }

  private async random(): Promise<void> {
    if (!this.setup) return;
    const [statement, { searcher }] = [stated(this.setup), this.stage];
    this.stage.board.reveal();
    try {
      const start = await searcher.wait(
        "Drawing a puzzle…",
        searcher.run("random", statement, Math.floor(Math.random() * 2 ** 32)),
      );
      if (start === statement.goal) await this.random();
      else if (start) this.apply({ ...statement, start });
    } catch (error) {
      say(explain(error), "bad");
    }
  }
}
