// The list of the visitor's games.

import { byId, counted, create, createButton, download, onClick } from "./dom";
import { type GameState, parse } from "./engine";
import { readLink } from "./link";
import { RecordedGame } from "./recorded-game";
import { isKept, type SavedGame, savedGames } from "./saved-games";
import { namePuzzle } from "./task";

const SHOWN_AT_FIRST = 4;
const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export interface GameListener {
  onContinue(game: SavedGame): void;
  onDelete(game: SavedGame): void;
}

export class GameList {
  private showsAll = false;
  private currentId = "";
  /** Counting a game's moves means replaying its log. */
  private countedMoves = new Map<string, number>();

  constructor(private listener: GameListener) {
    onClick({
      "all-games": () => {
        this.showsAll = true;
        this.show();
        byId("games").querySelectorAll("li")[SHOWN_AT_FIRST]?.querySelector("button")?.focus();
      },
    });
    // After Delete, the next row slides under the pointer, and a double click would delete that too.
    byId("games").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    addEventListener("storage", () => this.show());
  }

  show(currentId = this.currentId): void {
    this.currentId = currentId;
    const games = savedGames();
    const shown = this.showsAll ? games : games.slice(0, SHOWN_AT_FIRST);
    byId("games").replaceChildren(...shown.map((game) => this.item(game)));
    byId("no-games").hidden = games.length > 0;
    byId("all-games").hidden = shown.length === games.length;
    byId("all-games").textContent = `Show all ${games.length}`;
  }

  private item(game: SavedGame): HTMLElement {
    const [item, words, buttons] = [create("li"), create("p"), create("div", "", "row")];
    const [name, state] = this.describe(game);
    const place = game.id === this.currentId ? ", on the board" : "";
    const warning = isKept(game.id) ? "" : ". Not kept: download it before you leave";
    words.append(create("strong", name), create("span", `${state}${place}${warning}`, "help"));
    const actions = {
      [game.isSolved ? "Open" : "Go on"]: () => this.listener.onContinue(game),
      Download: () => download("hanoi-game.csv", game.log),
      Delete: () => this.listener.onDelete(game),
    };
    for (const [label, action] of Object.entries(actions))
      buttons.append(
        Object.assign(createButton(label, action), { ariaLabel: `${label}: ${name}, ${state}` }),
      );
    item.append(words, buttons);
    return item;
  }

  private describe(game: SavedGame): [name: string, state: string] {
    try {
      const { setup } = readLink(`#${game.puzzle}`);
      let moves = game.moves ?? this.countedMoves.get(game.id);
      if (moves === undefined) {
        const replayed = new RecordedGame(setup, game).game;
        moves = parse<GameState>(replayed.state()).moves;
        replayed.free();
        this.countedMoves.set(game.id, moves);
      }
      const outcome = game.isSolved ? "solved" : "not solved";
      return [namePuzzle(setup), `${counted(moves, "move")}, ${outcome}, ${when.format(game.savedAt)}`];
    } catch {
      return ["A damaged game", "its log can still be downloaded"];
    }
  }
}
