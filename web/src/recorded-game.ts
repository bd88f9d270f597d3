// A game with its log, which is what gets saved and downloaded.

import { Game, type GameState, parse, type Setup, stated, withPuzzle } from "./engine";
import { spellPuzzle } from "./link";
import {
  gameOfThisTab,
  hasMove,
  keepInThisTab,
  type Leap,
  newId,
  savedGame,
  type SavedGame,
  savedGames,
  saveGame,
  type Saving,
} from "./saved-games";

export class RecordedGame {
  readonly game: Game;
  id: string;
  log: string;
  /** The id of the game that was restarted. */
  restarts?: string;
  onSave?: (saving: Saving) => void;
  private leaps: Leap[];
  private beganAt: number;
  private savedLength: number;

  /** This tab's game if it has this puzzle, else the puzzle's last game if that is unfinished, else a fresh one. */
  static open(setup: Setup): RecordedGame {
    const isOfPuzzle = (game?: SavedGame) => game?.puzzle === spellPuzzle(setup);
    const [own, last] = [gameOfThisTab(), savedGames().find(isOfPuzzle)];
    try {
      return new RecordedGame(setup, isOfPuzzle(own) ? own : last?.isSolved ? undefined : last);
    } catch {
      return new RecordedGame(setup);
    }
  }

  /** Throws if the saved game is damaged. */
  constructor(
    readonly setup: Setup,
    saved?: SavedGame,
  ) {
    this.game = withPuzzle(stated(setup), (puzzle) => new Game(puzzle, saved?.log));
    this.id = saved?.id ?? newId();
    this.log = saved?.log ?? this.game.takeLog(0);
    this.restarts = saved?.restarts;
    this.leaps = saved?.leaps ?? [];
    this.beganAt = performance.now() - 1000 * (saved?.seconds ?? 0);
    this.savedLength = this.log.length;
  }

  /** Also brings the log up to date, and saves it unless moves are still pouring in. */
  read(): GameState {
    const state = parse<GameState>(this.game.state());
    this.log += this.game.takeLog(this.seconds);
    if (this.log.length > this.savedLength && !state.finishing) this.save();
    return state;
  }

  save(): void {
    const saving = hasMove(this) ? saveGame(this.snapshot()) : undefined;
    if (saving) [this.id, this.restarts] = [saving.id, undefined];
    this.savedLength = this.log.length;
    keepInThisTab(this.snapshot());
    if (saving) this.onSave?.(saving);
  }

  /** Another tab may have played on, and then the store lacks the game as it stands here. */
  saveIfMissing(): void {
    if (savedGame(this.id)?.log !== this.log) this.save();
  }

  snapshot(): SavedGame {
    const { id, log, leaps, seconds, restarts } = this;
    const { solved: isSolved, moves } = parse<GameState>(this.game.state());
    const puzzle = spellPuzzle(this.setup);
    return { id, puzzle, log, leaps, seconds, isSolved, moves, restarts, savedAt: Date.now() };
  }

  /** New moves have taken the count from `before` to `after`, and replace any that were undone. */
  noteMoves(before: number, after: number): void {
    const leaps = this.leaps.map(([from, to]): Leap => [from, Math.min(to, before)]);
    leaps.push([before, after]);
    this.leaps = leaps.filter(([from, to]) => to - from > 1);
  }

  /** How many moves will stand after Undo. */
  undoTarget(moves: number): number {
    return this.leaps.find(([from, to]) => from < moves && moves <= to)?.[0] ?? moves - 1;
  }

  redoTarget(moves: number): number {
    return this.leaps.find(([from, to]) => from <= moves && moves < to)?.[1] ?? moves + 1;
  }

  private get seconds(): number {
    return (performance.now() - this.beganAt) / 1000;
  }
}
