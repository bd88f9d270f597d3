// Small helpers for the document. Text only ever goes in as text.

export const PHONE = matchMedia("(max-width: 860px), (max-height: 480px)");

export function byId<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text = "",
  className = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function createButton(label: string, action: () => void): HTMLButtonElement {
  return Object.assign(create("button", label), { onclick: action });
}

export function onClick(actions: Record<string, () => void>): void {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
}

/** A disabled control would swallow the keys, so its focus goes to the board. */
export function setEnabled(ids: string[], isEnabled: boolean): void {
  for (const control of ids.map((id) => byId<HTMLButtonElement>(id))) {
    if (!isEnabled && control === document.activeElement) focusBoard();
    control.disabled = !isEnabled;
  }
}

/** From there, keys go to the game or the player, and Enter presses nothing. */
export function focusBoard(): void {
  byId("board").focus({ preventScroll: true });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(
    new Blob([text], { type: name.endsWith(".csv") ? "text/csv" : "application/jsonl" }),
  );
  Object.assign(create("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function setVariables(element: HTMLElement | SVGElement, variables: Record<string, number>): void {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, String(value));
}

/** Shows a counter: a number of any size, or a word in its place. */
export function showCount(id: string, count: bigint | string): void {
  const text = count.toLocaleString("en");
  byId(id).textContent = text;
  byId(id).classList.toggle("long", text.length > 6);
}

/** In full up to 15 digits, and rounded beyond. */
export function briefly(count: bigint): string {
  const digits = String(count);
  if (digits.length <= 15) return count.toLocaleString("en");
  const [leading, carry] = Number(`${digits[0]}.${digits.slice(1, 15)}`)
    .toExponential(2)
    .split("e");
  return `about ${leading} × 10^${digits.length - 1 + Number(carry)}`;
}

/** A number with its noun: "1 move", "2 moves". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The line under the board, which screen readers also read out. */
export function say(text: string, tone: "" | "good" | "bad" = ""): void {
  Object.assign(byId("status"), { textContent: text, className: tone });
}

/** Says what was done, with a button that takes it back. */
export function sayWithWayBack(text: string, takeBack: () => void): void {
  say(`${text} `);
  byId("status").append(createButton("Bring it back", takeBack));
}

/** An error as a sentence. */
export function explain(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
