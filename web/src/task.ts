// What a puzzle asks that the board cannot show: its rules, and a goal that is not a tower.

import { pegName, type Setup } from "./engine";

const RULES: Record<string, string> = {
  adjacent: "A disk moves only to a neighbouring peg.",
  cyclic: "A disk moves only one peg to the right, or from the last peg to A.",
  star: "Every move leaves or enters peg A.",
};

function describeRules(rules: string): string | undefined {
  if (!rules.includes(",")) return RULES[rules];
  return `The only moves are ${rules.replace(/(\w)(\w)/g, "$1→$2").replaceAll(",", ", ")}.`;
}

export function describeTask({ rules, goal, disks }: Setup): string {
  const stacks = goal.stacks.flatMap((stack, peg) =>
    stack.length ? [`${stack.join(", ")} on ${pegName(peg)}`] : [],
  );
  const isTower = goal.stacks.some((stack) => stack.length === disks);
  return [describeRules(rules), isTower ? "" : `Goal: ${stacks.join("; ")}.`].filter(Boolean).join(" ");
}
