// A game with its log, which is what gets saved and downloaded.

import { Game, type GameState, parse, type Setup, stated, withPuzzle } from "./engine";
import { spellPuzzle } from "./link";
import { type Leap, type SavedGame, savedGames, saveGame } from "./saved-games";

export class RecordedGame {
  readonly game: Game;
  log: string;
  /** False once the browser has refused to keep it. */
  isKept = true;
  private leaps: Leap[];
  private beganAt: number;
  private savedLength: number;

  /** The game with this id, else the puzzle's last game if that is unfinished, else a fresh one. */
  static open(id: string, setup: Setup): RecordedGame {
    const games = savedGames().filter(({ puzzle }) => puzzle === spellPuzzle(setup));
    const unfinished = games[0]?.isSolved ? undefined : games[0];
    try {
      return new RecordedGame(id, setup, games.find((game) => game.id === id) ?? unfinished);
    } catch {
      return new RecordedGame(id, setup);
    }
  }

  /** Throws if the saved game is damaged. */
  constructor(
    readonly id: string,
    readonly setup: Setup,
    saved?: SavedGame,
  ) {
    this.game = withPuzzle(stated(setup), (puzzle) => new Game(puzzle, saved?.log));
    this.log = saved?.log ?? this.game.takeLog(0);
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
    const { id, log, leaps, seconds } = this;
    const [puzzle, isSolved] = [spellPuzzle(this.setup), parse<GameState>(this.game.state()).solved];
    this.isKept = saveGame({ id, puzzle, log, leaps, seconds, isSolved, savedAt: Date.now() });
    this.savedLength = log.length;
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
