// Playing a list of moves: the timeline under the board, which three views use.

import { byId, onClick, say, setEnabled, showCount } from "./dom";
import { type Frame, isSamePoint, parse, type Point, type Solution } from "./engine";
import type { Stage } from "./stage";

const SCRUBBER_STOPS = 2000n;
const MAX_TRAIL = 20_000;
/** Faster than this, a screen reader would only fall behind. */
const MAX_ANNOUNCED_SPEED = 1;

export interface Playback {
  solution: Solution;
  /** What to say after the last move. */
  ending: string;
  tone: "" | "good" | "bad";
  /** A move to stop after, and what to say there. */
  halt?: { step: bigint; text: string };
  firstStep?: bigint;
  /** As `--peg-names` takes them. */
  pegNames?: string;
  onFrame?: (frame: Frame, step: bigint) => void;
}

export class Player {
  private playback?: Playback;
  private points: Point[] = [];
  private step = 0n;
  private length = 0n;
  private timer?: number;
  private scrubber = byId<HTMLInputElement>("scrubber");
  private speed = byId<HTMLSelectElement>("speed");

  constructor(private stage: Stage) {
    onClick({
      first: () => this.key("Home"),
      back: () => this.key("ArrowLeft"),
      toggle: () => this.key(" "),
      forward: () => this.key("ArrowRight"),
      last: () => this.key("End"),
    });
    this.scrubber.addEventListener("input", () =>
      this.seek((this.length * BigInt(this.scrubber.value)) / this.stops),
    );
    this.speed.addEventListener("change", () => this.timer !== undefined && this.play());
  }

  /** Takes over the playback's solution. With no playback, the controls rest. */
  load(playback?: Playback): void {
    this.pause();
    this.playback?.solution.free();
    this.playback = playback;
    this.length = BigInt(playback?.solution.length() ?? 0);
    this.points = playback && this.stage.graph.isShown ? parse(playback.solution.points(MAX_TRAIL)) : [];
    this.scrubber.max = String(this.stops);
    this.scrubber.value = "0";
    showCount("length", playback ? this.length : "–");
    showCount("step", playback ? 0n : "–");
    setEnabled(["scrubber", "speed", "first", "back", "toggle", "forward", "last"], this.length > 0n);
    this.step = playback?.firstStep ?? 0n;
    this.show(this.step);
  }

  /** Goes to a point of the state graph, if the moves pass through it. */
  goTo(point: Point): void {
    if (!this.playback) return;
    const step = this.points.findIndex((other) => isSamePoint(other, point));
    if (step >= 0) this.seek(BigInt(step));
    else say("These moves do not pass through that position.");
  }

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  get isLoaded(): boolean {
    return this.playback !== undefined;
  }

  key(key: string): boolean {
    const targets: Record<string, bigint> = {
      Home: 0n,
      End: this.length,
      ArrowLeft: this.step - 1n,
      ArrowRight: this.step + 1n,
    };
    const target = targets[key];
    if (target !== undefined) this.seek(target);
    else if (key !== " ") return false;
    else if (this.timer === undefined) this.play();
    else this.pause();
    return true;
  }

  play(): void {
    this.pause();
    if (!this.playback || this.length === 0n) return;
    if (this.step === this.length) this.show((this.step = 0n));
    const speed = Number(this.speed.value);
    const stride = Math.ceil(speed / 30);
    const interval = (1000 * stride) / speed;
    byId("toggle").textContent = "Pause";
    byId("status").ariaLive = speed > MAX_ANNOUNCED_SPEED ? "off" : "polite";
    const advance = () => {
      this.timer = window.setTimeout(advance, interval);
      const halt = this.playback?.halt?.step ?? 0n;
      const [next, stop] = [this.step + BigInt(stride), halt > this.step ? halt : this.length];
      if (next >= stop) this.pause();
      this.show(next < stop ? next : stop, Math.min(interval * 0.9, 800));
    };
    this.timer = window.setTimeout(advance, Math.min(interval, 300));
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    byId("toggle").textContent = "Play";
    byId("status").ariaLive = "polite";
  }

  private get stops(): bigint {
    return this.length < SCRUBBER_STOPS ? this.length || 1n : SCRUBBER_STOPS;
  }

  seek(step: bigint): void {
    this.pause();
    this.show(step, 350);
  }

  private show(wanted: bigint, milliseconds = 0): void {
    if (!this.playback) return;
    const { solution, ending, tone, halt, pegNames, onFrame } = this.playback;
    const step = wanted < 0n ? 0n : wanted > this.length ? this.length : wanted;
    const frameAt = (at: bigint) => parse<Frame>(solution.at(String(at), pegNames));
    const frame = frameAt(step);
    const takenBack = step === this.step - 1n ? frameAt(this.step).move : null;
    const moved = step === this.step + 1n ? frame.move : takenBack;
    this.step = step;
    this.stage.board.show(frame.position, moved?.disk, milliseconds);
    const trail =
      step < this.points.length
        ? this.points.slice(0, Number(step) + 1)
        : [frame.position.point ?? ([0, 0] satisfies Point)];
    this.stage.graph.show(trail, this.points, "Whole way");
    showCount("step", step);
    // Rounded up, so that a stop of the scrubber maps back to itself.
    this.scrubber.value = String(this.length ? (step * this.stops + this.length - 1n) / this.length : 0n);
    this.scrubber.ariaValueText = `Move ${step} of ${this.length}`;
    if (step === this.length) say(ending, tone);
    else if (takenBack)
      say(
        `Move ${step + 1n} taken back: disk ${takenBack.disk} returns to ${this.stage.board.label(takenBack.from)}.`,
      );
    else if (step === halt?.step) say(halt.text, "bad");
    else say(frame.move ? `${frame.move.text}.` : "The start.");
    onFrame?.(frame, step);
  }
}
