import { button, expect, HARD, open, peg, test } from "./common";

test("a whole game by drag, click and keyboard", async ({ page }) => {
  await open(page, "#disks=3");
  await peg(page, "A").dragTo(peg(page, "C"));
  await peg(page, "A").click();
  await peg(page, "C").click();
  await expect(page.locator("#status")).toHaveText("Disk 2 cannot go on the smaller disk 1.");
  await page.keyboard.type("123213ur");
  await expect(page.locator("#remaining")).toHaveText("3");
  await peg(page, "B").focus();
  for (const key of ["Enter", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await page.keyboard.type("2313");
  await expect(page.locator("#status")).toHaveText(
    "Solved in 7 moves, the minimum. With 1 undo, 1 illegal move.",
  );
  await expect(peg(page, "C")).toHaveAccessibleName("Peg C: disks 1, 2, 3");
});

test("a hint off the optimal path, then finishing", async ({ page }) => {
  await open(page, "#start=2-134-567");
  await expect(page.locator("#minimum")).toHaveText("14");
  await button(page, "Hint").click();
  await expect(page.locator("#status")).toContainText(/Hint: Move disk.* has to go to C/);
  await button(page, "Finish it for me").click();
  await expect(page.locator("#status")).toContainText("Solved in 14 moves");
});

test("a reset in the middle of an animation leaves every control working", async ({ page }) => {
  await open(page, "#disks=5");
  await button(page, "Finish it for me").click();
  await expect(page.locator("#moves")).not.toHaveText("0");
  await button(page, "Restart").click();
  await page.waitForTimeout(800);
  await page.keyboard.type("12");
  await expect(page.locator("#moves")).toHaveText("1");
  await button(page, "Finish it for me").click();
  await page.getByLabel("Disks", { exact: true }).fill("2");
  await button(page, "Set up").click();
  await button(page, "Finish it for me").click();
  await expect(page.locator("#status")).toContainText("Solved in 3 moves");
});

test("a search runs beside the page, and can be cancelled", async ({ page }) => {
  await open(page, HARD);
  await button(page, "Hint").click();
  await button(page, "Cancel").click();
  await expect(page.locator("#status")).toHaveText("Cancelled.");
  await page.keyboard.type("31");
  await expect(page.locator("#moves")).toHaveText("1");
  await open(page, "#pegs=4&start=BABBDCCDCADBBD&goal=ADCBDDCDCACDAB");
  await expect(page.locator("#minimum")).toHaveText("72");
  await expect(page.locator("#minimum-name")).toHaveText("Minimum");
});

test("watching 64 disks", async ({ page }) => {
  await open(page, "#view=watch&disks=64");
  await page.getByLabel("Follow").selectOption("1");
  await page.locator("#scrubber").fill("1000");
  await button(page, "Step forward").click();
  await expect(page.locator("#status")).toHaveText("Move disk 64 from A to C.");
  await expect(page.locator("#calls li")).toHaveText(["hanoi(64, A → C, spare B)"]);
  await button(page, "Step forward").click();
  await expect(page.locator("#cycle")).toHaveText(/^Disk 1: .* → A → B → C$/);
  await button(page, "To the end").click();
  await expect(page.locator("#step")).toHaveText("18,446,744,073,709,551,615");
});

test("the explorer's solutions", async ({ page }) => {
  await open(page, "#view=explore&disks=3");
  await expect(page.locator("#total")).toHaveText("of 12");
  await open(page, "#view=explore&disks=4");
  await expect(page.locator("#total")).toHaveText("of 1,872");
  await button(page, "Shortest").click();
  await expect(page.locator("#status")).toHaveText("Solution 343 takes 15 moves.");
});

test("any solution can be reached: by number, by length or at random", async ({ page }) => {
  await open(page, "#view=explore&disks=6");
  await expect(page.locator("#total")).toHaveText("of about 2.83 × 10^29");
  const number = page.getByLabel("Solution number");
  await button(page, "Previous solution").click();
  await expect(number).toHaveValue("282,779,810,171,805,015,122,254,036,992");
  expect(await number.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await button(page, "Longest").click();
  await expect(page.locator("#length-count")).toHaveText("485 moves: 1 solution");
  await page.getByRole("slider", { name: "Solutions by length" }).click({ position: { x: 0, y: 5 } });
  await expect(page.locator("#status")).toContainText("takes 63 moves");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#status")).toContainText("takes 65 moves");
  await number.fill("1,000,000");
  await number.press("Enter");
  await expect(page.locator("#status")).toContainText("Solution 1,000,000 takes");
  await button(page, "Any one").click();
  await expect(number).toHaveValue(/^[\d,]{26,39}$/);
  await number.fill("1.5");
  await number.press("Enter");
  await expect(page.locator("#status")).toContainText("Type a whole number from 1 to");

  await open(page, "#view=explore&disks=3&pegs=4");
  await expect(page.locator("#total")).toHaveText("of the first 5,000");
  await button(page, "Previous solution").click();
  await expect(number).toHaveValue("5,000");
});

test("the allowed moves can be ticked, at any size", async ({ page }) => {
  await open(page, "#disks=30");
  await page.getByText("Tick the allowed moves").click();
  for (const move of ["A → C", "C → B"]) await page.getByLabel(move).uncheck();
  await expect(page.locator("#minimum")).toHaveText("2,270,075,975,275");
  await page.getByLabel("C → A").uncheck();
  await expect(page.locator("#setup-error")).toContainText("cannot be reached");
  await page.getByLabel("C → B").check();
  await expect(page).toHaveURL(/rules=adjacent/);
});

test("own rules come from a link, and stay in it", async ({ page }) => {
  await open(page, "#view=watch&disks=2&rules=ab,bc,ca,ba");
  await expect(page.locator("#length")).toHaveText("7");
  await expect(page.locator("#rules")).toHaveValue("AB,BA,BC,CA");
  await button(page, "Play").first().click();
  await expect(page).toHaveURL(/view=play.*rules=AB,BA,BC,CA/);
  await expect(page.getByText("The only moves are A→B, B→A, B→C, C→A.")).toBeVisible();
});

test("a pasted answer is graded, replayed, and stays text", async ({ page }) => {
  await open(page, "#view=check&disks=3");
  await page
    .locator("#answer")
    .fill("Sure!\n1. Move disk 1 from A to C\n2. Move disk 2 from A to C <img src=x onerror=alert(1)>");
  await button(page, "Check it").click();
  await expect(page.locator("#verdict code")).toContainText("<img src=x");
  await expect(page.locator("#status")).toHaveText(
    "Illegal at move 2: disk 2 cannot go on the smaller disk 1.",
  );
  await expect(peg(page, "C")).toHaveAccessibleName("Peg C: disks 1");
  await expect(page.locator("#verdict img")).toHaveCount(0);
});

test("a program's own peg names are asked for, and then read", async ({ page }) => {
  await open(page, "#view=check&disks=2");
  await page.locator("#answer").fill("1 von rot auf gelb\n2 von rot auf blau\n1 von gelb auf blau");
  await button(page, "Check it").click();
  await expect(page.locator("#verdict")).toContainText("use “Or are called” to list them in order");
  await page.locator("#own-peg-names").fill("rot, gelb, blau");
  await button(page, "Check it").click();
  await expect(page.locator("#verdict")).toContainText("Solved in 3 moves");
});

test("a very long paste is checked whole, and its replay stops at the first wasted move", async ({
  page,
}) => {
  await open(page, "#view=check&disks=3");
  await page.locator("#answer").evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "A->C\n" + "C->B\nB->C\n".repeat(10_000));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await button(page, "Check it").click();
  await expect(page.locator("#status")).toContainText("Move 2 wasted time");
  await expect(page.locator("#length")).toHaveText("20,001");
});

test("a link shares the puzzle", async ({ page, context }) => {
  await open(page);
  await page.locator("#rules").selectOption("cyclic");
  await page.locator("#start").fill("14-x-23");
  await page.locator("#goal").fill("B");
  await button(page, "Set up").click();
  // Links of this version have been shared, and must keep opening.
  const link = "#v=1&view=play&disks=4&pegs=3&rules=cyclic&start=ACCA&goal=BBBB";
  expect(new URL(page.url()).hash).toBe(link);
  const other = await context.newPage();
  await open(other, link);
  await expect(peg(other, "C")).toHaveAccessibleName("Peg C: disks 2, 3");
  await expect(other.locator("#minimum")).toHaveText(await page.locator("#minimum").innerText());
});

test("a damaged link gives a message and the usual puzzle", async ({ page }) => {
  for (const hash of [
    "#start=13-x-x",
    "#disks=4294967299",
    "#v=1&view=play&disks=3&pegs=3&rules=classic&start=ABC&goal=C",
    "#v=9",
    "#%zz",
  ]) {
    await open(page, hash);
    await expect(page.locator("#notice")).toContainText("That link is damaged");
    await expect(page.locator("#minimum")).toHaveText("15");
  }
});

test("the board says what the puzzle asks, and changes its size", async ({ page }) => {
  await open(page, "#start=ABCAB&goal=CBAAC&rules=star");
  await expect(page.locator("#task")).toHaveText(
    "Every move leaves or enters peg A. Goal: 3, 2 on A; 4 on B; 5, 1 on C.",
  );
  await open(page, "#disks=24&pegs=5&goal=B");
  await button(page, "One disk more").click();
  await expect(page.locator("#minimum")).toHaveText("191");
  await expect(page.locator("#minimum-name")).toHaveText("Presumed minimum");
  await expect(page.locator("#goal")).toHaveValue("B");
});

test("a disk that was tapped can still be dragged, or tapped back", async ({ page }) => {
  await open(page);
  await peg(page, "A").click();
  await peg(page, "A").dragTo(peg(page, "B"));
  await expect(page.locator("#moves")).toHaveText("1");
  await peg(page, "A").click();
  await peg(page, "A").click();
  await expect(page.locator("#status")).toHaveText("Disk 2 put back.");
});

test("a replay runs up to a late mistake, and no message names a flag", async ({ page }) => {
  await open(page, "#view=check&disks=1");
  await page.locator("#answer").fill("1 2");
  await button(page, "Check it").click();
  await expect(page.locator("#verdict")).toContainText("use “Pegs count from”");
  await expect(page.locator("#verdict")).not.toContainText("--");
  const tower = (n, from, to, via) =>
    n ? [...tower(n - 1, from, via, to), `${from}->${to}`, ...tower(n - 1, via, to, from)] : [];
  await open(page, "#view=check&disks=10");
  await page.locator("#answer").fill([...tower(10, "A", "C", "B").slice(0, 900), "A->A"].join("\n"));
  await button(page, "Check it").click();
  await expect(page.locator("#status")).toContainText("Illegal at move 901");
});

test("a random start is a new puzzle", async ({ page }) => {
  await open(page, "#disks=30");
  await button(page, "Random start").click();
  await expect(page.locator("#start")).toHaveValue(/^[ABC]{30}$/);
});

test.describe("on a phone, with reduced motion", () => {
  test.use({
    viewport: { width: 360, height: 700 },
    hasTouch: true,
    isMobile: true,
    contextOptions: { reducedMotion: "reduce" },
  });

  test("taps move disks, and nothing is wider than the screen", async ({ page }) => {
    await open(page, "#disks=64");
    await peg(page, "A").tap();
    await peg(page, "B").tap();
    await expect(page.locator("#moves")).toHaveText("1");
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    for (const view of ["Watch", "Explore", "Check"]) {
      await button(page, view).tap();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    }
  });
});
