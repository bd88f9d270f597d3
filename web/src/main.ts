// Puts the page together: one puzzle, shown in one of four views.

import { Address } from "./address";
import { Board } from "./board";
import { byId, explain, focusBoard, onClick, PHONE, say } from "./dom";
import { loadEngine, resolve, type Setup, version } from "./engine";
import { Foreground } from "./foreground";
import { Graph } from "./graph";
import { readLink, spellPuzzle, type ViewName, VIEWS, writeLink } from "./link";
import { Player } from "./player";
import { gameOfThisTab, savedGames } from "./saved-games";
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
    setUp: (setup) => this.setUp(setup),
    resize: (disks) => this.form.resize(disks),
  };
  private address = new Address(() => this.open(location.hash));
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
    byId("version").textContent = version();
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
      const isButton =
        target instanceof Element && target.matches(":is(header, .stage, #lesson, #tree) button:not(.peg)");
      if (isButton && detail > 0) focusBoard();
    });
    for (const tick of document.querySelectorAll(".tick"))
      tick.addEventListener("pointerup", () => setTimeout(focusBoard));
    PHONE.addEventListener("change", () => this.placeGraph());
    this.open(location.hash || lastLink());
  }

  /** On a phone, Explore's graph would be out of sight in its card. */
  private placeGraph(): void {
    const isBesideBoard = PHONE.matches && this.view === "explore" && this.stage.graph.isShown;
    (isBesideBoard ? byId("board") : byId("space-title")).after(byId("graph"));
  }

  private open(link: string): void {
    let linked;
    try {
      linked = readLink(link);
    } catch (error) {
      this.show(resolve({}), "play");
      byId("notice").textContent = `That link is damaged, so here is the usual puzzle. ${explain(error)}`;
      return;
    }
    this.show(linked.setup, linked.view);
  }

  private setUp(setup: Setup): void {
    if (spellPuzzle(setup) !== spellPuzzle(this.setup)) this.show(setup, this.view, true);
  }

  private show(wanted: Setup, view: ViewName, isNewPuzzle = false): void {
    const { board, graph, searcher } = this.stage;
    const setup = spellPuzzle(wanted) === spellPuzzle(this.setup) ? this.setup : wanted;
    this.views[this.view].leave();
    searcher.cancel();
    this.player.load();
    [this.setup, this.view] = [setup, view];

    this.address.show(writeLink(setup, view), isNewPuzzle);
    document.body.dataset.view = view;
    for (const name of VIEWS) byId(`tab-${name}`).ariaCurrent = String(name === view);
    byId("notice").textContent = "";
    byId("aim").textContent = describeAim(setup);
    byId("task").textContent = describeTask(setup);
    this.form.show(setup);
    board.build(setup, view === "play");
    graph.build(setup);
    this.placeGraph();
    say("");
    this.views[view].enter(setup);
  }

  private async copyLink(): Promise<void> {
    if (this.form.isEdited)
      return say(`No link was copied, because of the form below. ${this.form.error}`, "bad");
    try {
      await navigator.clipboard.writeText(this.address.url);
      say("The link to this puzzle is copied.");
    } catch {
      say(`Copy this link: ${this.address.url}`);
    }
  }
}

/** A visitor who comes with no link finds the puzzle of their last game. */
function lastLink(): string {
  const link = `#${(gameOfThisTab() ?? savedGames()[0])?.puzzle ?? ""}`;
  try {
    readLink(link);
    return link;
  } catch {
    return "";
  }
}

/** Keys that a field, a button or the browser wants are left to them. */
function isForPage({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing = "#setup :is(input, select), textarea, input:not([type=checkbox], [type=range])";
  // A list or a checkbox can do without the player's keys, but for the space that ticks a box.
  const fields =
    key === " " ? `${typing}, button:not([aria-current=true]), summary, [type=checkbox]` : typing;
  const isWanted = key !== "Escape" && target instanceof Element && target.matches(fields);
  return !isWanted && !ctrlKey && !metaKey && !altKey;
}

setUpTheme();
loadEngine().then(
  () => new App().start(),
  (error) => (byId("notice").textContent = `The puzzle engine could not be loaded. ${explain(error)}`),
);
