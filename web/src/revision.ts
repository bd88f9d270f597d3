// Revising a puzzle. Whatever the visitor has not changed is kept.

import { hasUsualEnds, pegName, resolve, type Setup, stated, towerPeg } from "./engine";

/** A start or a goal is given only if it is new. An empty one asks for the usual tower. */
export interface Revision {
  disks: number;
  pegs: number;
  rules: string;
  start?: string;
  goal?: string;
}

/** Disks come and go at the bottom, under the largest. So a tower stays one. */
export function resizeLetters(letters: string, disks: number): string {
  return letters.slice(-disks).padStart(Math.min(disks, 1000), letters.charAt(0));
}

export function resize(setup: Setup, disks: number): Setup {
  return revise(setup, { disks, pegs: setup.pegs, rules: setup.rules });
}

/** Throws if that is no puzzle. */
export function revise(old: Setup, revision: Revision): Setup {
  const { rules } = revision;
  const sizes = { disks: revision.disks, pegs: revision.pegs };
  // Each is read alone, so that stacks for three pegs also serve on four.
  const [newStart, newGoal] = (["start", "goal"] as const).map((end) => {
    const text = revision[end];
    if (!text || text.toLowerCase() === "any") return undefined;
    const alone = resolve({ ...sizes, [end]: text }, true);
    const showsDisks = alone.disks !== sizes.disks || !towerPeg(alone[end]) || text.length > 1;
    return { ...alone, text: showsDisks ? alone[end].letters : towerPeg(alone[end]), showsDisks };
  });
  const pegs = Math.max(sizes.pegs, newStart?.pegs ?? 0, newGoal?.pegs ?? 0);
  const isResized = sizes.disks !== old.disks;
  const isSizeShown = newStart?.showsDisks || newGoal?.showsDisks;
  const kept = (end: "start" | "goal") =>
    towerPeg(old[end]) ?? (isResized ? resizeLetters(old[end].letters, sizes.disks) : old[end].letters);
  const followsLastPeg = hasUsualEnds(old) && !newStart;
  return resolve({
    disks: isSizeShown && !isResized ? undefined : sizes.disks,
    pegs,
    rules,
    start: (newStart?.text ?? revision.start ?? kept("start")) || undefined,
    goal: (newGoal?.text ?? revision.goal ?? (followsLastPeg ? "" : kept("goal"))) || undefined,
  });
}

/** Any position but the goal, each as likely as the others. */
export function withRandomStart(setup: Setup): Setup {
  const randomPeg = () => pegName(Math.floor(Math.random() * setup.pegs));
  const start = Array.from({ length: setup.disks }, randomPeg).join("");
  const isStale = start === setup.goal.letters || start === setup.start.letters;
  return isStale ? withRandomStart(setup) : resolve({ ...stated(setup), start });
}
