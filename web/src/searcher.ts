// One job at a time in a worker. A new job replaces the one that is running.

import type { Statement } from "./engine";
import type { Jobs, Progress, Reply, Request } from "./worker";

type Rest<Job extends keyof Jobs> = Parameters<Jobs[Job]> extends [unknown, ...infer Others] ? Others : never;

const MOST_REMEMBERED = 50;

/** What long jobs have come to, shared by all searchers, so that none is done twice. */
const remembered = new Map<string, Reply>();

/** A solution is as good whatever effort it took, but a failure holds only for that effort. */
function keysOf(
  job: keyof Jobs,
  statement: Statement,
  rest: unknown[],
): { result: string; error: string } | undefined {
  if (job !== "solve" && job !== "lengths" && job !== "explore") return undefined;
  return { result: JSON.stringify([job, statement]), error: JSON.stringify([job, statement, rest]) };
}

function remember(key: string, reply: Reply): void {
  remembered.set(key, reply);
  for (const old of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(old);
}

export class Searcher {
  protected progress?: Progress;
  private worker?: Worker;
  private abandon?: () => void;

  get isBusy(): boolean {
    return this.abandon !== undefined;
  }

  /** Gives undefined if it was cancelled or replaced. */
  async run<Job extends keyof Jobs>(
    job: Job,
    statement: Statement,
    ...rest: Rest<Job>
  ): Promise<ReturnType<Jobs[Job]> | undefined> {
    this.cancel();
    const keys = keysOf(job, statement, rest);
    const known = keys && (remembered.get(keys.result) ?? remembered.get(keys.error));
    const reply = known ?? (await this.ask({ job, statement, rest }));
    if (!reply) return undefined;
    if (keys) remember("error" in reply ? keys.error : keys.result, reply);
    if ("error" in reply) throw new Error(reply.error);
    return reply.result as ReturnType<Jobs[Job]>;
  }

  private ask(request: Request): Promise<Reply | undefined> {
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    this.progress = undefined;
    return new Promise((resolve, reject) => {
      this.abandon = () => resolve(undefined);
      worker.onerror = () => {
        reject(new Error("the search could not be started"));
        this.cancel();
      };
      worker.onmessage = ({ data }: MessageEvent<Reply | Progress>) => {
        if ("done" in data) return void (this.progress = data);
        resolve(data);
        // A fresh worker gives back the memory that a failed one took.
        if ("error" in data) this.cancel();
        this.abandon = undefined;
      };
      worker.postMessage(request);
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
