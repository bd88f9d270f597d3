// The lines of a checked text, each with what the grader made of it.

import type { Graded } from "./engine";

/** Of a longer text, only the lines near a change of role are listed. */
const MOST_LISTED_WHOLE = 200;
const MOST_LISTED_ATTEMPTS = 30;
const CONTEXT = [-2, -1, 0, 1, 2];
const LONGEST_LINE = 160;

export interface MarkedLine {
  number: number;
  text: string;
  role: "answer" | "fault" | "skipped" | "attempt" | "prose";
  note: string;
}

/** `text` is the one whose lines the report counts: of a chat, the reply. */
export function markLines(text: string, { read_as, attempts, error }: Graded["report"]): MarkedLine[] {
  const skipped = read_as?.skipped.first ?? [];
  const lines = text.split(/\r\n|\r|\n/);
  const isWithin = (number: number, range?: [number, number] | null) =>
    !!range && range[0] <= number && number <= range[1];
  const mark = (number: number): MarkedLine => {
    const whole = lines[number - 1] ?? "";
    const line = { number, text: whole.length > LONGEST_LINE ? `${whole.slice(0, LONGEST_LINE)}…` : whole };
    const mention = skipped.find((mention) => mention.line === number);
    const attempt = attempts?.findIndex(({ lines }) => isWithin(number, lines)) ?? -1;
    const isRead = read_as?.move_lines.some((range) => isWithin(number, range));
    if (number === error?.line) return { ...line, role: "fault", note: "the fault" };
    if (isRead) return { ...line, role: "answer", note: "" };
    if (mention) return { ...line, role: "skipped", note: `skipped, because ${mention.why}` };
    if (attempt >= 0 && !attempts?.[attempt]?.is_answer)
      return { ...line, role: "attempt", note: `attempt ${attempt + 1}` };
    return { ...line, role: "prose", note: "" };
  };
  const changes = [
    read_as?.lines ?? [],
    error?.line ?? [],
    skipped.map(({ line }) => line),
    ...(attempts ?? []).slice(0, MOST_LISTED_ATTEMPTS).map(({ lines }) => lines),
  ].flat();
  const listed =
    lines.length <= MOST_LISTED_WHOLE
      ? lines.map((_, index) => index + 1)
      : [...new Set(changes.flatMap((number) => CONTEXT.map((offset) => number + offset)))];
  return listed
    .filter((number) => lines[number - 1]?.trim())
    .sort((a, b) => a - b)
    .map(mark);
}
