// The iterative rule: each disk goes round the pegs one way, and the step's last 1 picks the disk.

import { byId, create } from "./dom";
import type { Move } from "./engine";

const MOST_NAMED = 5;
const WAYS = ["clockwise", "anticlockwise"] as const;

/** In the picture, A, B and C stand clockwise. `cycles` has each disk's pegs, from disk 1 up. */
export function showPattern(cycles: string[], step: bigint, move: Move | null): void {
  const wayOf = (disk: number) => WAYS["ABCAB".includes(cycles[disk - 1] ?? "") ? 0 : 1];
  const disks = cycles.map((_, index) => index + 1);
  for (const way of WAYS) {
    const own = disks.filter((disk) => wayOf(disk) === way);
    const named = own.length > MOST_NAMED ? [...own.slice(0, 3), "…", own.at(-1)] : own;
    const who = own.length ? `${own.length > 1 ? "Disks" : "Disk"} ${named.join(", ")}` : "No disk";
    byId(`${way}-disks`).textContent = who;
  }
  for (const arrow of byId("circle").querySelectorAll<SVGElement>("[data-move]"))
    arrow.classList.toggle("current", arrow.dataset.move === `${move?.from}${move?.to}`);

  const digits = step.toString(2).padStart(disks.length, "0");
  const bits = disks.toReversed().map((disk, place) => {
    const bit = create("span", "", disk === move?.disk ? "current" : "");
    bit.append(create("b", digits[place]), create("span", String(disk)));
    return bit;
  });
  byId("bits").replaceChildren(...bits);
  byId("bit-rule").textContent = move
    ? `Step ${step.toLocaleString("en")} in binary. Its last 1 picks disk ${move.disk}, which goes ${wayOf(move.disk)}.`
    : "Count the steps in binary. The last 1 of each picks the disk to move.";
}
