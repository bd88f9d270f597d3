// The store of games. Its one rule: a save may only lengthen the log that is kept under its id.
// Any other save gets a new id, so no game is ever overwritten by another.
// Saved games must open for good: a change of their shape has to keep reading this one.

import { Game, parse, type Recorded, type Setup, stated, withPuzzle } from "./engine";
import { readLink } from "./link";
import { hasShape, lasting, ofThisTab } from "./storage";

const PREFIX = "hanoi-game-";
const TAB_KEY = "hanoi-tab-game";

export interface SavedGame extends Recorded {
  id: string;
  /** As in a link. */
  puzzle: string;
  log: string;
  seconds: number;
  savedAt: number;
  isDamaged?: true;
}

export interface Saving {
  id: string;
  /** Whether it will outlast this visit. */
  isKept: boolean;
  /** How many games had to make room. */
  dropped: number;
}

/** Games that the browser would not take stay within reach for this visit. */
const unstored = new Map<string, SavedGame>();

export const newId = (): string => Math.random().toString(36).slice(2);

/** Throws if the saved game is damaged. */
export function replay(setup: Setup, saved?: SavedGame): Game {
  const leaps = Uint32Array.from(saved?.leaps.flat() ?? []);
  return withPuzzle(stated(setup), (puzzle) => new Game(puzzle, saved?.log, leaps));
}

/** Earlier releases stored fewer counts, and replaying a log to get them takes time. */
const counts = new Map<string, Partial<SavedGame>>();

function count(saved: SavedGame): Partial<SavedGame> {
  try {
    const game = replay(readLink(`#${saved.puzzle}`).setup, saved);
    const recorded = parse<Recorded>(game.recorded());
    game.free();
    return recorded;
  } catch {
    return { isDamaged: true, hasMove: true, isSolved: false };
  }
}

function asGame(value: unknown): SavedGame | undefined {
  const shape = { id: "string", puzzle: "string", log: "string", seconds: "number", savedAt: "number" };
  if (!hasShape(value, shape)) return undefined;
  const [game, { leaps }] = [value as SavedGame, value as { leaps: unknown }];
  const isLeap = (leap: unknown) => Array.isArray(leap) && leap.length === 2 && leap.every(Number.isInteger);
  if (!Array.isArray(leaps) || !leaps.every(isLeap)) return undefined;
  if (hasShape(value, { ownMoves: "number" })) return game;
  const key = `${game.id} ${game.log.length}`;
  if (!counts.has(key)) counts.set(key, count(game));
  return { ...game, ...counts.get(key) };
}

export function savedGame(id: string): SavedGame | undefined {
  return unstored.get(id) ?? asGame(lasting.readJson(PREFIX + id));
}

/** The newest first. */
export function savedGames(): SavedGame[] {
  const stored = lasting.keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  const games = [...new Set([...unstored.keys(), ...stored])].flatMap((id) => savedGame(id) ?? []);
  return games.filter(({ hasMove }) => hasMove).sort((a, b) => b.savedAt - a.savedAt);
}

/** A game that goes back where it was has to fit, so it keeps its own text. */
const store = (game: SavedGame, text = JSON.stringify(game)): boolean =>
  lasting.store(PREFIX + game.id, text);

const mayKeepItsId = ({ id, log }: SavedGame): boolean =>
  log.startsWith(asGame(lasting.readJson(PREFIX + id))?.log ?? "");

export function saveGame(wanted: SavedGame): Saving {
  const id = mayKeepItsId(wanted) ? wanted.id : newId();
  const game = { ...wanted, id };
  const dropped = storeMakingRoom(game);
  lasting.askToPersist();
  if (dropped === undefined) unstored.set(id, game);
  else unstored.delete(id);
  return { id, isKept: dropped !== undefined, dropped: dropped ?? 0 };
}

const wasPlayedForYou = ({ moves, ownMoves }: SavedGame): boolean => 2 * ownMoves < moves;

/** What may make room for a game: first what was played for you, largest first, then the oldest wins. */
function expendable(game: SavedGame): SavedGame[] {
  const others = savedGames().filter(({ id }) => id !== game.id && !unstored.has(id));
  const played = others.filter((old) => wasPlayedForYou(old) && (old.isSolved || old.ownMoves === 0));
  const won = others.filter((old) => old.isSolved && !wasPlayedForYou(old) && !wasPlayedForYou(game));
  return [...played.sort((a, b) => b.log.length - a.log.length), ...won.reverse()];
}

/** Gives the number of games that went. If even all that may go are not enough, none goes. */
function storeMakingRoom(game: SavedGame): number | undefined {
  if (store(game)) return 0;
  const gone: [SavedGame, string | undefined][] = [];
  const fits = expendable(game).some((old) => {
    gone.unshift([old, lasting.readText(PREFIX + old.id)]);
    lasting.discard(PREFIX + old.id);
    return store(game);
  });
  // The last to go may have left room for others.
  const lost = gone.filter(([old, text]) => !store(old, text));
  return fits ? lost.length : undefined;
}

export function deleteGame(id: string): void {
  unstored.delete(id);
  lasting.discard(PREFIX + id);
  // There may be room now.
  for (const game of unstored.values()) if (mayKeepItsId(game) && store(game)) unstored.delete(game.id);
}

export const isKept = (id: string): boolean => !unstored.has(id);

/** A tab has a copy of its own game, so a reload shows that, whatever other tabs have done. */
export function gameOfThisTab(): SavedGame | undefined {
  return asGame(ofThisTab.readJson(TAB_KEY));
}

export function keepInThisTab(game: SavedGame): void {
  if (!ofThisTab.store(TAB_KEY, JSON.stringify(game))) ofThisTab.discard(TAB_KEY);
}
