// One job at a time in a worker. A new job replaces the one that is running.

import { byId, onClick } from "./dom";
import type { Statement } from "./engine";
import type { Jobs, Reply } from "./worker";

type Rest<Job extends keyof Jobs> = Parameters<Jobs[Job]> extends [unknown, ...infer Others] ? Others : never;

/** Quick jobs should not flash a Cancel button. */
const BUSY_DELAY = 200;

export class Searcher {
  private worker?: Worker;
  private abandon?: () => void;

  get isBusy(): boolean {
    return this.abandon !== undefined;
  }

  /** Gives undefined if it was cancelled or replaced. */
  run<Job extends keyof Jobs>(
    job: Job,
    statement: Statement,
    ...rest: Rest<Job>
  ): Promise<ReturnType<Jobs[Job]> | undefined> {
    this.cancel();
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      this.abandon = () => resolve(undefined);
      const fail = (message: string) => {
        // A fresh worker also gives back the memory that this one took.
        reject(new Error(message));
        this.cancel();
      };
      worker.onerror = () => fail("the search could not be started");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("error" in data) return fail(data.error);
        this.abandon = undefined;
        resolve(data.result as ReturnType<Jobs[Job]>);
      };
      worker.postMessage({ job, statement, rest });
    });
  }

  cancel(): void {
    if (!this.abandon || !this.worker) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.abandon();
    this.worker = this.abandon = undefined;
  }
}

/** The job that the user is waiting for, with its Cancel button. */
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
    const timer = setTimeout(() => {
      byId("busy").hidden = false;
      byId("busy-text").textContent = label;
    }, BUSY_DELAY);
    try {
      return await job;
    } finally {
      clearTimeout(timer);
      byId("busy").hidden = true;
    }
  }
}
