// Each change of puzzle and each restart begins an entry in the browser's history, with a game of its
// own. So Back undoes it, and Undo is Back once a game has no move left to take back.

import { hasShape } from "./storage";

interface Entry {
  gameId: string;
  /** How many entries of this page lie before it. */
  depth: number;
}

/** By Back, Forward or a link; or by the page's own buttons. */
export type Arrival = "browser" | "undo" | "redo";

function newEntry(depth: number): Entry {
  return { gameId: Math.random().toString(36).slice(2), depth };
}

function currentEntry(): Entry | undefined {
  return hasShape(history.state, { gameId: "string", depth: "number" })
    ? (history.state as Entry)
    : undefined;
}

export class GameHistory {
  private entry = currentEntry() ?? newEntry(0);
  private link = "";
  private expected: Arrival = "browser";
  private undone = 0;

  constructor(onArrival: (arrival: Arrival) => void) {
    addEventListener("popstate", () => {
      const arrival = this.expected;
      // Following a link to the same address replaces the entry, and adds none.
      const typed = location.hash === this.link ? this.entry : newEntry(this.entry.depth + 1);
      this.entry = currentEntry() ?? typed;
      this.undone = { browser: 0, undo: this.undone + 1, redo: this.undone - 1 }[arrival];
      this.expected = "browser";
      onArrival(arrival);
    });
  }

  get gameId(): string {
    return this.entry.gameId;
  }

  get canUndo(): boolean {
    return this.entry.depth > 0;
  }

  get canRedo(): boolean {
    return this.undone > 0;
  }

  beginGame(): void {
    this.entry = newEntry(this.entry.depth + 1);
    [this.undone, this.expected] = [0, "browser"];
    history.pushState(this.entry, "");
  }

  setLink(link: string): void {
    this.link = link;
    history.replaceState(this.entry, "", link);
  }

  step(direction: "undo" | "redo"): void {
    // A second step before the first has arrived could leave the page.
    if (this.expected !== "browser") return;
    this.expected = direction;
    history.go(direction === "undo" ? -1 : 1);
  }

  /** After a new move, Redo should not lead to another game. Forward still does. */
  forgetRedo(): void {
    this.undone = 0;
  }
}
