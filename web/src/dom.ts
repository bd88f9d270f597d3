// Small helpers for the document. Text only ever goes in as text.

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

export function onClick(actions: Record<string, () => void>): void {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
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

/** The line under the board, which screen readers also read out. */
export function say(text: string, tone: "" | "good" | "bad" = ""): void {
  Object.assign(byId("status"), { textContent: text, className: tone });
}

/** An error as a sentence. */
export function explain(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
