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
  /** The game that Restart has left, until this one has a move. */
  restarted?: SavedGame;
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
    this.restarted = saved?.restarted;
    this.beganAt = performance.now() - 1000 * (saved?.seconds ?? 0);
    this.saved = this.snapshot(saved?.savedAt);
    this.shown.moves = this.saved.moves;
  }

  /** Also brings the log up to date, and saves it unless moves are still pouring in. */
  read(): GameState {
    const [state, rows] = [parse<GameState>(this.game.state()), this.game.takeLog(this.seconds)];
    // Playing on from the middle of a won game makes another game.
    if (rows && this.isLookingBack) this.id = newId();
    this.isLookingBack = !state.solved && parse<Recorded>(this.game.recorded()).isSolved;
    this.log += rows;
    this.shown = {
      moves: state.moves,
      hasChanged: this.shown.hasChanged || (!!rows && state.moves !== this.shown.moves),
    };
    if (this.log !== this.saved.log && !state.finishing) this.save();
    return state;
  }

  /** Only a move puts a game in the store or dates it. A hint is added to one that is still there. */
  save(): void {
    const [before, now] = [this.saved, this.snapshot()];
    const hasMoved = this.shown.hasChanged;
    this.shown.hasChanged = false;
    if (hasMoved) this.restarted = now.restarted = undefined;
    else now.savedAt = before.savedAt;
    const saving = hasMoved || savedGame(this.id)?.log === before.log ? saveGame(now) : undefined;
    this.id = saving?.id ?? this.id;
    this.saved = { ...now, id: this.id };
    keepInThisTab(this.saved);
    if (saving) this.onSave?.(saving);
  }

  snapshot(savedAt = Date.now()): SavedGame {
    const { id, log, seconds, restarted } = this;
    const puzzle = spellPuzzle(this.setup);
    return { id, puzzle, log, seconds, restarted, savedAt, ...parse<Recorded>(this.game.recorded()) };
  }

  private get seconds(): number {
    return (performance.now() - this.beganAt) / 1000;
  }
}
