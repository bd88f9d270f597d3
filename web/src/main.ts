// Puts the page together: one puzzle, shown in one of four views.

import { Board } from "./board";
import { byId, explain, onClick, say } from "./dom";
import { loadEngine, resolve, type Setup } from "./engine";
import { Graph } from "./graph";
import { readLink, type ViewName, VIEWS, writeLink } from "./link";
import { Player } from "./player";
import { Foreground } from "./searcher";
import { SetupForm } from "./setup-form";
import type { Stage, View } from "./stage";
import { describeTask } from "./task";
import { setUpTheme } from "./theme";
import { CheckView } from "./views/check";
import { ExploreView } from "./views/explore";
import { PlayView } from "./views/play";
import { WatchView } from "./views/watch";

class App {
  private stage: Stage = {
    board: new Board(),
    graph: new Graph((letters) => {
      if (this.view !== "play") this.show(this.setup, "play");
      this.play.goTo(letters);
    }),
    searcher: new Foreground(() =>
      say(this.view === "play" ? "Cancelled." : "Cancelled. Choose this view again to retry."),
    ),
  };
  private player = new Player(this.stage);
  private play = new PlayView(this.stage);
  private views: Record<ViewName, View> = {
    play: this.play,
    watch: new WatchView(this.stage, this.player),
    explore: new ExploreView(this.stage, this.player),
    check: new CheckView(this.stage, this.player),
  };
  private form = new SetupForm(this.stage, (setup) => {
    // Setting up the same puzzle again must not wipe a game.
    const isSame = writeLink(setup, this.view) === writeLink(this.setup, this.view);
    this.show(isSame ? this.setup : setup, this.view);
  });
  private setup = resolve({});
  private view: ViewName = "play";

  start(): void {
    const choose = (view: ViewName) =>
      (view !== this.view || !this.player.isLoaded) && this.show(this.setup, view);
    for (const view of VIEWS) onClick({ [`tab-${view}`]: () => choose(view) });
    onClick({ share: () => void copyLink() });
    addEventListener("hashchange", () => this.openLink());
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.stage.searcher.isBusy) byId("cancel").click();
      else if (isForPage(event) && this.views[this.view].key(event.key)) event.preventDefault();
    });
    this.openLink();
  }

  private openLink(): void {
    try {
      const { setup, view } = readLink(location.hash);
      this.show(setup, view);
    } catch (error) {
      this.show(resolve({}), "play");
      byId("notice").textContent = `That link is damaged, so here is the usual puzzle. ${explain(error)}`;
    }
  }

  private show(setup: Setup, view: ViewName): void {
    const { board, graph, searcher } = this.stage;
    this.views[this.view].leave();
    searcher.cancel();
    this.player.load();
    [this.setup, this.view] = [setup, view];

    history.replaceState(null, "", writeLink(setup, view));
    document.body.dataset.view = view;
    for (const name of VIEWS) byId(`tab-${name}`).ariaCurrent = String(name === view);
    byId("notice").textContent = "";
    byId("task").textContent = describeTask(setup);
    this.form.show(setup);
    board.build(setup);
    for (const peg of board.pegs) peg.disabled = view !== "play";
    graph.build(setup);
    graph.show(setup.start.point ? [setup.start.point] : [], [], "Whole way");
    say("");
    this.views[view].enter(setup);
  }
}

/** Keys that a field, a button or the browser wants are left to them. */
function isForPage({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isWanted =
    target instanceof Element &&
    target.matches(
      key === " "
        ? "button:not([aria-current=true]), input:not([type=range]), select, textarea"
        : "input, select, textarea",
    );
  return !isWanted && !ctrlKey && !metaKey && !altKey;
}

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link to this puzzle is copied.");
  } catch {
    say(`Copy this link: ${location.href}`);
  }
}

setUpTheme();
loadEngine().then(
  () => new App().start(),
  (error) => (byId("notice").textContent = `The puzzle engine could not be loaded. ${explain(error)}`),
);
