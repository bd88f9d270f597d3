// The lines of a checked text, each with what the grader made of it.

import type { Graded } from "./engine";

export const ROLES = ["prose", "answer", "fault", "skipped", "attempt", "unmarked"] as const;
export type Role = (typeof ROLES)[number];

/** Compact, since a text may have millions of lines. Both arrays are indexed by a line's number. */
export interface MarkedLines {
  /** The text whose lines the report counts: of a chat, the reply. */
  text: string;
  /** With one more, for the end of the text. */
  starts: Uint32Array;
  roles: Uint8Array;
  /** Where the faulty move begins in the text. */
  faultAt: number;
}

export function markLines(text: string, { report, fault_offset }: Graded): MarkedLines {
  const { read_as, attempts, error } = report;
  const starts = [0, 0];
  for (const end of text.matchAll(/\r\n|\r|\n/g)) starts.push(end.index + end[0].length);
  if (starts.at(-1) !== text.length) starts.push(text.length);
  const roles = new Uint8Array(starts.length - 1);
  const mark = (role: Role, first: number, last = first) => roles.fill(ROLES.indexOf(role), first, last + 1);
  for (const { lines, is_answer } of attempts ?? []) if (!is_answer) mark("attempt", ...lines);
  // A report has a limit to its ranges.
  mark("unmarked", (read_as?.move_lines.at(-1)?.[1] ?? 0) + 1, read_as?.lines?.[1] ?? 0);
  for (const { line } of read_as?.skipped.first ?? []) mark("skipped", line);
  for (const range of read_as?.move_lines ?? []) mark("answer", ...range);
  if (error?.line) mark("fault", error.line);
  // The core counts characters, and some of those take two places here.
  let faultAt = 0;
  for (let passed = 0; passed < fault_offset; passed++)
    faultAt += (text.codePointAt(faultAt) ?? 0) > 0xffff ? 2 : 1;
  return { text, starts: Uint32Array.from(starts), roles, faultAt };
}
