// The list of a checked text's lines. Each line is shown, or counted in a row that opens.

import { counted, create, createButton } from "./dom";
import type { Graded } from "./engine";
import { type MarkedLines, type Role, ROLES } from "./marked-lines";

/** So many lines are shown whole, and so many more when a fold is opened. */
const MOST_AT_ONCE = 200;
const SHORTEST_FOLD = 6;
const CONTEXT = 2;
const LONGEST_LINE = 160;
const LONGEST_FAULT = 50_000;
const IN_WORDS: Record<Role, string> = {
  answer: "read",
  fault: "with the fault",
  skipped: "skipped",
  attempt: "in other attempts",
  unmarked: "within the answer, too many to mark",
  prose: "not read",
};

export class LineList {
  constructor(
    private lines: MarkedLines,
    private report: Graded["report"],
  ) {}

  items(): HTMLElement[] {
    const { read_as, error } = this.report;
    const end = this.lines.roles.length;
    if (end <= MOST_AT_ONCE + 1) return this.whole(1, end);
    const read = read_as?.move_lines ?? [];
    const landmarks = [
      read.length * SHORTEST_FOLD <= MOST_AT_ONCE ? read.flat() : (read_as?.lines ?? []),
      error?.line ?? [],
      (read_as?.skipped.first ?? []).map(({ line }) => line),
    ].flat();
    const items: HTMLElement[] = [];
    let next = 1;
    for (const landmark of landmarks.sort((a, b) => a - b)) {
      const [from, to] = [Math.max(landmark - CONTEXT, next), Math.min(landmark + CONTEXT + 1, end)];
      items.push(...this.folded(next, from), ...this.whole(from, to));
      next = Math.max(next, to);
    }
    return [...items, ...this.folded(next, end)];
  }

  /** Here and below, `end` is the line after the last. */
  private whole(first: number, end: number): HTMLElement[] {
    return Array.from({ length: Math.max(end - first, 0) }, (_, index) => this.line(first + index)).flat();
  }

  private folded(first: number, end: number): HTMLElement[] {
    if (end - first < SHORTEST_FOLD) return this.whole(first, end);
    const counts = new Uint32Array(ROLES.length);
    for (const role of this.lines.roles.subarray(first, end)) counts[role] = (counts[role] ?? 0) + 1;
    const parts = ROLES.flatMap((role, at) =>
      counts[at] ? `${counted(counts[at], "line")} ${IN_WORDS[role]}` : [],
    );
    const item = create("li", "", "fold");
    const open = () => {
      const middle = Math.min(first + MOST_AT_ONCE, end);
      item.parentElement?.focus({ preventScroll: true });
      item.replaceWith(...this.whole(first, middle), ...this.folded(middle, end));
    };
    item.append(createButton(`Show lines ${first} to ${end - 1}: ${parts.join(", ")}`, open));
    return [item];
  }

  private line(number: number): HTMLElement[] {
    const { text, starts, roles } = this.lines;
    const [whole, role] = [
      text.slice(starts[number], starts[number + 1]).trimEnd(),
      ROLES[roles[number] ?? 0],
    ];
    if (!whole) return [];
    const [item, content] = [create("li", "", role), create("span")];
    content.append(
      ...(role === "fault"
        ? this.fault(whole, this.lines.faultAt - (starts[number] ?? 0))
        : [cut(whole, LONGEST_LINE)]),
    );
    const note = this.note(number, role);
    if (note) content.append(create("em", note));
    item.append(create("b", String(number)), content);
    return [item];
  }

  /** The fault with what is around it, or all of the line if it is about more than a move. */
  private fault(line: string, at: number): (string | HTMLElement)[] {
    const quote = this.report.error?.text;
    if (!quote || at < 0 || !line.startsWith(quote, at)) return [cut(line, LONGEST_FAULT)];
    const before = at > LONGEST_LINE ? `…${line.slice(at - LONGEST_LINE, at)}` : line.slice(0, at);
    return [before, create("mark", quote), cut(line.slice(at + quote.length), LONGEST_LINE)];
  }

  private note(number: number, role?: Role): string | undefined {
    const { read_as, attempts, error } = this.report;
    const isAround = ({ lines }: { lines: [number, number] }) => lines[0] <= number && number <= lines[1];
    if (role === "fault") return error?.move ? `the fault, at move ${error.move}` : "the fault";
    if (role === "attempt") return `attempt ${(attempts?.findIndex(isAround) ?? 0) + 1}`;
    if (role === "unmarked") return IN_WORDS.unmarked;
    const mention = role === "skipped" && read_as?.skipped.first.find(({ line }) => line === number);
    return mention ? `skipped, because ${mention.why}` : undefined;
  }
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
