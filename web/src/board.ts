// The pegs and disks. A position is always shown at once; an animation only decorates the way
// there, so nothing ever has to wait for one.

import { byId, create, setVariables } from "./dom";
import { type Move, pegName, type Position, type Setup } from "./engine";

const COLOURS = 7;
const MOST_NUMBERED_DISKS = 24;
const MOST_GOAL_CHIPS = 9;
/** In pixels around the board. */
const DROP_MARGIN = 40;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The disks that belong on a peg, since the real ones may hide their outlines. */
function goalChips(stack: number[]): HTMLElement {
  const chips = create("span", "", "chips");
  setVariables(chips, { chips: stack.length });
  for (const disk of stack) {
    const chip = create("span", String(disk), "chip");
    chip.dataset.colour = String((disk - 1) % COLOURS);
    chips.append(chip);
  }
  return chips;
}

export class Board {
  readonly element = byId("board");
  pegs: HTMLButtonElement[] = [];
  position?: Position;
  private disks: HTMLElement[] = [];
  private labels: string[] = [];

  /** The goal is marked under its peg if it is a tower, and else drawn in outline. */
  build({ disks, pegs, goal, start }: Setup, isPlayable: boolean, labels: string[] = []): void {
    this.labels = labels;
    const size = (disk: number) => (disk - 1) / Math.max(disks - 1, 2);
    setVariables(this.element, { pegs, rows: disks + 2 });
    this.element.classList.toggle("crowded", disks > MOST_NUMBERED_DISKS);
    this.pegs = goal.stacks.map((stack, peg) => {
      const button = Object.assign(create("button", "", "peg"), { disabled: !isPlayable });
      button.append(create("span", this.label(peg), "label"));
      if (stack.length === disks) button.append(create("small", pegs > 5 ? "★" : "goal"));
      else if (stack.length && disks <= MOST_GOAL_CHIPS) button.append(goalChips(stack));
      setVariables(button, { peg });
      return button;
    });
    const ghosts = goal.stacks.flatMap((stack, peg) =>
      stack.slice(0, stack.length === disks ? 0 : undefined).map((disk, level) => {
        const ghost = create("div", String(disk), "ghost");
        ghost.ariaHidden = "true";
        setVariables(ghost, { peg, level, size: size(disk) });
        return ghost;
      }),
    );
    this.disks = Array.from({ length: disks }, (_, index) => {
      const disk = create("div", String(index + 1), "disk");
      disk.ariaHidden = "true";
      setVariables(disk, { size: size(index + 1) });
      return disk;
    });
    this.element.replaceChildren(...this.pegs, ...ghosts, ...this.disks);
    this.colour(false, 0);
    this.show(start);
  }

  label(peg: number): string {
    return this.labels[peg] ?? pegName(peg);
  }

  /** `followed` is a disk's number, or 0. */
  colour(byParity: boolean, followed: number): void {
    this.element.classList.toggle("following", followed > 0);
    this.disks.forEach((disk, index) => {
      disk.dataset.colour = String(index % (byParity ? 2 : COLOURS));
      disk.classList.toggle("followed", index + 1 === followed);
    });
  }

  /** With `flying`, that disk is seen to travel from wherever it is now. */
  show(position: Position, flying = 0, milliseconds = 0): void {
    this.position = position;
    this.travel(flying, milliseconds, () => {
      position.stacks.forEach((stack, peg) => {
        this.pegs[peg]?.setAttribute(
          "aria-label",
          `Peg ${this.label(peg)}: ${stack.length ? `disks ${stack.toReversed().join(", ")}` : "empty"}`,
        );
        stack.forEach((disk, level) => this.place(disk, peg, level, false));
      });
      this.mark(null);
    });
  }

  /** Holds a disk in the air over a peg, or under the pointer. */
  hold(disk: number, peg: number, pointer?: PointerEvent): void {
    if (!pointer) return this.travel(disk, 120, () => this.place(disk, peg, this.disks.length, true));
    const box = this.element.getBoundingClientRect();
    const within = (value: number, most: number) => Math.min(Math.max(value, 0), most);
    const element = this.disks[disk - 1];
    if (!element) return;
    element.getAnimations().forEach((animation) => animation.cancel());
    element.style.left = `${within(pointer.clientX - box.left, box.width)}px`;
    element.style.bottom = `${within(box.bottom - pointer.clientY - element.offsetHeight / 2, box.height)}px`;
  }

  mark(hint: Move | null): void {
    this.disks.forEach((disk, index) => disk.classList.toggle("hinted", index + 1 === hint?.disk));
    this.pegs.forEach((peg, index) => peg.classList.toggle("target", index === hint?.to));
  }

  /** Marks the disks that a call carries, and their target. */
  carry(carried: [smallest: number, largest: number, to: number] | null): void {
    const [smallest, largest, to] = carried ?? [0, 0, -1];
    this.disks.forEach((disk, index) =>
      disk.classList.toggle("carried", smallest <= index + 1 && index < largest),
    );
    this.pegs.forEach((peg, index) => peg.classList.toggle("destination", index === to));
  }

  /** Marks the disk of an illegal move. */
  blame(number: number | null): void {
    this.disks.forEach((disk, index) => disk.classList.toggle("offending", index + 1 === number));
  }

  /** On a phone, the control that was used may be far below the board. */
  reveal(): void {
    this.element.closest(".stage")?.scrollIntoView({ block: "nearest" });
  }

  isNear({ clientX, clientY }: PointerEvent): boolean {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    return Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom) <= DROP_MARGIN;
  }

  pegAt({ clientX }: PointerEvent): number {
    const box = this.element.getBoundingClientRect();
    return Math.min(
      Math.max(Math.floor(((clientX - box.left) / box.width) * this.pegs.length), 0),
      this.pegs.length - 1,
    );
  }

  private place(number: number, peg: number, level: number, isHeld: boolean): void {
    const disk = this.disks[number - 1];
    if (!disk) return;
    setVariables(disk, { peg, level });
    disk.style.left = disk.style.bottom = "";
    disk.classList.toggle("held", isHeld);
  }

  /** Makes the change, and then animates the disk from where it was: up, across and down. */
  private travel(number: number, milliseconds: number, change: () => void): void {
    const disk = this.disks[number - 1];
    const before = disk?.getBoundingClientRect();
    const wasHeld = disk?.classList.contains("held");
    this.element.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
    change();
    if (!disk || !before || milliseconds < 40 || reducedMotion.matches) return;
    const after = disk.getBoundingClientRect();
    const [across, down] = [before.left - after.left, before.top - after.top];
    const sky = this.element.getBoundingClientRect().top - after.top + 2;
    const corners = wasHeld
      ? [[0, Math.min(down, 0)]]
      : [
          [across, sky],
          [0, sky],
        ];
    const way = [[across, down], ...(Math.abs(across) > 1 ? corners : []), [0, 0]];
    disk.animate(
      way.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)`, easing: "ease-in-out" })),
      milliseconds,
    );
  }
}
