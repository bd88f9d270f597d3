// Playwright drives only its own build of Firefox. Puppeteer drives the one that is installed.

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";

import { findBrowser } from "./browsers";

test("Firefox plays, keeps a game, and checks a list in the worker", async ({ baseURL }) => {
  const executablePath = findBrowser("FIREFOX", ["firefox-esr", "firefox"]);
  expect(executablePath, "install Firefox, or set FIREFOX to its path").toBeDefined();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error));
    const shown = (id) => expect.poll(() => page.$eval(id, (element) => element.textContent));

    await page.goto(`${baseURL}/#disks=2`);
    await shown("#minimum").toBe("3");
    await page.click(".peg:nth-child(1)");
    await page.click(".peg:nth-child(2)");
    await page.reload();
    await shown("#moves").toBe("1");
    await page.keyboard.type("1323");
    await shown("#status").toBe("Solved in 3 moves: a perfect game.");
    await page.keyboard.type("u");
    await shown("#moves").toBe("2");

    await page.click("#tab-check");
    await page.type("#answer", "A->C, A->B, C->B");
    await page.click("#check");
    await shown("#verdict").toContain("spare and goal swapped");
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
  }
});
