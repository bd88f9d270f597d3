// The game.

import { byId, explain, onClick, say, showCount } from "../dom";
import {
  Effort,
  Game,
  type GameState,
  type Move,
  parse,
  type Point,
  type Reaction,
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
const LONGEST_DRAWN_WAY = 100_000;

type Action = "undo" | "redo" | "restart" | "hint" | "finish";
const KEYS: Record<string, Action> = { u: "undo", r: "redo", n: "restart", h: "hint", f: "finish" };

export class PlayView implements View {
  private game!: Game;
  private state!: GameState;
  private setup!: Setup;
  private isActive = false;
  private owesMinimum = false;
  private finishTimer?: number;
  private hand: Hand;
  private fromHere = new Searcher();
  private fromStart = new Searcher();

  constructor(private stage: Stage) {
    this.hand = new Hand(stage.board, {
      held: () => (this.isActive ? this.game.held() : undefined),
      touch: (peg) => this.isActive && this.react(this.game.touch(peg)),
    });
    for (const action of Object.values(KEYS)) onClick({ [action]: () => this.act(action) });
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
    if (!this.isActive) return;
    this.isActive = false;
    this.game.cancel();
    this.read();
    this.hand.release();
    this.fromHere.cancel();
    this.fromStart.cancel();
  }

  key(key: string): boolean {
    const action = KEYS[key.toLowerCase()];
    if (action) this.act(action);
    else if (/^[1-9]$/.test(key)) this.react(this.game.touch(Number(key) - 1));
    else if (key === "ArrowLeft" || key === "ArrowRight") this.hand.shift(key === "ArrowLeft" ? -1 : 1);
    else if (key === "Escape") this.react(this.game.cancel());
    else return false;
    return true;
  }

  /** Takes the shortest way to a position, as moves made for the player. */
  goTo(letters: string): void {
    const way = withPuzzle({ ...this.here, goal: letters }, (puzzle) =>
      Solution.shortest(puzzle, Effort.Unlimited),
    );
    const flying = way.length() === "1" ? way.moves(1)[0] : 0;
    this.game.follow(way);
    this.update(`Went to ${letters} by the shortest way.`, flying);
  }

  private get here(): Statement {
    return { ...stated(this.setup), start: this.state.position.letters };
  }

  private act(action: Action): void {
    if (this.game.held() !== undefined) this.react(this.game.cancel());
    this.react(this.game[action]());
  }

  private react(json: string): void {
    const [reaction, { board }] = [parse<Reaction>(json), this.stage];
    const { position } = this.read();
    switch (reaction.kind) {
      case "picked-up":
        board.hold(reaction.disk, this.game.held() ?? 0);
        return say(`Holding disk ${reaction.disk}. Choose a peg for it.`);
      case "put-back":
        return this.update(`Disk ${reaction.disk} put back.`, reaction.disk);
      case "moved":
        return this.update(`${reaction.step.text}.`, reaction.step.disk);
      case "restarted":
        return this.update("Back at the start.");
      case "hint":
        board.mark(reaction.step);
        return say(`Hint: ${reaction.step.text}.`);
      case "search":
        return void this.searchForPlayer();
      case "finishing":
        return this.finish(reaction.moves);
      case "stopped":
        return say("Stopped.");
      case "empty-peg":
        return say(`Peg ${reaction.peg} is empty.`, "bad");
      case "illegal":
        this.hand.release();
        board.show(position, reaction.disk, MOVE_TIME);
        return say(explain(reaction.why), "bad");
      case "nothing-to-undo":
        return say("There is nothing to undo.");
      case "nothing-to-redo":
        return say("There is nothing to redo.");
      case "too-long-to-finish":
        return say("That would take too long here. Watch can show it, at any speed.", "bad");
    }
  }

  private finish(moves: number): void {
    const stride = Math.ceil(moves / 300);
    const interval = Math.min((FINISH_TIME * stride) / moves, 420);
    const advance = () => {
      const move = parse<Move | null>(this.game.finishSteps(stride));
      this.finishTimer = window.setTimeout(advance, interval);
      this.update(interval > 400 && move ? `${move.text}.` : "Finishing…", move?.disk, interval * 0.9);
    };
    advance();
  }

  private async searchForPlayer(): Promise<void> {
    const [{ searcher }, game] = [this.stage, this.game];
    this.fromHere.cancel();
    try {
      await searcher.wait("Searching for the best way…", this.search(searcher, this.here, Effort.Unlimited));
    } catch (error) {
      say(explain(error), "bad");
    }
    // The search failed or was cancelled.
    if (game === this.game && !searcher.isBusy && this.read().waiting) game.cancel();
  }

  private async search(searcher: Searcher, statement: Statement, effort: Effort): Promise<void> {
    try {
      const moves = await searcher.run("solve", statement, effort);
      if (moves)
        this.react(this.game.learn(withPuzzle(statement, (puzzle) => Solution.fromMoves(puzzle, moves))));
    } finally {
      this.read();
      this.showCounters();
    }
  }

  /** Also stops the timer of a finishing that has ended. */
  private read(): GameState {
    this.state = parse<GameState>(this.game.state());
    if (!this.state.finishing) clearTimeout(this.finishTimer);
    byId("finish").textContent = this.state.finishing ? "Stop" : "Finish it for me";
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
      void this.search(from, statement, Effort.Background).catch(() => {});
    if (minimum === null && this.owesMinimum) guess(this.fromStart, stated(this.setup));
    this.owesMinimum = false;
    if (remaining === null && moves > 0) guess(this.fromHere, this.here);

    board.show(position, flying, milliseconds);
    if (graph.isShown) graph.show(parse<Point[]>(this.game.trail()), this.bestWay(), "Best way on");
    this.showCounters();
    say(solved ? summary : message, solved ? "good" : "");
  }

  private bestWay(): Point[] {
    const solution = withPuzzle(this.here, (puzzle) => Solution.shortest(puzzle, Effort.Unlimited));
    const points = parse<Point[]>(solution.points(LONGEST_DRAWN_WAY));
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
