// The moment of a win, and what to play next.

import { bestMoves, recordResult, showBestResults } from "./best-results";
import { byId, counted, setEnabled } from "./dom";
import { type GameState, MAX_DISKS, type Setup } from "./engine";

export function hideWin(): void {
  byId("win").hidden = true;
  byId("board").classList.remove("won");
}

/** Only a game whose moves are all the visitor's own counts as a result. */
export function showWin(setup: Setup, { moves, assisted, minimum }: GameState): void {
  const [isMinimum, earlier] = [minimum === String(moves), bestMoves(setup)];
  if (!assisted) recordResult(setup, moves, isMinimum);
  showBestResults();
  // The minimum may become known only afterwards, when this result is already the best.
  const isNew = byId("win").hidden;
  byId("win-title").textContent = assisted ? "Solved, with help" : isMinimum ? "★ Perfect!" : "Solved!";
  if (!isNew) return;
  byId("win-best").textContent = assisted ? "Now try it on your own." : compare(moves, earlier);
  setEnabled(["win-more"], setup.disks < MAX_DISKS);
  // The panel keeps clear of the largest disk.
  const home = setup.goal.stacks.findIndex((stack) => stack.includes(setup.disks));
  byId("win").classList.toggle("right", home < (setup.pegs - 1) / 2);
  byId("win").hidden = false;
  byId("board").classList.add("won");
}

function compare(moves: number, earlier = moves): string {
  if (moves < earlier) return `A new best: ${counted(moves, "move")}, down from ${earlier}.`;
  return `Your best: ${counted(earlier, "move")}.`;
}
