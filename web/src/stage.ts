// What the views share.

import type { Board } from "./board";
import type { Point, Setup } from "./engine";
import type { Foreground } from "./foreground";
import type { Graph } from "./graph";

export interface Stage {
  board: Board;
  graph: Graph;
  searcher: Foreground;
  /** Changes the puzzle. Back returns to the one before. */
  setUp(setup: Setup): void;
  resize(disks: number): void;
}

export interface View {
  /** The same setup object means the same puzzle, so a view can carry on where it was. */
  enter(setup: Setup): void;
  /** Stops whatever moves by itself. */
  leave(): void;
  /** Whether the key was used. */
  key(key: string): boolean;
  /** A click on the state graph. */
  goTo(point: Point, letters: string): void;
}
