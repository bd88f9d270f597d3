// The visitor's latest games. Each has a key of its own, so that two tabs do not overwrite each other.
// Saved games must open for good: a change of their shape has to keep reading this one.

import { discard, hasShape, readJson, store, storedKeys } from "./storage";

const PREFIX = "hanoi-game-";
const MOST_GAMES = 40;
/** Browsers grant about five million, and one game must not push out all the others in vain. */
const MOST_CHARACTERS = 2_000_000;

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
}

/** So that Back finds a game even where nothing can be stored. */
const ofThisVisit = new Map<string, SavedGame>();

function isSavedGame(value: unknown): value is SavedGame {
  const shape = { id: "string", puzzle: "string", log: "string", seconds: "number", savedAt: "number" };
  if (!hasShape(value, shape)) return false;
  const { leaps } = value as { leaps: unknown };
  const isLeap = (leap: unknown) => Array.isArray(leap) && leap.length === 2 && leap.every(Number.isInteger);
  return Array.isArray(leaps) && leaps.every(isLeap);
}

const newestFirst = (games: SavedGame[]): SavedGame[] => games.sort((a, b) => b.savedAt - a.savedAt);

function storedGames(): SavedGame[] {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  return newestFirst(keys.map(readJson).filter(isSavedGame));
}

/** The newest first. */
export function savedGames(): SavedGame[] {
  return newestFirst([...ofThisVisit.values(), ...storedGames()]);
}

/** Whether it will outlast this visit. */
export function saveGame(game: SavedGame): boolean {
  const isNew = !ofThisVisit.has(game.id);
  ofThisVisit.set(game.id, game);
  if (game.log.length > MOST_CHARACTERS) return false;
  const text = JSON.stringify(game);
  if (!isNew && store(PREFIX + game.id, text)) return true;
  const others = storedGames().filter(({ id }) => id !== game.id);
  for (const old of others.splice(MOST_GAMES - 1)) discard(PREFIX + old.id);
  while (!store(PREFIX + game.id, text)) {
    const oldest = others.pop();
    if (!oldest) return false;
    discard(PREFIX + oldest.id);
  }
  return true;
}
