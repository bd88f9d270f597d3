// The list of the visitor's games.

import { byId, counted, create, createButton, download, onClick } from "./dom";
import { readLink } from "./link";
import {
  deleteGame,
  isKept,
  savedGame,
  type SavedGame,
  savedGames,
  saveGame,
  type Saving,
} from "./saved-games";
import { namePuzzle } from "./task";

const SHOWN_AT_FIRST = 4;
const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export interface GameListener {
  isOnBoard(game: SavedGame): boolean;
  onContinue(game: SavedGame): void;
  onDeleteFromBoard(): void;
  onRestore(saving: Saving): void;
}

export class GameList {
  private showsAll = false;
  /** They keep their rows until the visit ends. */
  private deleted = new Map<string, SavedGame>();

  constructor(private listener: GameListener) {
    onClick({
      "all-games": () => {
        this.showsAll = true;
        this.show();
        byId("games").querySelectorAll("li")[SHOWN_AT_FIRST]?.querySelector("button")?.focus();
      },
      "download-all": downloadAll,
    });
    addEventListener("storage", () => this.show());
  }

  show(): void {
    const kept = savedGames();
    for (const { id } of kept) this.deleted.delete(id);
    const games = [...kept, ...this.deleted.values()].sort((a, b) => b.savedAt - a.savedAt);
    const shown = this.showsAll ? games : games.slice(0, SHOWN_AT_FIRST);
    byId("games").replaceChildren(...shown.map((game) => this.item(game)));
    byId("no-games").hidden = games.length > 0;
    byId("download-all").hidden = games.length === 0;
    byId("all-games").hidden = shown.length === games.length;
    byId("all-games").textContent = `Show all ${games.length}`;
  }

  private item(game: SavedGame): HTMLElement {
    const [item, words, buttons] = [create("li"), create("p"), create("div", "", "row")];
    const [[name, state], isDeleted] = [describe(game), this.deleted.has(game.id)];
    const place = this.listener.isOnBoard(game) ? ", on the board" : "";
    const warning = isKept(game.id) ? "" : ". Not kept: download it before you leave";
    words.append(
      create("strong", name),
      create("span", isDeleted ? "Deleted" : state + place + warning, "help"),
    );
    // Undo is at the other end of the row, where the second tap of a double one does not land.
    const actions = isDeleted
      ? { Undo: () => this.change(game, () => this.listener.onRestore(saveGame(game))) }
      : {
          [game.isSolved ? "Open" : "Go on"]: () => this.listener.onContinue(game),
          Download: () => downloadGame(game),
          Delete: () => this.change(game, () => this.delete(game)),
        };
    for (const [label, action] of Object.entries(actions))
      buttons.append(
        Object.assign(createButton(label, action), { ariaLabel: `${label}: ${name}, ${state}` }),
      );
    item.dataset.id = game.id;
    item.append(words, buttons);
    return item;
  }

  private delete(game: SavedGame): void {
    if (this.listener.isOnBoard(game)) this.listener.onDeleteFromBoard();
    this.deleted.set(game.id, savedGame(game.id) ?? game);
    deleteGame(game.id);
  }

  /** The row stays under the finger and keeps the focus, whatever changes above it. */
  private change({ id }: SavedGame, change: () => void): void {
    const row = () => [...byId("games").querySelectorAll("li")].find((item) => item.dataset.id === id);
    const top = () => row()?.getBoundingClientRect().top ?? 0;
    const before = top();
    change();
    this.show();
    scrollBy(0, top() - before);
    row()?.querySelector("button")?.focus({ preventScroll: true });
  }
}

function describe(game: SavedGame): [name: string, state: string] {
  try {
    if (game.isDamaged) throw new Error();
    const [name, outcome] = [namePuzzle(readLink(`#${game.puzzle}`).setup), game.isSolved ? "" : "not "];
    return [name, `${counted(game.moves, "move")}, ${outcome}solved, ${when.format(game.savedAt)}`];
  } catch {
    return ["A damaged game", "its log can still be downloaded"];
  }
}

/** In the visitor's time zone, as "2026-03-01-142500". */
function stamp(time: number): string {
  return new Date(time).toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
}

export function downloadGame({ id, log, savedAt }: SavedGame): void {
  download(`hanoi-game-${stamp(savedAt)}-${id.slice(0, 4)}.csv`, log);
}

/** A batch that `hanoi check --batch` grades. */
function downloadAll(): void {
  const row = ({ id, log, savedAt }: SavedGame) =>
    JSON.stringify({ id: `${stamp(savedAt)}-${id}`, answer: log });
  download(`hanoi-games-${stamp(Date.now())}.jsonl`, `${savedGames().map(row).join("\n")}\n`);
}
