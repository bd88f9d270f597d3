// A newcomer's first minutes, on any screen.

import { AxeBuilder } from "@axe-core/playwright";

import { button, expect, open, status, test } from "./common";

const inSight = async (page, selectors) => {
  for (const selector of selectors)
    await expect(page.locator(selector).last()).toBeInViewport({ ratio: 0.99 });
};

test("a win is a moment, with the visitor's best and what to play next", async ({ page }) => {
  await open(page, "#disks=2");
  await page.keyboard.type("13321323");
  await expect(page.locator("#win")).toContainText("Your best: 4 moves.");
  await page.keyboard.type("n121323");
  await expect(page.locator("#win")).toContainText("Perfect!");
  await expect(page.locator("#win")).toContainText("A new best: 3 moves, down from 4.");
  await page.locator("#win-more").click();
  await expect(page.locator("#minimum")).toHaveText("7");
  await button(page, "Finish it for me").click();
  await expect(page.locator("#win")).toContainText("Solved, with help");
  await button(page, "A random start").click();
  await expect(page.locator("#win")).toBeHidden();
  await page.reload();
  await expect(page.locator("#best li")).toHaveText([/2 disks.*3 moves, the minimum/]);
});

test("a game with a hint or a refused move is neither perfect nor a best result", async ({ page }) => {
  await open(page, "#disks=2");
  await page.keyboard.type("h121323");
  await expect(page.locator("#win-title")).toHaveText("Solved, with help");
  await page.keyboard.type("n12121323");
  await expect(page.locator("#win-title")).toHaveText("Solved!");
  await expect(page.locator("#best li")).toHaveCount(0);
  await page.keyboard.type("nf");
  await expect(page.locator("#win-title")).toHaveText("Solved, with help");
  await page.keyboard.type("u121323");
  await expect(status(page)).toContainText("With 1 undo.");
  await expect(page.locator("#best li")).toHaveCount(0);
});

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test("the winning tap presses nothing else, and the panel hides no disk", async ({ page }) => {
    await open(page, "#disks=2&pegs=4&goal=DA");
    for (const name of "ABADBA") await page.getByRole("button", { name: `Peg ${name}:` }).tap();
    await expect(page.locator("#win-title")).toHaveText("★ Perfect!");
    await page.waitForTimeout(500);
    await expect(page).toHaveURL(/disks=2.*start=AA&goal=DA/);
    const [board, panel] = await Promise.all(["#board", "#win"].map((id) => page.locator(id).boundingBox()));
    expect(panel.y).toBeGreaterThan(board.y + board.height);
    await inSight(page, ["#board", "#win-more"]);
  });

  test("Check's replay and Explore's graph are in sight, and the stack reads down", async ({ page }) => {
    await open(page, "#view=check&disks=2");
    await page.locator("#answer").fill("A->B\nA->C\nB->C");
    await button(page, "Check it").tap();
    await expect(page.locator("#verdict")).toContainText("Solved");
    await inSight(page, ["#board", "#verdict > :first-child"]);
    await button(page, "Explore").tap();
    await inSight(page, ["#board", "#graph", "#any-solution"]);
    await open(page, "#view=watch&disks=4");
    await button(page, "Step forward").tap();
    const tops = await page.locator("#calls li").evaluateAll((all) => all.map((one) => one.offsetTop));
    expect(new Set(tops).size).toBe(4);
  });

  test("at 320 pixels no button spills", async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    for (const view of ["play", "watch", "explore", "check"]) {
      await open(page, `#view=${view}&disks=2`);
      await page.keyboard.type("121323");
      const spilling = await page
        .locator("button:visible")
        .evaluateAll((all) =>
          all
            .filter((one) => one.scrollWidth > one.clientWidth || one.getBoundingClientRect().right > 312)
            .map((one) => one.outerHTML),
        );
      expect(spilling).toEqual([]);
    }
  });
});

test("the graph is explained, and leaves no empty card where it is not drawn", async ({ page }) => {
  await open(page);
  await expect(page.locator("#space")).toContainText("Each dot is one way that the disks can lie");
  for (const hash of ["#pegs=4", "#disks=8"]) {
    await open(page, hash);
    await expect(page.locator("aside h2:visible")).toHaveText(["My games", "Your best results"]);
  }
});

for (const colorScheme of ["light", "dark"] as const)
  test(`axe finds nothing in any view, in ${colorScheme} colours`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const audit = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await open(page, "#start=AB&goal=AC");
    await audit();
    await page.keyboard.type("23");
    await audit();
    for (const view of ["Watch", "Explore", "Check"]) {
      await button(page, view).click();
      if (view === "Check") {
        await page.locator("#answer").fill("<think>\nB->A\nA->C\n</think>\nB->C\nA->C");
        await button(page, "Check it").click();
        await expect(status(page)).toContainText("Illegal");
      }
      await expect(button(page, "Step forward")).toBeEnabled();
      await audit();
    }
  });

for (const [width, height] of [
  [360, 680],
  [750, 340],
])
  test.describe(`on a phone of ${width} by ${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });

    test("the first screen says what to do, and has the whole game", async ({ page }) => {
      await open(page);
      await expect(page.locator("#aim")).toContainText("Move all the disks to peg C");
      await expect(status(page)).toContainText("Tap a peg");
      await inSight(page, ["#aim", "#board", ".peg .label", "#status", "#undo", "#finish"]);
    });

    test("the board and its panel fit in Watch and Explore", async ({ page }) => {
      await open(page, "#view=watch&disks=6");
      await page.keyboard.press("ArrowRight");
      await inSight(page, ["#board", "#status", "#last", "#calls li", "#call-forward"]);
      await open(page, "#view=explore&disks=4");
      await inSight(page, ["#board", "#status", "#last", "#any-solution", "#length-chart"]);
    });

    test("every control is 44 pixels high and wide", async ({ page }) => {
      for (const view of ["play", "watch", "explore", "check"]) {
        await open(page, `#view=${view}`);
        const controls = page.locator(":is(button, select, input:not([type=checkbox]), .tick):visible");
        const small = await controls.evaluateAll((all) =>
          all.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44).map((one) => one.outerHTML),
        );
        expect(small).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      }
    });

    test("on nine pegs, the goal's chips stay under their own peg", async ({ page }) => {
      await open(page, "#pegs=9&start=A&goal=BBBBBCCDE");
      const gaps = await page.locator(".chips").evaluateAll((all) =>
        all.flatMap((chips) => {
          const [own, peg] = [chips, chips.parentElement].map((one) => one.getBoundingClientRect());
          return [own.left - peg.left, peg.right - own.right];
        }),
      );
      expect(gaps).toHaveLength(8);
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(2);
    });
  });

test.describe("with little room", () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

  test("a hint moves no button, and the win's buttons are in sight", async ({ page }) => {
    await open(page, "#disks=2");
    const before = await page.locator("#hint").boundingBox();
    await page.keyboard.type("h");
    expect(await page.locator("#hint").boundingBox()).toEqual(before);
    await inSight(page, ["#status"]);
    await page.keyboard.type("121323");
    await inSight(page, ["#board", "#win-more", "#win-random"]);
  });

  test("held sideways, a phone shows Check's verdict beside the board", async ({ page }) => {
    await page.setViewportSize({ width: 750, height: 340 });
    await open(page, "#view=check&disks=2");
    await page.locator("#answer").fill("A->B\nA->C\nB->C");
    await button(page, "Check it").tap();
    await inSight(page, ["#verdict > :first-child", "#board"]);
  });
});
