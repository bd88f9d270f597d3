// What the views share.

import type { Board } from "./board";
import type { Setup } from "./engine";
import type { Graph } from "./graph";
import type { Foreground } from "./searcher";

export interface Stage {
  board: Board;
  graph: Graph;
  searcher: Foreground;
}

export interface View {
  /** The same setup object means the same puzzle, so a view can carry on where it was. */
  enter(setup: Setup): void;
  /** Stops whatever moves by itself. */
  leave(): void;
  /** Whether the key was used. */
  key(key: string): boolean;
}
