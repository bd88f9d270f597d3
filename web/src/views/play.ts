// The game.

import { byId, explain, onClick, say, showCount } from "../dom";
import {
  Game,
  type GameState,
  type Move,
  parse,
  type Point,
  type Setup,
  Solution,
  stated,
  type Statement,
  withPuzzle,
} from "../engine";
import { Hand } from "../hand";
import { Searcher } from "../searcher";
import type { Stage, View } from "../stage";

const MOVE_TIME = 240;
/** "Finish it for me" hurries so as to take about this many milliseconds. */
const FINISH_TIME = 10_000;
const MAX_MOVES_TO_FINISH = 100_000;
/** Positions that a search nobody asked for may visit: a second or two. */
const unaskedBudget = (pegs: number): number => (pegs === 4 ? 300_000_000 : 5_000_000);

export class PlayView implements View {
  private game!: Game;
  private state!: GameState;
  private setup!: Setup;
  private isActive = false;
  private owesMinimum = false;
  private trail: Point[] = [];
  private finishing?: number;
  private hand: Hand;
  private fromHere = new Searcher();
  private fromStart = new Searcher();

  private actions = {
    undo: () => this.retrace(this.game.undo(), "There is nothing to undo."),
    redo: () => this.retrace(this.game.redo(), "There is nothing to redo."),
    restart: () => {
      this.game.restart();
      this.update("Back at the start.");
    },
    hint: () => void this.onceKnown(() => this.hint()),
    finish: () => void this.onceKnown(() => this.finish()),
  };

  constructor(private stage: Stage) {
    const mayTouch = () => {
      if (this.isActive) this.stopFinishing();
      return this.isActive && !this.state.solved;
    };
    this.hand = new Hand(stage.board, mayTouch, (from, to, disk) => this.drop(from, to, disk));
    const names = Object.keys(this.actions) as (keyof typeof this.actions)[];
    onClick(Object.fromEntries(names.map((name) => [name, () => this.act(name)])));
  }

  enter(setup: Setup): void {
    this.isActive = this.owesMinimum = true;
    if (setup !== this.setup) {
      (this.game as Game | undefined)?.free();
      [this.setup, this.game] = [setup, withPuzzle(stated(setup), (puzzle) => new Game(puzzle))];
    }
    const isNew = this.read().moves === 0;
    this.update(isNew ? "Reach the goal one disk at a time, never putting a disk on a smaller one." : "");
  }

  leave(): void {
    this.isActive = false;
    this.stopFinishing();
    this.hand.release();
    this.fromHere.cancel();
    this.fromStart.cancel();
  }

  key(key: string): boolean {
    const name = ({ u: "undo", r: "redo", n: "restart", h: "hint", f: "finish" } as const)[key.toLowerCase()];
    if (name) this.act(name);
    else if (/^[1-9]$/.test(key)) this.hand.touch(Number(key) - 1);
    else if (key === "ArrowLeft" || key === "ArrowRight") this.hand.shift(key === "ArrowLeft" ? -1 : 1);
    else if (key === "Escape") this.hand.putBack();
    else return false;
    return true;
  }

  /** Takes the shortest way to a position, as moves made for the player. */
  goTo(letters: string): void {
    this.stopFinishing();
    const solution = withPuzzle({ ...this.here, goal: letters }, (puzzle) => puzzle.solve());
    const triples = solution.moves(MAX_MOVES_TO_FINISH);
    solution.free();
    for (let at = 0; at < triples.length; at += 3) {
      this.game.assist(triples[at + 1] ?? 0, triples[at + 2] ?? 0);
      this.read();
    }
    this.update(`Went to ${letters} by the shortest way.`, triples.length === 3 ? triples[0] : 0);
  }

  private get here(): Statement {
    return { ...stated(this.setup), start: this.state.position.letters };
  }

  private act(name: keyof typeof this.actions): void {
    const wasFinishing = this.stopFinishing();
    if (wasFinishing && name === "finish") return say("Stopped.");
    this.hand.putBack();
    this.actions[name]();
  }

  private drop(from: number, to: number, disk: number): void {
    try {
      const move = parse<Move | null>(this.game.play(from, to));
      this.update(move ? `${move.text}.` : `Disk ${disk} put back.`, disk);
    } catch (refusal) {
      this.stage.board.show(this.state.position, disk, MOVE_TIME);
      say(explain(refusal), "bad");
    }
  }

  private retrace(json: string, otherwise: string): void {
    const move = parse<Move | null>(json);
    if (move) this.update(`${move.text}.`, move.disk);
    else say(otherwise);
  }

  private hint(): void {
    const move = parse<Move | null>(this.game.hint());
    if (!move) return;
    this.stage.board.mark(move);
    say(`Hint: ${move.text}.`);
  }

  private finish(): void {
    const remaining = Number(this.state.remaining);
    if (remaining > MAX_MOVES_TO_FINISH)
      return say("That would take too long here. Watch can show it, at any speed.", "bad");
    const stride = Math.ceil(remaining / 300);
    const interval = Math.min((FINISH_TIME * stride) / remaining, 420);
    byId("finish").textContent = "Stop";
    const advance = () => {
      let move: Move | null = null;
      for (let made = 0; made < stride; made++) {
        move = parse<Move | null>(this.game.playBest());
        this.read();
      }
      this.finishing = window.setTimeout(advance, interval);
      this.update(interval > 400 && move ? `${move.text}.` : "Finishing…", move?.disk, interval * 0.9);
      if (this.state.solved) this.stopFinishing();
    };
    advance();
  }

  private stopFinishing(): boolean {
    const wasFinishing = this.finishing !== undefined;
    clearTimeout(this.finishing);
    this.finishing = undefined;
    byId("finish").textContent = "Finish it for me";
    return wasFinishing;
  }

  /** Searches first, if the game does not know the way from here. */
  private async onceKnown(action: () => void): Promise<void> {
    if (this.state.remaining === null) {
      this.fromHere.cancel();
      try {
        const isFound = await this.stage.searcher.wait(
          "Searching for the best way…",
          this.search(this.stage.searcher, this.here),
        );
        if (!isFound) return;
      } catch (error) {
        return say(explain(error), "bad");
      }
    }
    if (!this.state.solved) action();
  }

  private async search(searcher: Searcher, statement: Statement, budget?: number): Promise<boolean> {
    try {
      const moves = await searcher.run("solve", statement, budget);
      if (moves) this.game.learn(withPuzzle(statement, (puzzle) => Solution.fromMoves(puzzle, moves)));
      return moves !== undefined;
    } finally {
      this.read();
      this.showCounters();
    }
  }

  private read(): GameState {
    const { moves, position } = (this.state = parse<GameState>(this.game.state()));
    this.trail.length = moves;
    this.trail[moves] = position.point ?? [0, 0];
    return this.state;
  }

  private update(message: string, flying = 0, milliseconds = MOVE_TIME): void {
    const { position, solved, summary, moves, minimum, remaining } = this.read();
    const { board, graph, searcher } = this.stage;
    this.hand.release();
    searcher.cancel();
    this.fromHere.cancel();
    // Beyond the budget, a distance simply stays unknown.
    const guess = (from: Searcher, statement: Statement) =>
      void this.search(from, statement, unaskedBudget(this.setup.pegs)).catch(() => false);
    if (minimum === null && this.owesMinimum) guess(this.fromStart, stated(this.setup));
    this.owesMinimum = false;
    if (remaining === null && moves > 0) guess(this.fromHere, this.here);

    board.show(position, flying, milliseconds);
    if (graph.isShown) graph.show(this.trail, this.bestWay(), "Best way on");
    this.showCounters();
    say(solved ? summary : message, solved ? "good" : "");
  }

  private bestWay(): Point[] {
    const solution = withPuzzle(this.here, (puzzle) => puzzle.solve());
    const points = parse<Point[]>(solution.points(MAX_MOVES_TO_FINISH));
    solution.free();
    return points;
  }

  private showCounters(): void {
    const { moves, minimum, presumed, remaining } = this.state;
    byId("minimum-name").textContent = presumed ? "Presumed minimum" : "Minimum";
    const known = (count: string | null, isSearching: boolean) =>
      count === null ? (isSearching ? "…" : "unknown") : BigInt(count);
    showCount("moves", BigInt(moves));
    showCount("minimum", known(minimum, this.fromStart.isBusy));
    showCount("remaining", known(remaining, moves === 0 ? this.fromStart.isBusy : this.fromHere.isBusy));
  }
}
