// The game.

import { showBestResults } from "../best-results";
import {
  byId,
  counted,
  download,
  explain,
  onClick,
  say,
  sayWithWayBack,
  setEnabled,
  showCount,
} from "../dom";
import {
  Effort,
  type Game,
  type GameState,
  isSamePoint,
  isSolvedAtStart,
  type Move,
  parse,
  pegName,
  type Point,
  type Reaction,
  type Setup,
  Solution,
  stated,
  type Statement,
  withPuzzle,
} from "../engine";
import { GameList } from "../game-list";
import { Hand } from "../hand";
import { readLink } from "../link";
import { RecordedGame } from "../recorded-game";
import { deleteGame, keepInThisTab, savedGame, type SavedGame, saveGame, type Saving } from "../saved-games";
import { Searcher } from "../searcher";
import type { Stage, View } from "../stage";
import { lasting } from "../storage";
import { hideWin, showWin } from "../win";

const MOVE_TIME = 240;
/** "Finish it for me" hurries so as to take about this many milliseconds. */
const FINISH_TIME = 10_000;
const LONGEST_DRAWN_WAY = 100_000;

const KEYS = { u: "undo", r: "redo", n: "restart", h: "hint", f: "finish" } as const;
type Action = (typeof KEYS)[keyof typeof KEYS];

export class PlayView implements View {
  private record!: RecordedGame;
  private state!: GameState;
  /** The game to open while its puzzle is being set up. */
  private chosen?: SavedGame;
  private isActive = false;
  private owesMinimum = false;
  private finishTimer?: number;
  private hand: Hand;
  private list = new GameList({
    onContinue: (game) => this.goOnWith(game),
    onDelete: (game) => this.delete(game),
  });
  private fromHere = new Searcher();
  private fromStart = new Searcher();

  constructor(private stage: Stage) {
    this.hand = new Hand(stage.board, {
      held: () => (this.isActive ? this.game.held() : undefined),
      touch: (peg) => this.isActive && this.react(this.game.touch(peg)),
    });
    for (const action of Object.values(KEYS)) onClick({ [action]: () => this.act(action) });
    onClick({ download: () => download("hanoi-game.csv", this.record.log) });
    // The finishing is saved when it ends.
    addEventListener("pagehide", () => this.isActive && this.state.finishing && this.record.save());
    showKeeping(lasting.isWritable);
  }

  enter(setup: Setup): void {
    const current = this.record as RecordedGame | undefined;
    this.isActive = true;
    if (current?.setup !== setup) {
      current?.saveIfMissing();
      this.switchTo(this.chosen ? new RecordedGame(setup, this.chosen) : RecordedGame.open(setup));
    }
    this.owesMinimum = true;
    showBestResults();
    this.list.show(this.record.id);
    const { moves } = this.read();
    this.update(
      moves
        ? `Your game goes on from move ${moves}.`
        : "Tap a peg to lift its top disk, and another to drop it. Or drag it.",
    );
    if (this.restarted) sayWithWayBack("Back at the start. Your game is in the list.", () => this.undo());
  }

  leave(): void {
    if (!this.isActive) return;
    this.isActive = false;
    this.game.cancel();
    this.read();
    hideWin();
    this.hand.release();
    this.fromHere.cancel();
    this.fromStart.cancel();
  }

  key(key: string): boolean {
    const action = (KEYS as Record<string, Action>)[key.toLowerCase()];
    if (action) this.act(action);
    else if (/^[1-9]$/.test(key)) this.touchByKey(Number(key) - 1);
    else if (/^[a-i]$/i.test(key)) this.touchByKey(parseInt(key, 36) - 10);
    else if (key === "ArrowLeft" || key === "ArrowRight") this.hand.shift(key === "ArrowLeft" ? -1 : 1);
    else if (key === "Escape") this.react(this.game.cancel());
    else return false;
    return true;
  }

  /** Goes back to a position on the trail. To any other, the shortest way is played for the player. */
  goTo(point: Point, letters: string): void {
    const passed = parse<Point[]>(this.game.trail()).findLastIndex((other) => isSamePoint(other, point));
    if (passed >= 0) return this.retrace(passed);
    const way = withPuzzle({ ...this.here, goal: letters }, (puzzle) =>
      Solution.shortest(puzzle, Effort.Unlimited),
    );
    const length = Number(way.length());
    const flying = length === 1 ? way.moves(1)[0] : 0;
    this.game.follow(way);
    this.record.noteMoves(this.state.moves, this.state.moves + length);
    this.update(`Went to ${letters} in ${counted(length, "move")}. One Undo goes back.`, flying);
  }

  private get game(): Game {
    return this.record.game;
  }

  private get setup(): Setup {
    return this.record.setup;
  }

  private get here(): Statement {
    return { ...stated(this.setup), start: this.state.position.letters };
  }

  private switchTo(record: RecordedGame): void {
    (this.record as RecordedGame | undefined)?.game.free();
    this.record = record;
    record.onSave = (saving) => this.noteSaving(saving);
    keepInThisTab(record.snapshot());
  }

  /** Another game of the same puzzle. */
  private replaceGame(record: RecordedGame): void {
    this.leave();
    this.switchTo(record);
    this.enter(record.setup);
  }

  private goOnWith(saved: SavedGame): void {
    try {
      const { setup } = readLink(`#${saved.puzzle}`);
      new RecordedGame(setup, saved).game.free();
      this.stop();
      this.chosen = savedGame(saved.id) ?? saved;
      this.stage.setUp(setup);
      if (this.record.log !== this.chosen.log) this.replaceGame(new RecordedGame(this.setup, this.chosen));
      this.record.save();
    } catch (error) {
      say(`That game cannot be opened. ${explain(error)}`, "bad");
    }
    this.chosen = undefined;
    this.stage.board.reveal();
  }

  /** Ends whatever is going on, and sees that the game is in the store. */
  private stop(): void {
    this.game.cancel();
    this.read();
    this.record.saveIfMissing();
  }

  private delete(saved: SavedGame): void {
    const isOnBoard = saved.id === this.record.id;
    if (isOnBoard) this.replaceGame(new RecordedGame(this.setup));
    const game = savedGame(saved.id) ?? saved;
    deleteGame(game.id);
    this.list.show();
    sayWithWayBack("That game is deleted.", () => {
      this.noteSaving({ ...saveGame(game), id: this.record.id });
      if (isOnBoard) this.goOnWith(game);
      else say("That game is in the list again.");
    });
    byId("status").scrollIntoView({ block: "nearest" });
  }

  private noteSaving({ id, isKept, dropped }: Saving): void {
    showKeeping(isKept);
    this.list.show(id);
    if (dropped)
      byId("notice").textContent =
        `This browser’s storage is full, so the oldest solved ${dropped === 1 ? "game was" : `${dropped} games were`} deleted.`;
    if (!isKept && lasting.keys().length > 0)
      byId("notice").textContent =
        "This browser’s storage is full, so this game is not kept. Download it, or delete other games.";
  }

  /** The game that Restart has just left. */
  private get restarted(): SavedGame | undefined {
    return this.record.restarts === undefined ? undefined : savedGame(this.record.restarts);
  }

  /** The focus follows, so that the arrows and Enter go on from this peg. */
  private touchByKey(peg: number): void {
    this.stage.board.pegs[peg]?.focus({ preventScroll: true });
    this.react(this.game.touch(peg));
  }

  private act(action: Action): void {
    if (this.game.held() !== undefined) this.react(this.game.cancel());
    if (action === "hint" || action === "finish") this.react(this.game[action]());
    else this[action]();
  }

  private undo(): void {
    const [{ moves }, { restarted }] = [this.state, this];
    if (moves > 0) this.retrace(this.record.undoTarget(moves));
    else if (restarted) this.goOnWith(restarted);
    else say("There is nothing to undo.");
  }

  private redo(): void {
    if (this.state.can_redo) this.retrace(this.record.redoTarget(this.state.moves));
    else say("There is nothing to redo.");
  }

  /** Undoes or redoes moves until so many stand. */
  private retrace(target: number): void {
    const by = target - this.state.moves;
    const last = parse<Move | null>(this.game.retrace(target));
    if (!last) return this.update("");
    if (Math.abs(by) > 1)
      return this.update(`${by < 0 ? "Undid" : "Redid"} ${counted(Math.abs(by), "move")}.`);
    const done = by < 0 ? `Undid move ${target + 1}` : `Redid move ${target}`;
    this.update(`${done}: disk ${last.disk} is back on ${pegName(last.to)}.`, last.disk);
  }

  /** Begins another game, so that this one stays in the list. */
  private restart(): void {
    if (this.state.is_untouched) return this.react(this.game.cancel());
    this.stop();
    const fresh = new RecordedGame(this.setup);
    fresh.restarts = this.record.restarts ?? this.record.id;
    this.replaceGame(fresh);
  }

  private react(json: string): void {
    const [reaction, { board }] = [parse<Reaction>(json), this.stage];
    if (reaction.kind === "moved") this.record.noteMoves(this.state.moves, this.state.moves + 1);
    const { position } = this.read();
    switch (reaction.kind) {
      case "picked-up":
        board.hold(reaction.disk, this.game.held() ?? 0);
        return say(`Holding disk ${reaction.disk}. Choose a peg for it.`);
      case "put-back":
        return this.update(`Disk ${reaction.disk} put back.`, reaction.disk);
      case "moved":
        return this.update(this.state.wrong_peg ?? describe(reaction.step), reaction.step.disk);
      case "hint":
        board.mark(reaction.step);
        return say(`Hint: ${reaction.step.text}. ${this.game.because() ?? ""}`.trim());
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
      case "too-long-to-finish":
        return say("That would take too long here. Watch can show it, at any speed.", "bad");
    }
  }

  private finish(moves: number): void {
    const stride = Math.ceil(moves / 300);
    const interval = Math.min((FINISH_TIME * stride) / moves, 420);
    const before = this.state.moves;
    const advance = () => {
      const move = parse<Move | null>(this.game.finishSteps(stride));
      this.record.noteMoves(before, Math.min(this.state.moves + stride, before + moves));
      this.finishTimer = window.setTimeout(advance, interval);
      this.update(interval > 400 && move ? describe(move) : "Finishing…", move?.disk, interval * 0.9);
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
    if (game !== this.game || searcher.isBusy || !this.read().waiting) return;
    game.cancel();
    this.read();
  }

  private async search(searcher: Searcher, statement: Statement, effort: Effort): Promise<void> {
    try {
      const moves = await searcher.run("solve", statement, effort);
      if (moves)
        this.react(this.game.learn(withPuzzle(statement, (puzzle) => Solution.fromMoves(puzzle, moves))));
    } finally {
      this.read();
      this.showCounters();
      if (this.isActive) this.showOutcome();
    }
  }

  /** Also stops the timer of a finishing that has ended. */
  private read(): GameState {
    this.state = this.record.read();
    if (!this.state.finishing) clearTimeout(this.finishTimer);
    this.showButtons();
    return this.state;
  }

  private showButtons(): void {
    const { moves, can_redo, is_untouched, solved, waiting, finishing } = this.state;
    byId("finish").textContent = finishing ? "Stop" : "Finish it for me";
    setEnabled(["undo"], moves > 0 || this.restarted !== undefined);
    setEnabled(["redo"], can_redo);
    setEnabled(["restart", "download"], !is_untouched);
    setEnabled(["hint", "finish"], !solved && !waiting);
  }

  private update(message: string, flying = 0, milliseconds = MOVE_TIME): void {
    const { position, moves, minimum, remaining } = this.read();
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
    say(message);
    this.showOutcome();
  }

  private showOutcome(): void {
    if (!this.state.solved) return hideWin();
    if (isSolvedAtStart(this.setup)) return say("This puzzle’s start is its goal. Set up another one below.");
    say(this.state.summary, "good");
    showWin(this.setup, this.state);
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

/** In the past tense, or it would read as a hint. */
function describe({ disk, from, to }: Move): string {
  return `Moved disk ${disk} from ${pegName(from)} to ${pegName(to)}.`;
}

function showKeeping(isKept: boolean): void {
  byId("kept").textContent = isKept
    ? "Your games are kept in this browser."
    : "This browser does not keep this game. Download it before you leave.";
}
