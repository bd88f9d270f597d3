// Grading a pasted list, and replaying it up to its mistake.

import { byId, create, explain, onClick, say } from "../dom";
import { type Graded, type Setup, Solution, stated, withPuzzle } from "../engine";
import type { Player } from "../player";
import type { Stage, View } from "../stage";

/** Laying out more text than this would freeze the page. */
const LONGEST_SHOWN = 50_000;

/** A replay begins this many moves before a late mistake. */
const RUN_UP = 8n;

export class CheckView implements View {
  private longPaste?: string;
  private setup?: Setup;
  private answer = byId<HTMLTextAreaElement>("answer");

  constructor(
    private stage: Stage,
    private player: Player,
  ) {
    onClick({ check: () => void this.check() });
    this.answer.addEventListener("input", () => (this.longPaste = undefined));
    this.answer.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= LONGEST_SHOWN) return;
      event.preventDefault();
      this.longPaste = text;
      this.answer.value = `[${text.length.toLocaleString("en")} characters were pasted, and all will be checked unless you edit here.]\n${text.slice(0, 2000)}…`;
    });
  }

  enter(setup: Setup): void {
    this.setup = setup;
    byId("verdict").replaceChildren();
    say("Paste a list of moves to see it played here.");
    if (this.answer.value.trim()) void this.check();
  }

  leave(): void {
    this.setup = undefined;
  }

  key(key: string): boolean {
    return this.player.key(key);
  }

  private async check(): Promise<void> {
    const [setup, { searcher }] = [this.setup, this.stage];
    if (!setup) return;
    const ownNames = byId<HTMLInputElement>("own-peg-names").value.trim();
    const pegNames = ownNames || byId<HTMLSelectElement>("peg-names").value || undefined;
    try {
      const graded = await searcher.wait(
        "Checking…",
        searcher.run("check", stated(setup), this.longPaste ?? this.answer.value, pegNames),
      );
      if (graded) this.show(graded, setup);
    } catch (error) {
      byId("verdict").replaceChildren(create("p", explain(error), "bad"));
    }
  }

  private show({ report, headline, remarks, played }: Graded, setup: Setup): void {
    const tone = report.verdict === "solved" ? "good" : "bad";
    const quoted = report.error?.text
      ? [create("code", `line ${report.error.line}: ${report.error.text}`)]
      : [];

    byId("verdict").replaceChildren(
      create("p", headline, tone),
      ...quoted,
      create(
        "p",
        `Checked as a puzzle of ${setup.disks} ${setup.disks === 1 ? "disk" : "disks"} on ${setup.pegs} pegs.`,
        "help",
      ),
      ...remarks.map((remark) => create("p", remark, "help")),
    );
    const solution = withPuzzle(stated(setup), (puzzle) =>
      Solution.fromMoves(puzzle, Uint32Array.from(played)),
    );
    const isWhole = played.length / 3 === report.legal_moves;
    const step = BigInt(report.first_mistake ?? 0);
    const halt = step ? { step, text: `Move ${step} wasted time. Press Play to see the rest.` } : undefined;
    this.stage.board.element.scrollIntoView({ block: "nearest" });
    this.player.load({
      halt,
      solution,
      ending: isWhole ? headline : "The replay ends here; the list is longer.",
      tone,
    });
    const mistake = step || (report.verdict === "solved" ? 0n : BigInt(played.length / 3));
    if (mistake > 2n * RUN_UP) this.player.seek(mistake - RUN_UP);
    this.player.play();
  }
}
