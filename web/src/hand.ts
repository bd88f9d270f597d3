// Turning drags, taps and keys into picking up and dropping.

import type { Board } from "./board";
import { say } from "./dom";
import { pegName } from "./engine";

/** A press that wanders less than this many pixels is a tap. */
const TAP_SLOP = 8;

export class Hand {
  private held?: { disk: number; from: number };
  private press?: { x: number; y: number; isDrag: boolean; wasHeld: boolean };

  constructor(
    private board: Board,
    /** Called before each touch; false forbids it. */
    private mayTouch: () => boolean,
    private drop: (from: number, to: number, disk: number) => void,
  ) {
    const { element } = board;
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      // A press on a held disk's own peg puts it back only if no drag follows.
      const wasHeld = this.held?.from === board.pegAt(event);
      if (!wasHeld) this.touch(board.pegAt(event));
      if (!this.held) return;
      this.press = { x: event.clientX, y: event.clientY, isDrag: false, wasHeld };
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (!this.press || !this.held || !event.isPrimary) return;
      this.press.isDrag ||= Math.hypot(event.clientX - this.press.x, event.clientY - this.press.y) > TAP_SLOP;
      if (this.press.isDrag) board.hold(this.held.disk, this.held.from, event);
    });
    element.addEventListener("pointerup", (event) => {
      if ((this.press?.isDrag || this.press?.wasHeld) && this.held) this.touch(board.pegAt(event));
      this.press = undefined;
    });
    element.addEventListener("pointercancel", () => this.putBack());
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    element.addEventListener("click", (event) => {
      const peg = board.pegs.findIndex((button) => button === event.target);
      if (event.detail === 0 && peg >= 0) this.touch(peg);
    });
  }

  /** Picks up from the peg, or drops on it. */
  touch(peg: number): void {
    const stack = this.board.position?.stacks[peg];
    if (!stack || !this.mayTouch()) return;
    if (this.held) {
      const { from, disk } = this.held;
      this.release();
      return this.drop(from, peg, disk);
    }
    const disk = stack.at(-1);
    if (!disk) return say(`Peg ${pegName(peg)} is empty.`, "bad");
    this.held = { disk, from: peg };
    this.board.hold(disk, peg);
    say(`Holding disk ${disk}. Choose a peg for it.`);
  }

  /** Moves the focus along the pegs, and a held disk with it. */
  shift(by: number): void {
    const { pegs } = this.board;
    const focused = pegs.findIndex((peg) => peg === document.activeElement);
    const peg =
      focused < 0 && !this.held
        ? 0
        : ((focused < 0 ? (this.held?.from ?? 0) : focused) + by + pegs.length) % pegs.length;
    pegs[peg]?.focus();
    if (this.held) this.board.hold(this.held.disk, peg);
  }

  putBack(): void {
    if (this.held) this.touch(this.held.from);
  }

  release(): void {
    this.held = this.press = undefined;
  }
}
