// Nothing that a visitor has done is lost.

import { readFileSync } from "node:fs";

import { button, clickDot, expect, moves, open, peg, status, test } from "./common";

const SIX_MOVES = "121323123132";
const field = (page, id) => page.locator(`#${id}`);

test("a game outlasts a reload and a later visit, and its log can be graded", async ({ page, context }) => {
  await open(page, "#disks=5&goal=B");
  await page.keyboard.type(`${SIX_MOVES}12u`);
  const trail = await page.locator("#trail").getAttribute("d");
  await page.reload();
  await expect(moves(page)).toHaveText("6");
  await expect(page.locator("#trail")).toHaveAttribute("d", trail);
  await page.keyboard.type("ruu");
  await expect(moves(page)).toHaveText("5");

  const later = await context.newPage();
  await open(later);
  await expect(later).toHaveURL(/disks=5.*goal=BBBBB/);
  await expect(moves(later)).toHaveText("5");
  await open(later, "#disks=3");
  await expect(moves(later)).toHaveText("0");

  const [download] = await Promise.all([page.waitForEvent("download"), field(page, "download").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^# hanoi game log,version=1,disks=5/);
  await open(page, "#view=check&disks=3");
  await field(page, "file").setInputFiles(await download.path());
  await button(page, "Set up that puzzle").click();
  await expect(field(page, "verdict")).toContainText("The player made 5 moves");
});

test("what an earlier release stored opens whole", async ({ page }) => {
  const stored = JSON.parse(readFileSync(new URL("storage-1.json", import.meta.url), "utf8"));
  await open(page);
  await page.evaluate((stored) => (Object.assign(localStorage, stored), sessionStorage.clear()), stored);
  await open(page, "?later");
  await expect(moves(page)).toHaveText("7");
  await expect(field(page, "games").locator("li")).toHaveText([
    /4 disks.*7 moves, not solved/,
    /5 disks.*5 moves, not solved/,
    /2 disks.*3 moves, solved/,
  ]);
  await expect(field(page, "best")).toContainText("3 moves, the minimum");
  await page.keyboard.type("u");
  await expect(moves(page)).toHaveText("0");
  await page.getByRole("button", { name: "Go on: 5 disks" }).click();
  await page.keyboard.type("r");
  await expect(moves(page)).toHaveText("6");
});

test("what the last release stored opens whole, in the tab that it left open too", async ({ page }) => {
  const stored = JSON.parse(readFileSync(new URL("storage-2.json", import.meta.url), "utf8"));
  await open(page, "#disks=5");
  await page.evaluate(({ local, session }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, stored);
  await page.reload();
  await expect(moves(page)).toHaveText("0");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(field(page, "best")).toContainText("3 moves, the minimum");
  await button(page, "Show all 6").click();
  await expect(field(page, "games").locator("li")).toHaveText([
    /5 disks.*3 moves, not solved/,
    /4 disks.*7 moves, not solved/,
    /cyclic.*0 moves, not solved/,
    /3 disks.*7 moves, solved/,
    /2 disks.*1 move, not solved/,
    /2 disks.*3 moves, solved/,
  ]);
  for (const [game, key, counts] of [
    ["Go on: 5 disks", "u", ["3", "2"]],
    ["Go on: 4 disks", "ruu", ["7", "8", "7", "1"]],
    ["Go on: 3 disks, 4 pegs", "rr", ["0", "1", "2"]],
    ["Open: 3 disks", "u", ["7", "1"]],
  ] as const) {
    await page.getByRole("button", { name: game }).click();
    for (const [pressed, count] of counts.entries()) {
      if (pressed) await page.keyboard.type(key[pressed - 1]);
      await expect(moves(page)).toHaveText(count);
    }
  }
  await page.getByRole("button", { name: "Open: 2 disks" }).click();
  await expect(field(page, "win-title")).toHaveText("★ Perfect!");
});

test("damaged storage gives a fresh game", async ({ page }) => {
  const damages = [
    (text) => text.replace(",move,1,A,B", ",move,4,B,A"),
    (text) => text.slice(0, 50),
    () => "[null,7]",
  ];
  await open(page);
  for (const damage of damages) {
    await page.keyboard.type(SIX_MOVES);
    await page.evaluate(`for (const key of [...Object.keys(localStorage), "hanoi-best"])
      localStorage.setItem(key, (${damage})(localStorage.getItem(key) ?? ""));
      sessionStorage.clear()`);
    await page.reload();
    await expect(field(page, "remaining")).toHaveText("15");
    await expect(moves(page)).toHaveText("0");
  }
});

test("with storage blocked, the page says so at once, and a restart can be undone", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );
  await open(page);
  await expect(field(page, "kept")).toContainText("does not keep this game");
  await page.keyboard.type(`${SIX_MOVES}nu`);
  await expect(moves(page)).toHaveText("6");
});

test("a restart has its way back, and Back returns to the puzzle before", async ({ page }) => {
  await open(page);
  await page.keyboard.type(`${SIX_MOVES}n`);
  await expect(moves(page)).toHaveText("0");
  await page.reload();
  await expect(moves(page)).toHaveText("0");
  await button(page, "Bring it back").click();
  await expect(moves(page)).toHaveText("6");
  await button(page, "One disk more").click();
  await expect(field(page, "size")).toHaveText("5");
  await page.goBack();
  await expect(field(page, "size")).toHaveText("4");
  await expect(moves(page)).toHaveText("6");
});

test("+ and − keep a custom puzzle and its game, and Enter does not press them again", async ({ page }) => {
  await open(page, "#start=ABCA&goal=CCBA");
  await page.keyboard.type("12");
  for (const order of [
    ["more", "fewer"],
    ["fewer", "more"],
  ]) {
    for (const id of order) await field(page, id).click();
    await expect(page).toHaveURL(/start=ABCA&goal=CCBA/);
    await expect(moves(page)).toHaveText("1");
  }
  await button(page, "One disk more").click();
  for (const key of ["Enter", "1", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(field(page, "size")).toHaveText("5");
  await expect(status(page)).toHaveText("Moved disk 1 from A to B.");
});

test("the form, the board and the link agree", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page);
  await field(page, "start").fill("ABCA");
  await field(page, "goal").fill("CCBA");
  await expect(field(page, "setup-pending")).toBeVisible();
  await button(page, "Copy link").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("start=ABCA&goal=CCBA");
  await field(page, "pegs").selectOption("4");
  await expect(page).toHaveURL(/pegs=4.*start=ABCA&goal=CCBA/);
  await field(page, "start").fill("14-x-23");
  await field(page, "goal").fill("D");
  await button(page, "Set up").click();
  await expect(page).toHaveURL(/pegs=4.*start=ACCA&goal=DDDD/);

  await field(page, "goal").fill("BACDA");
  await button(page, "Random start").click();
  await expect(page).toHaveURL(/goal=BACDA/);
  await field(page, "goal").fill("DCBAB");
  await button(page, "Board as start").click();
  await expect(page).toHaveURL(/goal=DCBAB/);

  await field(page, "pegs").selectOption("3");
  await expect(field(page, "setup-error")).toContainText("no peg D");
  await button(page, "Copy link").click();
  await expect(status(page)).toContainText("No link was copied");
});

test("a click after typing lands, and then keys play", async ({ page }) => {
  await open(page);
  await field(page, "disks").fill("9");
  await button(page, "Random start").click({ delay: 100 });
  await expect(field(page, "start")).toHaveValue(/^[ABC]{9}$/);
  await field(page, "start").fill("A");
  await page.keyboard.press("Enter");
  await page.keyboard.type("12");
  await expect(moves(page)).toHaveText("1");
  await page.keyboard.type("u");
  await button(page, "Board as goal").click();
  await expect(field(page, "setup-error")).toContainText("The board shows the start");
  await expect(field(page, "minimum")).toHaveText("511");
});

test("a click on the graph is one step to undo, and on the trail it goes back", async ({ page }) => {
  await open(page, "#disks=3");
  await clickDot(page, "BBB");
  await expect(moves(page)).toHaveText("7");
  await page.reload();
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveText("0");
  await button(page, "Redo").click();
  await clickDot(page, "ACC");
  await expect(moves(page)).toHaveText("3");

  await button(page, "Explore").click();
  await button(page, "Shortest").click();
  await expect(field(page, "length")).toHaveText("7");
  await clickDot(page, "CBB");
  await expect(field(page, "step")).toHaveText("4");
  await field(page, "tab-play").click();
  await expect(moves(page)).toHaveText("3");
});

test("a drag that ends far from the board is no move", async ({ page }) => {
  await open(page);
  await peg(page, "A").dragTo(page.locator("#graph"));
  await expect(status(page)).toHaveText("Disk 1 put back.");
});

test("a long text stays whole, and a file can be dropped", async ({ page }) => {
  await open(page, "#view=check&disks=1");
  const send = (kind, text) =>
    field(page, "answer").evaluate(
      (box, [kind, text]) => {
        const data = new DataTransfer();
        const options = { clipboardData: data, dataTransfer: data, cancelable: true, bubbles: true };
        if (kind === "paste") data.setData("text", text);
        else
          data.items.add(
            new File([Uint16Array.from(`\ufeff${text}`, (one) => one.charCodeAt(0))], "utf-16.txt"),
          );
        box.dispatchEvent(
          kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options),
        );
      },
      [kind, text],
    );
  await send("paste", `${"A->B\nB->A\n".repeat(6000)}A->C`);
  await field(page, "answer").press("Enter");
  await button(page, "Check it").click();
  await expect(field(page, "verdict")).toContainText("Solved in 12001 moves");
  await send("drop", "A → C");
  await expect(field(page, "verdict")).toContainText("Solved in 1 move");
});
