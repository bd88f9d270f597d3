// The browser's storage. It may be forbidden, full or damaged, and the page works all the same.

function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function storedKeys(): string[] {
  return attempt(Object.keys) ?? [];
}

export function readText(key: string): string | undefined {
  return attempt((storage) => storage.getItem(key)) ?? undefined;
}

/** The caller has to check its shape. */
export function readJson(key: string): unknown {
  return attempt((storage): unknown => JSON.parse(storage.getItem(key) ?? ""));
}

/** Whether it was stored. */
export function store(key: string, text: string): boolean {
  return attempt((storage) => (storage.setItem(key, text), true)) ?? false;
}

export function discard(key: string): void {
  attempt((storage) => storage.removeItem(key));
}

/** Whether a value has these keys, with values of these types. */
export function hasShape(value: unknown, shape: Record<string, string>): boolean {
  const fields = Object(value) as Record<string, unknown>;
  return Object.entries(shape).every(([key, type]) => typeof fields[key] === type);
}
