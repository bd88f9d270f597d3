// The game.

import { showBestResults } from "../best-results";
import { byId, counted, explain, onClick, say, sayWithWayBack, setEnabled, showCount } from "../dom";
import {
  Effort,
  type Game,
  type GameState,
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
import { downloadGame, GameList } from "../game-list";
import { Hand } from "../hand";
import { readLink } from "../link";
import { RecordedGame } from "../recorded-game";
import { keepInThisTab, savedGame, type SavedGame, type Saving } from "../saved-games";
import { Searcher } from "../searcher";
import type { Stage, View } from "../stage";
import { lasting } from "../storage";
import { hideWin, showWin } from "../win";

const MOVE_TIME = 240;
/** "Finish it for me" hurries so as to take about this many milliseconds. */
const FINISH_TIME = 10_000;
const LONGEST_DRAWN_WAY = 100_000;

/** On a large board, F and H are pegs. */
const KEYS = {
  u: "undo",
  r: "redo",
  n: "restart",
  h: "hint",
  "?": "hint",
  f: "finish",
  "!": "finish",
} as const;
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
    // After a restart, or a move in another tab, the stored game is not the one that is shown.
    isOnBoard: ({ id, log }) =>
      id === this.record.id && !this.record.isRestarted && this.record.log.startsWith(log),
    onContinue: (game) => {
      this.stop();
      this.goOnWith(savedGame(game.id) ?? game);
    },
    onRestore: (saving) => this.noteSaving(saving),
    onDeleteFromBoard: () => this.replaceGame(new RecordedGame(this.setup)),
  });
  private fromHere = new Searcher();
  private fromStart = new Searcher();

  constructor(private stage: Stage) {
    this.hand = new Hand(stage.board, {
      held: () => (this.isActive ? this.game.held() : undefined),
      touch: (peg) => this.isActive && this.touch(peg),
    });
    for (const action of new Set(Object.values(KEYS))) onClick({ [action]: () => this.act(action) });
    onClick({ download: () => downloadGame(this.record.snapshot()) });
    // The finishing is saved when it ends.
    addEventListener("pagehide", () => this.isActive && this.state.finishing && this.record.save());
    showKeeping(lasting.isWritable);
  }

  enter(setup: Setup): void {
    const current = this.record as RecordedGame | undefined;
    this.isActive = true;
    if (current?.setup !== setup)
      this.switchTo(this.chosen ? new RecordedGame(setup, this.chosen) : RecordedGame.open(setup));
    byId("hint-key").textContent = setup.pegs < 8 ? "H" : "?";
    byId("finish-key").textContent = setup.pegs < 6 ? "F" : "!";
    this.owesMinimum = true;
    showBestResults();
    const { moves, is_restarted, can_undo } = this.read();
    this.list.show();
    this.update(
      moves
        ? `Your game goes on from move ${moves}.`
        : "Tap a peg to lift its top disk, and another to drop it. Or drag it.",
    );
    if (is_restarted && can_undo) this.offerWayBack();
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
    const peg = /^[1-9]$/.test(key)
      ? Number(key) - 1
      : /^[a-i]$/i.test(key)
        ? parseInt(key, 36) - 10
        : Infinity;
    if (peg < this.setup.pegs) this.touchByKey(peg);
    else if (action) this.act(action);
    else if (key === "ArrowLeft" || key === "ArrowRight") this.hand.shift(key === "ArrowLeft" ? -1 : 1);
    else if (key === "Escape") this.react(this.game.cancel());
    else return false;
    return true;
  }

  goTo(_: Point, letters: string): void {
    if (letters !== this.state.position.letters) this.react(this.record.playOn().goTo(letters));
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
      this.chosen = saved;
      this.stage.setUp(setup);
      if (this.record.id !== saved.id || this.record.log !== saved.log)
        this.replaceGame(new RecordedGame(this.setup, saved));
    } catch (error) {
      say(`That game cannot be opened. ${explain(error)}`, "bad");
    }
    this.chosen = undefined;
    this.stage.board.reveal();
  }

  /** Ends whatever is going on, which saves it. */
  private stop(): void {
    this.game.cancel();
    this.read();
  }

  private offerWayBack(): void {
    sayWithWayBack("Back at the start. Your game is in the list.", () => this.act("undo"));
  }

  private noteSaving({ isKept, dropped }: Saving): void {
    showKeeping(isKept);
    this.list.show();
    if (dropped)
      byId("notice").textContent =
        `This browser’s storage is full, so ${counted(dropped, "game")} had to go: first what was played for you, then the oldest wins.`;
    if (!isKept && lasting.keys().length > 0)
      byId("notice").textContent =
        "This browser’s storage is full, so this game is not kept. Download it, or delete other games.";
  }

  /** The focus follows, so that the arrows and Enter go on from this peg. */
  private touchByKey(peg: number): void {
    this.stage.board.pegs[peg]?.focus({ preventScroll: true });
    this.touch(peg);
  }

  private touch(peg: number): void {
    const isMove = ![undefined, peg].includes(this.game.held());
    this.react((isMove ? this.record.playOn() : this.game).touch(peg));
  }

  private act(action: Action): void {
    if (this.game.held() !== undefined) this.react(this.game.cancel());
    if (action === "restart" && this.state.is_untouched) return this.react(this.game.cancel());
    if (action === "restart") this.stop();
    const isMove = action === "hint" || action === "finish";
    this.react((isMove ? this.record.playOn() : this.game)[action]());
  }

  private react(json: string): void {
    const [reaction, { board }] = [parse<Reaction>(json), this.stage];
    const before = this.state.moves;
    const { position, moves } = this.read();
    const count = Math.abs(moves - before);
    switch (reaction.kind) {
      case "picked-up":
        board.hold(reaction.disk, this.game.held() ?? 0);
        return say(`Holding disk ${reaction.disk}. Choose a peg for it.`);
      case "put-back":
        return this.update(`Disk ${reaction.disk} put back.`, reaction.disk);
      case "moved":
        return this.update(this.state.wrong_peg ?? describe(reaction.step), reaction.step.disk);
      case "retraced": {
        const [{ disk, to }, did] = [reaction.step, moves < before ? "Undid" : "Redid"];
        if (count > 1) return this.update(`${did} ${counted(count, "move")}.`);
        return this.update(
          `${did} move ${Math.max(moves, before)}: disk ${disk} is back on ${pegName(to)}.`,
          disk,
        );
      }
      case "led":
        return this.update(
          `Went to ${position.letters} in ${counted(count, "move")}. One Undo goes back.`,
          count === 1 ? reaction.step.disk : 0,
        );
      case "already-won":
        return say("This game is won, and stays as it is. Click your trail to look back, or restart.");
      case "restarted":
        this.list.show();
        this.update("Back at the start.");
        return this.state.can_undo ? this.offerWayBack() : undefined;
      case "restart-undone": {
        const stored = savedGame(this.record.id);
        if (this.state.solved && stored?.isSolved) return this.goOnWith(stored);
        this.list.show();
        return this.update(`Your game goes on from move ${moves}.`);
      }
      case "nothing-to-undo":
        return say("There is nothing to undo.");
      case "nothing-to-redo":
        return say("There is nothing to redo.");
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
    const advance = () => {
      const move = parse<Move | null>(this.game.finishSteps(stride));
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
    const { can_undo, can_redo, is_untouched, solved, waiting, finishing } = this.state;
    byId("finish").textContent = finishing ? "Stop" : "Finish it for me";
    setEnabled(["undo"], can_undo);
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
    ? "Your games are kept in this browser, which may clear them: Safari does after seven days away. Download those that matter."
    : "This browser does not keep this game. Download it before you leave.";
}
