// The job that the visitor is waiting for, with its progress and its Cancel button.

import { byId, onClick } from "./dom";
import { Searcher } from "./searcher";

/** Quick jobs end before the first tick, and so flash no Cancel button. */
const TICK = 250;
const rounded = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
});

export class Foreground extends Searcher {
  constructor(onCancel: () => void) {
    super();
    onClick({
      cancel: () => {
        this.cancel();
        onCancel();
      },
    });
  }

  async wait<T>(label: string, job: Promise<T>): Promise<T> {
    const began = performance.now();
    const timer = setInterval(() => {
      const seconds = Math.floor((performance.now() - began) / 1000);
      const done = this.progress && `${rounded.format(this.progress.done)} ${this.progress.unit}, `;
      const outlook = this.progress?.outlook ? `; ${this.progress.outlook}` : "";
      byId("busy-progress").textContent = `${done ?? ""}${seconds} s${outlook}`;
      if (!byId("busy").hidden) return;
      byId("busy").hidden = false;
      byId("busy-text").textContent = label;
      byId("busy").scrollIntoView({ block: "nearest" });
    }, TICK);
    try {
      return await job;
    } finally {
      clearInterval(timer);
      byId("busy").hidden = true;
    }
  }
}
