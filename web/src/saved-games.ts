// The store of games. Its one rule: a save may only lengthen the log that is kept under its id.
// Any other save gets a new id, so no game is ever overwritten by another.
// Saved games must open for good: a change of their shape has to keep reading this one.

import { hasShape, lasting, ofThisTab } from "./storage";

const PREFIX = "hanoi-game-";
const TAB_KEY = "hanoi-tab-game";

/** The moves after the first number, up to the second, came from one click and are undone as one. */
export type Leap = [number, number];

export interface SavedGame {
  id: string;
  /** As in a link. */
  puzzle: string;
  log: string;
  leaps: Leap[];
  seconds: number;
  isSolved: boolean;
  savedAt: number;
  /** The moves that stand. Where it is missing, the log tells. */
  moves?: number;
  /** The id of the game that was restarted, until this one has a move. */
  restarts?: string;
}

export interface Saving {
  id: string;
  /** Whether it will outlast this visit. */
  isKept: boolean;
  /** How many solved games had to make room. */
  dropped: number;
}

/** Games that the browser would not take stay within reach for this visit. */
const unstored = new Map<string, SavedGame>();

export const newId = (): string => Math.random().toString(36).slice(2);

export const hasMove = ({ log }: Pick<SavedGame, "log">): boolean => /,(move|auto),/.test(log);

function asGame(value: unknown): SavedGame | undefined {
  const shape = { id: "string", puzzle: "string", log: "string", seconds: "number", savedAt: "number" };
  if (!hasShape(value, shape)) return undefined;
  const { leaps } = value as { leaps: unknown };
  const isLeap = (leap: unknown) => Array.isArray(leap) && leap.length === 2 && leap.every(Number.isInteger);
  return Array.isArray(leaps) && leaps.every(isLeap) ? (value as SavedGame) : undefined;
}

export function savedGame(id: string): SavedGame | undefined {
  return unstored.get(id) ?? asGame(lasting.readJson(PREFIX + id));
}

/** The newest first. */
export function savedGames(): SavedGame[] {
  const stored = lasting.keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  const games = [...new Set([...unstored.keys(), ...stored])].flatMap((id) => savedGame(id) ?? []);
  return games.filter(hasMove).sort((a, b) => b.savedAt - a.savedAt);
}

const store = (game: SavedGame): boolean => lasting.store(PREFIX + game.id, JSON.stringify(game));

const mayKeepItsId = ({ id, log }: SavedGame): boolean =>
  log.startsWith(asGame(lasting.readJson(PREFIX + id))?.log ?? "");

export function saveGame(wanted: SavedGame): Saving {
  const id = mayKeepItsId(wanted) ? wanted.id : newId();
  const game = { ...wanted, id };
  const dropped = storeMakingRoom(game);
  if (dropped === undefined) unstored.set(id, game);
  else unstored.delete(id);
  return { id, isKept: dropped !== undefined, dropped: dropped ?? 0 };
}

/** Gives the number of solved games that went, oldest first. If even all are not enough, none goes. */
function storeMakingRoom(game: SavedGame): number | undefined {
  if (store(game)) return 0;
  const solved = savedGames().filter(({ id, isSolved }) => isSolved && id !== game.id && !unstored.has(id));
  for (const [index, old] of solved.reverse().entries()) {
    lasting.discard(PREFIX + old.id);
    if (store(game)) return index + 1;
  }
  solved.forEach(store);
  return undefined;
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
