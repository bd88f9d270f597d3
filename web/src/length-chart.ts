// A bar for each length of solution, to click or to step through with the arrow keys.

import { briefly, byId, counted } from "./dom";

const HEIGHT = 100;

export class LengthChart {
  private chart = byId<SVGSVGElement>("lengths");
  private counts = new Map<number, bigint>();
  private lengths: number[] = [];
  private marked = 0;

  constructor(onPick: (length: number) => void) {
    const pick = (length?: number) => length !== undefined && onPick(length);
    this.chart.addEventListener("click", (event) => pick(this.lengthAt(event)));
    this.chart.addEventListener("pointermove", (event) => this.describe(this.lengthAt(event)));
    this.chart.addEventListener("pointerleave", () => this.describe(this.marked));
    this.chart.addEventListener("keydown", (event) => {
      const here = this.lengths.indexOf(this.marked);
      const targets = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: this.lengths.length - 1 };
      if (!(event.key in targets)) return;
      // The same keys step through a solution everywhere else.
      event.stopPropagation();
      event.preventDefault();
      pick(this.lengths[targets[event.key as keyof typeof targets]]);
    });
  }

  show(counts: Map<number, bigint>): void {
    [this.counts, this.lengths] = [counts, [...counts.keys()]];
    const [least = 0, greatest = 0] = [this.lengths[0], this.lengths.at(-1)];
    byId("length-chart").hidden = counts.size === 0;
    byId("least").textContent = String(least);
    byId("greatest").textContent = String(greatest);
    this.chart.setAttribute("viewBox", `${least} 0 ${greatest - least + 1} ${HEIGHT}`);
    this.chart.setAttribute("aria-valuemin", String(least));
    this.chart.setAttribute("aria-valuemax", String(greatest));
    byId<SVGElement>("bars").setAttribute("d", this.bars());
  }

  mark(length: number): void {
    this.marked = length;
    byId<SVGElement>("marked-bar").setAttribute("d", `M${length + 0.5} 0V${HEIGHT}`);
    this.chart.setAttribute("aria-valuenow", String(length));
    this.chart.setAttribute("aria-valuetext", this.describe(length));
  }

  /** Even the smallest count shows a sliver. */
  private bars(): string {
    const peak = [...this.counts.values()].reduce((a, b) => (a > b ? a : b), 1n);
    const gap = this.lengths.length < 100 ? 0.1 : 0;
    const bar = ([length, count]: [number, bigint]) => {
      const height = Math.max(2, Number((count * BigInt(10 * HEIGHT)) / peak) / 10);
      return `M${length + gap} ${HEIGHT}v${-height}h${1 - 2 * gap}v${height}z`;
    };
    return [...this.counts].map(bar).join("");
  }

  /** The nearest length that some solution has. */
  private lengthAt({ clientX }: MouseEvent): number | undefined {
    const { left, width } = this.chart.getBoundingClientRect();
    const view = this.chart.viewBox.baseVal;
    const wanted = view.x + ((clientX - left) / width) * view.width - 0.5;
    return [...this.lengths].sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0];
  }

  private describe(length = this.marked): string {
    const count = this.counts.get(length) ?? 0n;
    const text = `${counted(length, "move")}: ${briefly(count)} ${count === 1n ? "solution" : "solutions"}`;
    byId("length-count").textContent = text;
    return text;
  }
}
