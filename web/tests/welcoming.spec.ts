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

test("the graph is explained, and leaves no empty card where it is not drawn", async ({ page }) => {
  await open(page);
  await expect(page.locator("#space")).toContainText("Each dot is one way that the disks can lie");
  for (const hash of ["#pegs=4", "#disks=8"]) {
    await open(page, hash);
    await expect(page.locator("aside h2:visible")).toHaveText(["Your best results"]);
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
      await inSight(page, ["#board", "#status", "#last", "#calls li", "#follow"]);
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
