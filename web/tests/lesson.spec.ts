// Watch teaches the recursion and the pattern.

import { button, expect, open, status, test } from "./common";

const line = (page) => page.locator("#function [aria-current] b");

test("the function is followed by call, move and return", async ({ page }) => {
  await open(page, "#view=watch&disks=2");
  const steps = [
    ["hanoi(2, A, C, B):", "hanoi(2, A → C, spare B) is called.", ["1", "2"], "C"],
    ["hanoi(1, A, B, C):", "hanoi(1, A → B, spare C) is called.", ["1"], "B"],
    ["if 1 == 1: move(1, A, B); return", "Move disk 1 from A to B.", ["1"], "B"],
    ["hanoi(1, A, B, C)", "hanoi(1, A → B, spare C) returns.", ["1", "2"], "C"],
    ["move(2, A, C)", "Move disk 2 from A to C.", ["1", "2"], "C"],
  ];
  for (const [code, caption, carried, target] of steps) {
    await page.locator("#call-forward").click();
    await expect(line(page)).toHaveText(code);
    await expect(status(page)).toHaveText(caption);
    await expect(page.locator(".carried")).toHaveText(carried);
    await expect(page.locator(".destination .label")).toHaveText(target);
  }
  await page.keyboard.press(",");
  await expect(status(page)).toHaveText(steps[3][1]);
  await expect(page.locator("#step")).toHaveText("1");
  await page.locator("#tab-pattern").click();
  await expect(status(page)).toHaveText("Move disk 1 from A to B.");
});

test("a click on a call goes there, and the tree shows what is done", async ({ page }) => {
  await open(page, "#view=watch&disks=3");
  const calls = page.locator("#tree-calls button");
  await calls.nth(5).click();
  await expect(status(page)).toHaveText("hanoi(2, B → C, spare A) is called.");
  await expect(page.locator("#step")).toHaveText("4");
  await expect(calls).toHaveClass(["done", "done", "done", "under-way", "to-come", "under-way", "to-come"]);
  await open(page, "#view=watch&disks=7");
  await expect(page.locator("#tree")).toBeHidden();
});

test("the pattern has each disk's way round, and the bit that picks the disk", async ({ page }) => {
  await open(page, "#view=watch&disks=4");
  await button(page, "Pattern").click();
  await page.locator("#scrubber").fill("12");
  await expect(page.locator("#clockwise-disks")).toHaveText("Disks 1, 3");
  await expect(page.locator("#bits b")).toHaveText(["1", "1", "0", "0"]);
  await expect(page.locator("#bits .current span")).toHaveText("3");
  await expect(page.locator("#circle .current")).toHaveAttribute("data-move", "12");
});

test("both lessons fit 1280 by 720, in type of 18 pixels or more", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, "#view=watch&disks=6");
  await page.getByLabel("Follow").selectOption("1");
  await page.locator("#scrubber").fill("41");
  for (const lesson of ["Recursion", "Pattern"]) {
    await button(page, lesson).click();
    const unfit = await page.locator(":is(.stage, #lesson, #tree) *:visible").evaluateAll((all) =>
      all
        .filter((one) => [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
        .filter((one) => {
          const { bottom, right } = one.getBoundingClientRect();
          const isCut = one.clientWidth > 0 && one.scrollWidth > one.clientWidth + 1;
          return (
            parseFloat(getComputedStyle(one).fontSize) < 18 || bottom + scrollY > 720 || right > 1280 || isCut
          );
        })
        .map((one) => one.outerHTML),
    );
    expect(unfit).toEqual([]);
  }
});
