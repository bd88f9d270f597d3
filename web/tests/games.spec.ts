// The store of games: none is overwritten, and each can be reached.

import { button, expect, moves, open, status, test } from "./common";

const FIVE_MOVES = "1213231231";
const games = (page) => page.locator("#games li");

async function openTab(context, hash = "") {
  const page = await context.newPage();
  await open(page, hash);
  return page;
}

/** As the browser's "Duplicate tab" does, it copies the session's storage. */
async function duplicate(page) {
  const [copy] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  await copy.locator(".disk").first().waitFor();
  return copy;
}

test("a restart in a later visit is undone, and the game outlasts that visit too", async ({
  page,
  context,
}) => {
  await open(page);
  await page.keyboard.type(FIVE_MOVES);
  for (let visit = 0; visit < 2; visit++) {
    const later = await openTab(context);
    await expect(moves(later)).toHaveText("5");
    await later.keyboard.type("nu");
    await expect(moves(later)).toHaveText("5");
    await expect(games(later)).toHaveCount(1);
    await later.close();
  }
});

test("each tab keeps its own game", async ({ page, context }) => {
  await open(page);
  await page.keyboard.type(FIVE_MOVES);
  await (await openTab(context)).keyboard.type("n13");
  await page.reload();
  await expect(moves(page)).toHaveText("5");
  const copy = await duplicate(page);
  await copy.keyboard.type("3212");
  await page.keyboard.type("12");
  await page.reload();
  await expect(moves(page)).toHaveText("6");
  await expect(games(page)).toHaveText([/6 moves.*on the board/, /7 moves/, /1 move/]);
});

test("Undo and Redo work after many changes of puzzle, and never change it", async ({ page }) => {
  await page.addInitScript(() => {
    // Safari's limit.
    let calls = 0;
    setInterval(() => (calls = 0), 3000);
    const push = history.pushState.bind(history);
    history.pushState = (...rest) => {
      if (++calls > 20) throw new DOMException("too many", "SecurityError");
      push(...rest);
    };
  });
  await open(page);
  await page.evaluate(() => {
    for (let change = 0; change < 56; change++) document.querySelector("#more").click();
  });
  await page.keyboard.type("12uuu");
  await expect(status(page)).toHaveText("There is nothing to undo.");
  await page.keyboard.type("r");
  await expect(moves(page)).toHaveText("1");
  await expect(page).toHaveURL(/disks=60/);
});

test("a game in the list can be downloaded, deleted and brought back", async ({ page }) => {
  await open(page, "#disks=5");
  await page.keyboard.type(FIVE_MOVES);
  await button(page, "One disk more").click();
  await page.keyboard.type("12");
  const act = (name) => page.getByRole("button", { name: `${name}: 5 disks` }).click();
  await Promise.all([page.waitForEvent("download"), act("Download")]);
  await act("Delete");
  await expect(games(page)).toHaveCount(1);
  await button(page, "Bring it back").click();
  await act("Go on");
  await expect(moves(page)).toHaveText("5");
  await act("Delete");
  await expect(moves(page)).toHaveText("0");
  await page.reload();
  await expect(games(page)).toHaveText([/6 disks.*1 move/]);
});

test("in a full store solved games go, unsolved ones stay, and the page says so", async ({ page }) => {
  await open(page, "#disks=1");
  await page.keyboard.type("12n13");
  await button(page, "One disk more").click();
  const fill = () =>
    page.evaluate(() => {
      for (let size = 1 << 22; size >= 1; size >>= 1)
        try {
          localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
        } catch {
          // Half as much may still fit.
        }
    });
  await fill();
  await page.keyboard.type("12");
  await expect(page.locator("#notice")).toContainText("the oldest solved game was deleted");
  await fill();
  await page.keyboard.type("1321");
  await expect(page.locator("#notice")).toContainText("this game is not kept");
  await page.reload();
  await expect(moves(page)).toHaveText("3");
  await expect(games(page)).toHaveText([/2 disks.*not solved/, /1 disk.*not solved/]);
});

test("a double click deletes one game, and its room goes to a game that was not kept", async ({ page }) => {
  await open(page, "#disks=3");
  for (const size of ["3", "4"]) {
    await expect(page.locator("#size")).toHaveText(size);
    await page.keyboard.type(FIVE_MOVES);
    await button(page, "One disk more").click();
  }
  await page.evaluate(() => {
    const store = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) {
      const kept = Object.keys(this).filter((other) => other.startsWith("hanoi-game-") && other !== key);
      if (key.startsWith("hanoi-game-") && kept.length >= 2) throw new Error("full");
      store.call(this, key, text);
    };
  });
  await page.keyboard.type("12");
  await expect(games(page).first()).toContainText("Not kept");
  await button(page, "One disk more").click();
  await page.getByRole("button", { name: "Delete: 4 disks" }).dblclick();
  await page.reload();
  await expect(games(page)).toHaveText([/5 disks/, /3 disks/]);
});

for (const seed of [1, 2])
  test(`the store matches a plain model, with seed ${seed}`, async ({ page }) => {
    let state = seed;
    const random = (below) => (state = (state * 48271) % 2147483647) % below;
    await open(page, "#disks=6");
    // Only disk 1 moves. A game is the list of what was done in it, and `trail` is where that disk has been.
    const fresh = () => ({ events: [], trail: [0] });
    const tabs = [page, await duplicate(page)].map((page) => ({ page, game: fresh(), before: undefined }));
    const played = [];
    for (let step = 0; step < 70; step++) {
      const tab = tabs[random(2)];
      const { page, game } = tab;
      const [choice, from] = [random(10), game.trail.at(-1)];
      if (choice < 5) {
        const to = (from + 1 + random(2)) % 3;
        await page.keyboard.type(`${from + 1}${to + 1}`);
        tab.game = {
          events: [...game.events, `move,1,${"ABC"[from]},${"ABC"[to]}`],
          trail: [...game.trail, to],
        };
        tab.before = undefined;
      } else if (choice < 7) {
        await page.keyboard.type("u");
        const undone = `undo,1,${"ABC"[game.trail.at(-2)]},${"ABC"[from]}`;
        if (game.trail.length > 1)
          tab.game = { events: [...game.events, undone], trail: game.trail.slice(0, -1) };
        else if (tab.before) [tab.game, tab.before] = [tab.before, undefined];
      } else if (choice < 8) {
        await page.keyboard.type("n");
        if (game.events.length > 0) [tab.game, tab.before] = [fresh(), game];
      } else {
        await page.reload();
        await page.locator(".disk").first().waitFor();
      }
      await expect(moves(page)).toHaveText(String(tab.game.trail.length - 1));
      played.push(tab.game.events.join());
    }
    const logs = await page.evaluate(() =>
      Object.keys(localStorage).flatMap((key) =>
        key.startsWith("hanoi-game-") ? JSON.parse(localStorage[key]).log : [],
      ),
    );
    const kept = logs.map((log) => [...log.matchAll(/^[\d.]+,(.*)$/gm)].map((row) => row[1]).join());
    expect(played.filter((events) => !kept.some((whole) => whole.startsWith(events)))).toEqual([]);
    await page.reload();
    if (kept.length > 4) await page.locator("#all-games").click();
    await expect(games(page)).toHaveCount(kept.length);
  });
