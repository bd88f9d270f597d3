// The address bar. It holds the puzzle and the view, and nothing of a game.

const RETRY_TIME = 1000;

export class Address {
  private link = "";
  private isNewEntry = false;
  private retry?: number;

  /** `onArrival` hears of Back, Forward and links that are followed. */
  constructor(onArrival: () => void) {
    addEventListener("popstate", onArrival);
  }

  /** A new entry lets Back return to the puzzle before. */
  show(link: string, isNewEntry: boolean): void {
    this.link = link;
    this.isNewEntry = isNewEntry;
    this.write();
  }

  get url(): string {
    return new URL(this.link, location.href).href;
  }

  /** Browsers refuse a burst of changes, some with an error and some in silence. */
  private write(): void {
    clearTimeout(this.retry);
    if (location.href === this.url) return;
    try {
      history[this.isNewEntry ? "pushState" : "replaceState"](null, "", this.link);
    } catch {
      // It is tried again below.
    }
    if (location.href !== this.url) this.retry = window.setTimeout(() => this.write(), RETRY_TIME);
  }
}
