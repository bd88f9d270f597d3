// A game with its log, which is what gets saved and downloaded.

import { type Game, type GameState, parse, type Recorded, type Setup } from "./engine";
import { spellPuzzle } from "./link";
import {
  gameOfThisTab,
  keepInThisTab,
  newId,
  replay,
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
  isRestarted = false;
  onSave?: (saving: Saving) => void;
  private beganAt: number;
  /** The game as it was last saved or opened. */
  private saved: SavedGame;
  private isLookingBack = false;
  /** The moves on the board when it was last read, and whether they have changed since the last save. */
  private shown = { moves: 0, hasChanged: false };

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
    this.game = replay(setup, saved);
    this.id = saved?.id ?? newId();
    this.log = saved?.log ?? this.game.takeLog(0);
    this.beganAt = performance.now() - 1000 * (saved?.seconds ?? 0);
    this.saved = this.snapshot(saved?.savedAt);
    this.shown.moves = this.saved.moves;
  }

  /** Also brings the log up to date, and saves it unless moves are still pouring in. */
  read(): GameState {
    const [state, rows] = [parse<GameState>(this.game.state()), this.game.takeLog(this.seconds)];
    // Playing on from the middle of a won game makes another game.
    if (rows && this.isLookingBack && !state.is_restarted) this.id = newId();
    this.isLookingBack = !state.solved && parse<Recorded>(this.game.recorded()).isSolved;
    this.log += rows;
    // A restart and its undo are no moves.
    const hasMoved = !!rows && state.moves !== this.shown.moves && !this.isRestarted && !state.is_restarted;
    this.shown = { moves: state.moves, hasChanged: this.shown.hasChanged || hasMoved };
    this.isRestarted = state.is_restarted;
    // The store keeps a restarted game as it was before.
    if (rows && this.isRestarted) keepInThisTab(this.snapshot(this.saved.savedAt));
    else if (!this.isRestarted && this.log !== this.saved.log && !state.finishing) this.save();
    return state;
  }

  /** The game to make a move in. After a restart that is a new one, so the old one stays in the list. */
  playOn(): Game {
    if (this.isRestarted) {
      this.game.forgetBeforeRestart();
      [this.id, this.log, this.beganAt] = [newId(), this.game.takeLog(0), performance.now()];
      [this.saved, this.isRestarted] = [this.snapshot(), false];
      keepInThisTab(this.saved);
    }
    return this.game;
  }

  /** Only a move puts a game in the store or dates it. A hint is added to one that is still there, and not won. */
  save(): void {
    const [before, now] = [this.saved, this.snapshot()];
    const hasMoved = this.shown.hasChanged;
    this.shown.hasChanged = false;
    if (!hasMoved) now.savedAt = before.savedAt;
    const takesRows = !before.isSolved && savedGame(this.id)?.log === before.log;
    const saving = hasMoved || takesRows ? saveGame(now) : undefined;
    this.id = saving?.id ?? this.id;
    this.saved = { ...now, id: this.id };
    keepInThisTab(this.saved);
    if (saving) this.onSave?.(saving);
  }

  snapshot(savedAt = Date.now()): SavedGame {
    const { id, log, seconds } = this;
    const puzzle = spellPuzzle(this.setup);
    return { id, puzzle, log, seconds, savedAt, ...parse<Recorded>(this.game.recorded()) };
  }

  private get seconds(): number {
    return (performance.now() - this.beganAt) / 1000;
  }
}
