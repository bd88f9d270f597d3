// A puzzle in words.

import { counted } from "./dom";
import { hasUsualEnds, pegName, type Setup, towerPeg } from "./engine";

const RULES: Record<string, string> = {
  adjacent: "A disk moves only to a neighbouring peg.",
  cyclic: "A disk moves only one peg to the right, or from the last peg to A.",
  star: "Every move leaves or enters peg A.",
};

function describeRules(rules: string): string | undefined {
  if (!rules.includes(",")) return RULES[rules];
  return `The only moves are ${rules.replace(/(\w)(\w)/g, "$1→$2").replaceAll(",", ", ")}.`;
}

export function describeAim({ goal }: Setup): string {
  const peg = towerPeg(goal);
  const aim = peg ? `Move all the disks to peg ${peg}` : "Move the disks to their outlines";
  return `${aim}, one at a time, never onto a smaller disk.`;
}

/** What the board cannot show: the rules, and a goal that is not a tower. */
export function describeTask({ rules, goal }: Setup): string {
  const stacks = goal.stacks.flatMap((stack, peg) =>
    stack.length ? [`${stack.join(", ")} on ${pegName(peg)}`] : [],
  );
  const scattered = towerPeg(goal) ? "" : `Goal: ${stacks.join("; ")}.`;
  return [describeRules(rules), scattered].filter(Boolean).join(" ");
}

/** Short enough for a list. */
export function namePuzzle(setup: Setup): string {
  const { disks, pegs, rules, start, goal } = setup;
  const ends = [start, goal].map((end) => towerPeg(end) ?? end.letters).join(" to ");
  const parts = [pegs > 3 && `${pegs} pegs`, rules !== "classic" && rules, !hasUsualEnds(setup) && ends];
  return [counted(disks, "disk"), ...parts].filter(Boolean).join(", ");
}
