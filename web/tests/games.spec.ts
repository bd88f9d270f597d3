// The store of games: none is overwritten, and each can be reached.

import { readFileSync } from "node:fs";

import { button, clickDot, expect, moves, open, status, test } from "./common";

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

async function leaveRoomForTwoGames(page) {
  await page.evaluate(() => {
    const store = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) {
      const kept = Object.keys(this).filter((other) => other.startsWith("hanoi-game-") && other !== key);
      if (key.startsWith("hanoi-game-") && kept.length >= 2) throw new Error("full");
      store.call(this, key, text);
    };
  });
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

test("a restart is the core's, and a move after it begins a game with a clean record", async ({ page }) => {
  const logs = () =>
    page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("hanoi-game-"))
        .map(([, text]) => JSON.parse(text).log.match(/(?<=,)(move|hint|undo|restart)(?=,)/g))
        .map((events) => events.join(" "))
        .sort(),
    );
  await open(page, "#disks=2");
  await page.keyboard.type("h12nn11u");
  await expect(moves(page)).toHaveText("1");
  expect(await logs()).toEqual(["hint move restart undo"]);
  await page.keyboard.type("n");
  await expect(games(page)).not.toContainText("on the board");
  await page.reload();
  await expect(status(page)).toContainText("Back at the start");
  await page.keyboard.type("121323");
  await expect(page.locator("#win-title")).toHaveText("★ Perfect!");
  expect(await logs()).toEqual(["hint move restart undo", "move move move"]);
  await page.keyboard.type("n");
  await clickDot(page, "AA");
  await page.keyboard.type("u");
  await expect(page.locator("#win-title")).toHaveText("★ Perfect!");
  await expect(moves(page)).toHaveText("3");
  expect(await logs()).toEqual(["hint move restart undo", "move move move"]);
  await page.keyboard.type("n12un");
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(games(page)).toHaveText([/0 moves/, /3 moves, solved/, /1 move, not solved/]);
});

test("a game that another tab has played on is not the one on this board", async ({ page, context }) => {
  await open(page);
  await page.keyboard.type("12");
  const other = await openTab(context);
  await expect(games(other)).toHaveText([/1 move.*on the board/]);
  await page.keyboard.type("13");
  await expect(games(other)).toHaveText([/2 moves/]);
  await expect(games(other)).not.toContainText("on the board");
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
  await expect(games(page)).toHaveText([/6 disks/, /5 disksDeletedUndo/]);
  await expect(page.getByRole("button", { name: "Undo: 5 disks" })).toBeFocused();
  await act("Undo");
  await act("Go on");
  await expect(moves(page)).toHaveText("5");
  await act("Delete");
  await expect(moves(page)).toHaveText("0");
  await page.reload();
  await expect(games(page)).toHaveText([/6 disks.*1 move/]);
});

test("in a full store solved games go, unsolved ones stay, and the page says so", async ({ page }) => {
  await open(page, "#disks=1");
  // The won game is long enough to make room, however many digits its id and its time have.
  await page.keyboard.type("12n122112211223");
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
  await expect(page.locator("#notice")).toContainText("1 game had to go");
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
  await leaveRoomForTwoGames(page);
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
        else if (tab.before?.trail.length > 1) {
          tab.game = { ...tab.before, events: [...tab.before.events, "restart,,,", "undo,,,"] };
          tab.before = undefined;
        }
      } else if (choice < 8) {
        await page.keyboard.type("n");
        if (game.events.length > 0) [tab.game, tab.before] = [fresh(), game];
      } else {
        await page.reload();
        await page.locator(".disk").first().waitFor();
      }
      await expect(moves(page)).toHaveText(String(tab.game.trail.length - 1));
      // Only a move saves a game.
      played.push(tab.game.events.join().replace(/(,restart,,,,undo,,,)+$/, ""));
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

const stored = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("hanoi-game-"))
      .sort(),
  );

test("a won game stays as it was, whatever dot is clicked", async ({ page }) => {
  await open(page, "#disks=2");
  await page.keyboard.type("121323");
  const won = await stored(page);
  await clickDot(page, "AB");
  await expect(moves(page)).toHaveText("1");
  await clickDot(page, "CC");
  await expect(page.locator("#win-title")).toHaveText("★ Perfect!");
  await clickDot(page, "BB");
  await expect(status(page)).toContainText("stays as it is");
  await clickDot(page, "AB");
  await page.keyboard.type("h");
  expect(await stored(page)).toEqual(won);
  await page.keyboard.type("23");
  await expect(games(page)).toHaveText([/2 moves, not solved/, /3 moves, solved/]);
});

test("two clicks on the graph are two steps to undo, also after a reload", async ({ page }) => {
  await open(page, "#disks=3");
  for (const letters of ["ABB", "ACC"]) await clickDot(page, letters);
  await page.reload();
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveText("3");
});

test("only a move saves or dates a game", async ({ page }) => {
  await open(page, "#disks=5");
  await page.keyboard.type(FIVE_MOVES);
  const [stale, other] = [await duplicate(page), await duplicate(page)];
  await page.keyboard.type("32");
  const before = await stored(page);
  await button(stale, "One disk more").click();
  await stale.getByRole("button", { name: "Go on: 5 disks" }).click();
  await expect(moves(stale)).toHaveText("6");
  expect(await stored(page)).toEqual(before);
  await page.getByRole("button", { name: "Delete: 5 disks" }).click();
  await other.keyboard.type("h");
  await button(other, "One disk more").click();
  expect(await stored(page)).toEqual([]);
});

test("a full store drops what was played for you, and no win by hand", async ({ page }) => {
  await open(page, "#disks=2");
  await page.keyboard.type("121323");
  await open(page, "#disks=5");
  await clickDot(page, "CCCCC");
  await open(page, "#disks=3");
  await leaveRoomForTwoGames(page);
  await page.keyboard.type("12");
  await expect(games(page)).toHaveText([/3 disks/, /2 disks/]);
  await open(page, "#disks=4");
  await clickDot(page, "CCCC");
  await expect(games(page)).toHaveText([/4 disks.*Not kept/, /3 disks/, /2 disks/]);
});

test("the browser is asked to keep the games, and they download under names that differ", async ({
  page,
}) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
  await open(page);
  await page.keyboard.type("12n13");
  expect(await page.evaluate(() => window.hasAsked)).toBe(true);
  const files = [];
  for (const one of await page.getByRole("button", { name: /^Download(:| all)/ }).all())
    files.push((await Promise.all([page.waitForEvent("download"), one.click()]))[0]);
  expect(new Set(files.map((file) => file.suggestedFilename())).size).toBe(3);
  const rows = readFileSync(await files[2].path(), "utf8")
    .trim()
    .split("\n");
  expect(rows.map((row) => JSON.parse(row).answer.slice(-13))).toEqual(
    [",move,1,A,C\n", ",move,1,A,B\n"].map((end) => expect.stringContaining(end)),
  );
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true });

  test("a double tap on Delete deletes one game, and its row stays in place", async ({ page }) => {
    await open(page, "#disks=2");
    await page.keyboard.type("121323");
    const remove = page.getByRole("button", { name: "Delete: 2 disks" });
    await remove.scrollIntoViewIfNeeded();
    const [row, { x, y }] = [await games(page).boundingBox(), await remove.boundingBox()];
    for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x + 20, y + 20);
    await expect(games(page)).toHaveText([/Deleted/]);
    expect((await games(page).boundingBox()).y).toBeCloseTo(row.y, -1);
    await expect(moves(page)).toHaveText("0");
  });
});
