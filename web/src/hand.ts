// Turning drags, taps and keys into touches of the pegs.

import type { Board } from "./board";

/** A press that wanders less than this many pixels is a tap. */
const TAP_SLOP = 8;

/** What the hand acts on. */
export interface Grip {
  /** The peg whose top disk is held. */
  held(): number | undefined;
  /** Picks up from the peg, or drops on it. */
  touch(peg: number): void;
}

export class Hand {
  private press?: { x: number; y: number; isDrag: boolean; wasHeld: boolean };

  constructor(
    private board: Board,
    private grip: Grip,
  ) {
    const { element } = board;
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      // A press on a held disk's own peg puts it back only if no drag follows.
      const wasHeld = this.held?.from === board.pegAt(event);
      if (!wasHeld) grip.touch(board.pegAt(event));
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
      if ((this.press?.isDrag || this.press?.wasHeld) && this.held)
        grip.touch(board.isNear(event) ? board.pegAt(event) : this.held.from);
      this.press = undefined;
    });
    element.addEventListener("pointercancel", () => this.held && grip.touch(this.held.from));
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    element.addEventListener("click", (event) => {
      const peg = board.pegs.findIndex((button) => button === event.target);
      if (event.detail === 0 && peg >= 0) grip.touch(peg);
    });
  }

  private get held(): { disk: number; from: number } | undefined {
    const from = this.grip.held();
    if (from === undefined) return undefined;
    return { disk: this.board.position?.stacks[from]?.at(-1) ?? 0, from };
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

  /** Forgets a press, so that its end does nothing. */
  release(): void {
    this.press = undefined;
  }
}
