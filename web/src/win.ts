// The moment of a win, and what to play next.

import { bestMoves, recordResult, showBestResults } from "./best-results";
import { byId, counted, setEnabled } from "./dom";
import { type GameState, MAX_DISKS, type Setup } from "./engine";

export function hideWin(): void {
  byId("win").hidden = true;
  byId("board").classList.remove("won");
}

/** Only an unaided game counts as a result. */
export function showWin(setup: Setup, { moves, had_help, is_unaided, is_perfect, minimum }: GameState): void {
  const earlier = bestMoves(setup);
  if (is_unaided) recordResult(setup, moves, minimum === String(moves));
  showBestResults();
  // The minimum may become known only afterwards, when this result is already the best.
  const isNew = byId("win").hidden;
  byId("win-title").textContent = had_help ? "Solved, with help" : is_perfect ? "★ Perfect!" : "Solved!";
  if (!isNew) return;
  const noResult = had_help ? "Now try it on your own." : "With a refused move, it is no best result.";
  byId("win-best").textContent = is_unaided ? compare(moves, earlier) : noResult;
  setEnabled(["win-more"], setup.disks < MAX_DISKS);
  byId("win").hidden = false;
  byId("board").classList.add("won");
}

function compare(moves: number, earlier = moves): string {
  if (moves < earlier) return `A new best: ${counted(moves, "move")}, down from ${earlier}.`;
  return `Your best: ${counted(earlier, "move")}.`;
}
