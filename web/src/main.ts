// Puts the page together: one puzzle, shown in one of four views.

import { Board } from "./board";
import { byId, explain, focusBoard, onClick, say } from "./dom";
import { loadEngine, resolve, type Setup } from "./engine";
import { Foreground } from "./foreground";
import { type Arrival, GameHistory } from "./game-history";
import { Graph } from "./graph";
import { readLink, spellPuzzle, type ViewName, VIEWS, writeLink } from "./link";
import { Player } from "./player";
import { savedGames } from "./saved-games";
import { SetupForm } from "./setup-form";
import type { Stage, View } from "./stage";
import { describeAim, describeTask } from "./task";
import { setUpTheme } from "./theme";
import { CheckView } from "./views/check";
import { ExploreView } from "./views/explore";
import { PlayView } from "./views/play";
import { WatchView } from "./views/watch";

class App {
  private stage: Stage = {
    board: new Board(),
    graph: new Graph(({ point, letters }) => this.views[this.view].goTo(point, letters)),
    searcher: new Foreground(() =>
      say(this.view === "play" ? "Cancelled." : "Cancelled. Choose this view again to retry."),
    ),
    history: new GameHistory((arrival) => this.arrive(arrival)),
    setUp: (setup) => this.setUp(setup),
    resize: (disks) => this.form.resize(disks),
  };
  private player = new Player(this.stage);
  private views: Record<ViewName, View> = {
    play: new PlayView(this.stage),
    watch: new WatchView(this.stage, this.player),
    explore: new ExploreView(this.stage, this.player),
    check: new CheckView(this.stage, this.player),
  };
  private form = new SetupForm(this.stage.board, (setup) => this.setUp(setup));
  private setup = resolve({});
  private view: ViewName = "play";

  start(): void {
    const choose = (view: ViewName) => {
      const hasNothingToShow = !this.player.isLoaded && !this.stage.searcher.isBusy;
      if (view !== this.view || hasNothingToShow) this.show(this.setup, view);
    };
    for (const view of VIEWS) onClick({ [`tab-${view}`]: () => choose(view) });
    onClick({ share: () => void this.copyLink() });
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.stage.searcher.isBusy) byId("cancel").click();
      else if (isForPage(event) && this.views[this.view].key(event.key)) event.preventDefault();
    });
    // A button that was clicked would keep the focus, and the next Enter would press it again.
    addEventListener("click", ({ target, detail }) => {
      const isButton = target instanceof Element && target.matches(":is(header, .stage) button:not(.peg)");
      if (isButton && detail > 0) focusBoard();
    });
    this.open(location.hash || lastLink());
  }

  private arrive(arrival: Arrival): void {
    this.open(location.hash, arrival === "browser" ? undefined : this.view);
    if (arrival === "undo") say("Here is the game from before. Redo goes forward again.");
  }

  private open(link: string, view?: ViewName): void {
    let linked;
    try {
      linked = readLink(link);
    } catch (error) {
      this.show(resolve({}), "play");
      byId("notice").textContent = `That link is damaged, so here is the usual puzzle. ${explain(error)}`;
      return;
    }
    this.show(linked.setup, view ?? linked.view);
  }

  private setUp(setup: Setup): void {
    if (spellPuzzle(setup) === spellPuzzle(this.setup)) return;
    this.stage.history.beginGame();
    this.show(setup, this.view);
  }

  private show(wanted: Setup, view: ViewName): void {
    const { board, graph, searcher, history } = this.stage;
    const setup = spellPuzzle(wanted) === spellPuzzle(this.setup) ? this.setup : wanted;
    this.views[this.view].leave();
    searcher.cancel();
    this.player.load();
    [this.setup, this.view] = [setup, view];

    history.setLink(writeLink(setup, view));
    document.body.dataset.view = view;
    for (const name of VIEWS) byId(`tab-${name}`).ariaCurrent = String(name === view);
    byId("notice").textContent = "";
    byId("aim").textContent = describeAim(setup);
    byId("task").textContent = describeTask(setup);
    this.form.show(setup);
    board.build(setup, view === "play");
    graph.build(setup);
    say("");
    this.views[view].enter(setup);
  }

  private async copyLink(): Promise<void> {
    if (this.form.isEdited)
      return say(`No link was copied, because of the form below. ${this.form.error}`, "bad");
    try {
      await navigator.clipboard.writeText(location.href);
      say("The link to this puzzle is copied.");
    } catch {
      say(`Copy this link: ${location.href}`);
    }
  }
}

/** A visitor who comes with no link finds the puzzle of their last game. */
function lastLink(): string {
  const link = `#${savedGames()[0]?.puzzle ?? ""}`;
  try {
    readLink(link);
    return link;
  } catch {
    return "";
  }
}

/** Keys that a field, a button or the browser wants are left to them. */
function isForPage({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const fields =
    key === " "
      ? "button:not([aria-current=true]), summary, input:not([type=range]), select, textarea"
      : "input, select, textarea";
  const isWanted = key !== "Escape" && target instanceof Element && target.matches(fields);
  return !isWanted && !ctrlKey && !metaKey && !altKey;
}

setUpTheme();
loadEngine().then(
  () => new App().start(),
  (error) => (byId("notice").textContent = `The puzzle engine could not be loaded. ${explain(error)}`),
);
