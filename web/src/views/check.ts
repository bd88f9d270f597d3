// Grading a list, and replaying it up to its mistake.

import { AnswerBox } from "../answer-box";
import { byId, counted, create, createButton, explain, onClick, PHONE, say } from "../dom";
import { MAX_DISKS, type Point, type Setup, Solution, stated, withPuzzle } from "../engine";
import type { Player } from "../player";
import type { Stage, View } from "../stage";
import { ofThisTab } from "../storage";
import { describeVerdict, openLinesAtAnswer } from "../verdict";
import type { Checked } from "../worker";

/** A replay begins this many moves before a late mistake. */
const RUN_UP = 8n;

export class CheckView implements View {
  private setup?: Setup;
  private anyGoal = byId<HTMLInputElement>("any-goal");
  private diskZero = byId<HTMLInputElement>("disk-zero");
  private answer = new AnswerBox({
    onEdit: () => this.withdraw(),
    onFile: () => void this.check(),
    onError: (error) => this.refuse(error),
  });

  constructor(
    private stage: Stage,
    private player: Player,
  ) {
    onClick({ check: () => void this.check() });
    keepOptions();
    for (const id of ["peg-names", "any-goal", "disk-zero"])
      byId(id).addEventListener("change", () => this.recheck());
    byId("own-peg-names").addEventListener("input", () => this.withdraw());
    byId("own-peg-names").addEventListener("keydown", ({ key }) => key === "Enter" && this.recheck());
  }

  enter(setup: Setup): void {
    this.setup = setup;
    this.recheck();
  }

  leave(): void {
    this.setup = undefined;
  }

  key(key: string): boolean {
    return this.player.key(key);
  }

  goTo(point: Point): void {
    this.player.goTo(point);
  }

  /** A verdict stands only as long as the text and the options that it was given for. */
  private withdraw(): void {
    if (!this.setup) return;
    this.stage.searcher.cancel();
    byId("verdict").replaceChildren();
    if (this.player.isLoaded) this.showPuzzle(this.setup);
    this.player.load();
    say(
      /\S/.test(this.answer.text)
        ? "This list is not checked yet."
        : "Paste a list of moves to see it played here.",
    );
  }

  private showPuzzle(setup: Setup, pegLabels?: string[]): void {
    this.stage.board.build(setup, false, pegLabels);
    this.stage.graph.build(setup);
  }

  private recheck(): void {
    if (/\S/.test(this.answer.text)) void this.check();
    else this.withdraw();
  }

  private refuse(error: unknown, ...offers: HTMLElement[]): void {
    this.withdraw();
    byId("verdict").replaceChildren(create("p", explain(error), "bad"), ...offers);
    this.revealVerdict();
  }

  private async check(): Promise<void> {
    const [setup, { searcher }] = [this.setup, this.stage];
    if (!setup) return;
    this.withdraw();
    const ownNames = byId<HTMLInputElement>("own-peg-names").value.trim();
    const pegNames = ownNames || byId<HTMLSelectElement>("peg-names").value || undefined;
    try {
      const ticks = [this.anyGoal.checked, this.diskZero.checked] as const;
      const job = searcher.run("check", stated(setup), this.answer.text, pegNames, ...ticks);
      const checked = await searcher.wait("Checking…", job);
      if (checked) this.show(checked);
    } catch (error) {
      this.refuse(error);
    }
  }

  private show(checked: Checked): void {
    if (checked.is_of_other_puzzle) {
      const error = "this is the log of a game with another puzzle";
      if (checked.setup.disks > MAX_DISKS) return this.refuse(`${error}, which is too large for the page`);
      return this.refuse(
        error,
        createButton("Set up that puzzle", () => this.stage.setUp(checked.setup)),
      );
    }
    byId("verdict").replaceChildren(...describeVerdict(checked, this.offer(checked)));
    this.showPuzzle(checked.setup, checked.peg_labels);
    openLinesAtAnswer(byId("verdict"));
    this.replay(checked);
    this.revealVerdict();
  }

  /** On a phone, the board and the verdict fit the screen together. */
  private revealVerdict(): void {
    const stage = byId("board").closest<HTMLElement>(".stage");
    if (PHONE.matches) stage?.scrollIntoView({ block: "start" });
  }

  private offer({ likely_disks: disks, names_disk_zero, report }: Checked): HTMLElement | undefined {
    if (names_disk_zero && !this.diskZero.checked)
      return createButton("Check it with disks from 0", () => this.diskZero.click());
    if (disks && disks <= MAX_DISKS)
      return createButton(`Check it as ${counted(disks, "disk")}`, () => this.stage.resize(disks));
    const mayHaveOtherGoal = report.verdict === "wrong-peg" || report.error?.reason === "ambiguous-pegs";
    if (!mayHaveOtherGoal || this.anyGoal.checked) return undefined;
    return createButton("Check it with any goal", () => this.anyGoal.click());
  }

  private replay({ report, headline, played, setup, offending_disk }: Checked): void {
    const solution = withPuzzle(stated(setup), (puzzle) =>
      Solution.fromMoves(puzzle, Uint32Array.from(played)),
    );
    const length = BigInt(played.length / 3);
    const isWhole = Number(length) === report.legal_moves;
    const step = BigInt(report.first_mistake ?? 0);
    this.player.load({
      solution,
      halt: step ? { step, text: `Move ${step} wasted time. Press Play to see the rest.` } : undefined,
      ending: isWhole ? headline : "The replay ends here; the list is longer.",
      tone: report.verdict === "solved" ? "good" : "bad",
      pegNames: report.read_as?.peg_names ?? undefined,
      onFrame: (_, at) => this.stage.board.blame(isWhole && at === length ? offending_disk : null),
    });
    const mistake = step || (report.verdict === "solved" ? 0n : length);
    if (mistake > 2n * RUN_UP) this.player.seek(mistake - RUN_UP);
    this.player.play();
  }
}

/** They outlast a reload, as the text does, or its verdict would change. */
function keepOptions(): void {
  for (const id of ["peg-names", "own-peg-names", "any-goal", "disk-zero"]) {
    const [field, key] = [byId<HTMLInputElement>(id), `hanoi-${id}`];
    const isTick = field.type === "checkbox";
    const kept = ofThisTab.readText(key) ?? "";
    if (isTick) field.checked = kept === "true";
    else field.value = kept;
    field.addEventListener("input", () => ofThisTab.store(key, String(isTick ? field.checked : field.value)));
  }
}
