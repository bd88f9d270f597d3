// The form that states the puzzle. It agrees with the board, or else says why not.

import type { Board } from "./board";
import { byId, create, explain, focusBoard, onClick, say } from "./dom";
import { isSolvedAtStart, MAX_DISKS, pegName, type Setup, type Statement, towerPeg } from "./engine";
import { spellPuzzle } from "./link";
import { resize, resizeLetters, revise, type Revision, withRandomStart } from "./revision";

const FIELDS = ["disks", "pegs", "rules", "start", "goal"] as const;
const field = (id: keyof Statement): HTMLInputElement => byId<HTMLInputElement>(id);

/** A tower is just its peg. */
function spell(setup: Setup, id: keyof Statement): string {
  return id === "start" || id === "goal" ? (towerPeg(setup[id]) ?? setup[id].letters) : String(setup[id]);
}

const allowedBoxes = (): HTMLInputElement[] => [...byId("allowed").querySelectorAll("input")];

function tickFor(move: string): HTMLElement {
  const label = create("label", [...move].join(" → "), "tick");
  label.prepend(Object.assign(create("input"), { type: "checkbox", value: move }));
  return label;
}

/** The list has the named rules, and one set of the visitor's own. */
function offerRules(rules: string): void {
  const { options } = byId<HTMLSelectElement>("rules");
  if ([...options].some(({ value }) => value === rules)) return;
  document.querySelector("#own-rules")?.remove();
  options.add(Object.assign(new Option(`Own: ${rules}`, rules), { id: "own-rules" }));
}

export class SetupForm {
  private form = byId("setup");
  private setup!: Setup;
  /** Other sizes are made from this puzzle, so that − and then + gives it back. */
  private original?: Setup;
  private isMouseDown = false;
  private isKeyboardInUse = false;

  constructor(
    private board: Board,
    private onChange: (setup: Setup) => void,
  ) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.applyAndReveal(() => this.read());
    });
    this.form.addEventListener("input", () => this.note(""));
    this.followChanges();
    byId("allowed").addEventListener("change", () => this.applyAllowed());
    onClick({
      fewer: () => this.resize(this.setup.disks - 1),
      more: () => this.resize(this.setup.disks + 1),
      "win-more": () => this.resize(this.setup.disks + 1),
      random: () => this.randomStart(),
      "win-random": () => this.randomStart(),
      "here-start": () => this.takeBoardAs("start"),
      "here-goal": () => this.takeBoardAs("goal"),
    });
  }

  /** Why the form's puzzle is not on the board, if it is not. */
  get error(): string {
    return byId("setup-error").textContent;
  }

  show(setup: Setup): void {
    this.setup = setup;
    const isOtherSize =
      this.original && spellPuzzle(resize(this.original, setup.disks)) === spellPuzzle(setup);
    if (!isOtherSize) this.original = setup;
    offerRules(setup.rules);
    this.showAllowed(setup);
    for (const id of FIELDS) field(id).value = spell(setup, id);
    this.note("");
    byId("size").textContent = String(setup.disks);
  }

  /** The boxes stay for as long as the pegs do, so that one keeps the focus. */
  private showAllowed({ pegs, allowed }: Setup): void {
    const names = Array.from({ length: pegs }, (_, peg) => pegName(peg));
    const moves = names.flatMap((from) => names.filter((to) => to !== from).map((to) => from + to));
    if (allowedBoxes().length !== moves.length) byId("allowed").replaceChildren(...moves.map(tickFor));
    for (const box of allowedBoxes()) box.checked = allowed.includes(box.value);
  }

  private applyAllowed(): void {
    const rules = allowedBoxes()
      .flatMap((box) => (box.checked ? box.value : []))
      .join();
    offerRules(rules);
    field("rules").value = rules;
    if (rules) this.apply(() => this.read());
    else this.note("Tick at least the moves that lead to every peg.");
  }

  resize(disks: number): void {
    if (disks < 1 || disks > MAX_DISKS) return;
    if (!this.apply(() => resize(this.original ?? this.setup, disks))) say(this.error, "bad");
  }

  /** A new puzzle moves things on the page. So a click is let land first, or it would miss its button. */
  private followChanges(): void {
    const listen = (type: string, listener: (event: Event) => void) =>
      addEventListener(type, listener, { capture: true });
    listen("keydown", () => (this.isKeyboardInUse = true));
    listen("mousedown", () => ([this.isMouseDown, this.isKeyboardInUse] = [true, false]));
    listen("mouseup", () => (this.isMouseDown = false));
    listen("click", ({ target }) => this.form.contains(target as Node) || this.applyEdits());
    for (const id of ["disks", "pegs", "rules"] as const) {
      const settle = () => {
        this.applyEdits();
        if (!this.isKeyboardInUse && !this.error && document.activeElement === field(id)) focusBoard();
      };
      field(id).addEventListener("change", () => {
        if (id !== "disks" || !this.isMouseDown) settle();
        else addEventListener("mouseup", () => setTimeout(settle), { once: true });
      });
    }
  }

  get isEdited(): boolean {
    return FIELDS.some((id) => this.edited(id) !== undefined);
  }

  private edited(id: keyof Statement): string | undefined {
    const text = field(id).value.trim();
    return text === spell(this.setup, id) ? undefined : text;
  }

  private read(instead: Partial<Revision> = {}): Setup {
    const [disks, pegs] = [Number(field("disks").value), Number(field("pegs").value)];
    const [start, goal] = [this.edited("start"), this.edited("goal")];
    return revise(this.setup, { disks, pegs, rules: field("rules").value, start, goal, ...instead });
  }

  private randomStart(): void {
    // An old start need not fit a goal that has just been typed.
    this.applyAndReveal(() => withRandomStart(this.read(this.isEdited ? { start: "A" } : {})));
  }

  private takeBoardAs(end: "start" | "goal"): void {
    this.applyAndReveal(() => {
      const letters = resizeLetters(this.board.position?.letters ?? "", Number(field("disks").value));
      const setup = this.read({ [end]: letters });
      if (!isSolvedAtStart(setup)) return setup;
      const other = end === "start" ? "goal" : "start";
      throw new Error(`the board shows the ${other}. First move the disks to where the ${end} should be`);
    });
  }

  private applyEdits(): void {
    if (this.isEdited && !this.error) this.apply(() => this.read());
  }

  private applyAndReveal(make: () => Setup): void {
    if (!this.apply(make)) return;
    focusBoard();
    this.board.reveal();
  }

  /** Whether it made a puzzle. */
  private apply(make: () => Setup): boolean {
    try {
      const setup = make();
      if (isSolvedAtStart(setup)) throw new Error("the start would be the goal, with nothing to solve");
      this.onChange(setup);
      this.show(this.setup);
      return true;
    } catch (error) {
      this.note(explain(error));
      return false;
    }
  }

  private note(error: string): void {
    byId("setup-error").textContent = error;
    byId("setup-pending").hidden = !this.isEdited;
  }
}
