// The browser's storage. It may be forbidden, full or damaged, and the page works all the same.

class Area {
  private hasAsked = false;

  constructor(private open: () => Storage) {}

  keys(): string[] {
    return this.attempt(Object.keys) ?? [];
  }

  readText(key: string): string | undefined {
    return this.attempt((storage) => storage.getItem(key)) ?? undefined;
  }

  /** The caller has to check its shape. */
  readJson(key: string): unknown {
    return this.attempt((storage): unknown => JSON.parse(storage.getItem(key) ?? ""));
  }

  /** Whether it was stored. If not, the old text stays. */
  store(key: string, text: string): boolean {
    return this.attempt((storage) => (storage.setItem(key, text), true)) ?? false;
  }

  discard(key: string): void {
    this.attempt((storage) => storage.removeItem(key));
  }

  /** Otherwise Safari deletes it after seven days without a visit. The browser may say no. */
  askToPersist(): void {
    if (!this.hasAsked) void this.attempt(() => navigator.storage.persist().catch(() => false));
    this.hasAsked = true;
  }

  get isWritable(): boolean {
    const isStored = this.store("hanoi-test", "");
    this.discard("hanoi-test");
    return isStored;
  }

  private attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.open());
    } catch {
      return undefined;
    }
  }
}

/** All tabs share it, and it outlasts them. */
export const lasting = new Area(() => localStorage);
/** It outlasts a reload. A duplicated tab gets a copy. */
export const ofThisTab = new Area(() => sessionStorage);

/** Whether a value has these keys, with values of these types. */
export function hasShape(value: unknown, shape: Record<string, string>): boolean {
  const fields = Object(value) as Record<string, unknown>;
  return Object.entries(shape).every(([key, type]) => typeof fields[key] === type);
}
