// The page shows what is happening, and nothing that is no longer so.

import { button, expect, HARD, moves, open, peg, status, test } from "./common";

const verdict = (page) => page.locator("#verdict");

async function check(page, text) {
  await page.locator("#answer").fill(text);
  await button(page, "Check it").click();
}

test("a verdict goes with the text or the options that it was for", async ({ page }) => {
  await open(page, "#view=check&disks=2");
  await check(page, "1 2\n1 3\n2 3");
  await expect(verdict(page)).toContainText("Solved");
  await page.locator("#peg-names").selectOption("0");
  await expect(verdict(page)).toContainText("Illegal");
  await page.locator("#answer").fill("Something else");
  await expect(verdict(page)).toBeEmpty();
  await expect(status(page)).toHaveText("This list is not checked yet.");

  await check(page, "0 1\n0 2\n1 2");
  await expect(verdict(page)).toContainText("Solved");
  // No worker that is started from now on answers.
  await page.route("**/worker-*.js", (route) => route.fulfill({ body: "", contentType: "text/javascript" }));
  await page.reload();
  await check(page, "0 1");
  await button(page, "Cancel").click();
  await expect(verdict(page)).toBeEmpty();
});

test("a verdict shows the lines, the attempts, the offending disk and the list's peg names", async ({
  page,
}) => {
  await open(page, "#view=check&disks=2");
  await check(page, "<think>\nX -> Y\nX -> Z\nY -> Z\n</think>\nHere:\nX -> Z\nX -> Z");
  await expect(page.locator(".lines .answer b")).toHaveText(["7"]);
  await expect(page.locator(".lines .fault b")).toHaveText(["8"]);
  await expect(page.locator(".lines .attempt b")).toHaveText(["2", "3", "4"]);
  await expect(page.locator(".attempts li")).toHaveText([/thinking: solved/, /the answer: illegal/]);
  await expect(page.locator(".disk.offending")).toHaveText("2");
  await expect(page.locator(".peg .label")).toHaveText(["X", "Y", "Z"]);
  await expect(page.locator("#verdict")).toContainText("Better: Move disk 1 from X to Y");
});

test("exactly the lines that were read are marked, also in a chat, and a reload keeps them", async ({
  page,
}) => {
  await open(page, "#view=check&disks=2");
  const reply = `${"Hmm.\n".repeat(40)}1. Move disk 1 from A to B (A → B)\nNow the big one ${"very ".repeat(40)}\n2. Move disk 2 from A to C (A → C)\n3. Move disk 1 from B to C (B → C)`;
  for (const text of [reply, JSON.stringify([{ role: "assistant", content: reply }])]) {
    await check(page, text);
    await expect(page.locator(".lines .answer b")).toHaveText(["41", "43", "44"]);
    await expect(page.locator(".lines .prose").last()).toHaveText(/^42Now the big one.*…$/);
    expect(await page.locator(".lines").evaluate((list) => list.scrollTop)).toBeGreaterThan(500);
  }
  await page.reload();
  await expect(page.locator(".lines .answer")).toHaveCount(3);
});

test("a list with disks from 0 gets a button for that", async ({ page }) => {
  await open(page, "#view=check&disks=3");
  await check(page, "[[0,0,2],[1,0,1],[0,2,1],[2,0,2],[0,1,0],[1,1,2],[0,0,2]]");
  await expect(verdict(page).getByRole("button")).toHaveText(["Check it with disks from 0"]);
  await verdict(page).getByRole("button").click();
  await expect(verdict(page)).toContainText("Solved in 7 moves");
  await page.reload();
  await expect(verdict(page)).toContainText("Solved in 7 moves");
});

test("in Watch the keys go on working after a control is used, and a long cycle is cut visibly", async ({
  page,
}) => {
  await open(page, "#view=watch&disks=6");
  await page.getByLabel("Follow").selectOption("1");
  for (const [index, id] of ["#parity", "#speed", "#follow"].entries()) {
    await page.locator(id).focus();
    await page.keyboard.press("ArrowRight");
    await expect(page.locator("#step")).toHaveText(String(index + 1));
  }
  await page.locator("#parity").click();
  await expect(page.locator("#board")).toBeFocused();
  await page.keyboard.press("End");
  await expect(page.locator("#cycle")).toHaveText(/^Disk 1: … → /);
});

test("an arrow opens the number that was typed", async ({ page }) => {
  await open(page, "#view=explore&disks=5");
  await page.getByLabel("Solution number").fill("1000000");
  await button(page, "Next solution").click({ delay: 300 });
  await expect(status(page)).toContainText("Solution 1,000,000 takes");
  await button(page, "Next solution").click();
  await expect(page.getByLabel("Solution number")).toHaveValue("1,000,001");
});

test("a solution that arrives late leaves the number that is being typed", async ({ page }) => {
  await open(page, "#view=explore&disks=5");
  await expect(status(page)).toContainText("Solution 1 takes");
  // In one task, so that the worker cannot answer in between.
  await page.getByLabel("Solution number").evaluate((box: HTMLTextAreaElement) => {
    document.getElementById("next").click();
    box.value = "77";
    box.dispatchEvent(new Event("input"));
  });
  await expect(status(page)).toContainText("Solution 2 takes");
  await expect(page.getByLabel("Solution number")).toHaveValue("77");
});

test("a link may end a sentence", async ({ page }) => {
  await open(page, "#v=1&view=play&disks=2&pegs=3&rules=classic&start=AA&goal=BB.");
  await expect(page).toHaveURL(/goal=BB$/);
});

test("a diagnosis comes with an offer of the list's size, or of any goal", async ({ page }) => {
  await open(page, "#view=check&disks=4");
  await check(page, "A->C\nA->B\nC->B\nA->C\nB->A\nB->C\nA->C");
  await expect(verdict(page)).toContainText("Diagnosis: other size");
  await button(page, "Check it as 3 disks").click();
  await expect(verdict(page)).toContainText("Solved in 7 moves");
  await check(page, "A->B\nA->C\nB->C\nA->B\nC->A\nC->B\nA->B");
  await expect(verdict(page)).toContainText("Diagnosis: spare and goal swapped");
  await button(page, "Check it with any goal").click();
  await expect(verdict(page)).toContainText("Solved in 7 moves");
  await expect(peg(page, "B")).toContainText("goal");
});

test("a search shows its progress on a phone's first screen, and disables the player", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, `${HARD}&view=watch`);
  await expect(page.locator("#busy-progress")).toContainText(/\d.* positions, \d+ s/);
  await expect(button(page, "Cancel")).toBeInViewport({ ratio: 1 });
  await expect(button(page, "Step forward")).toBeDisabled();
});

test("a long search says how long it will take", async ({ page }) => {
  await open(page, "#disks=21&pegs=4&rules=cyclic&view=watch");
  const outlook = /will take about \d+ (minute|hour)s/;
  await expect(page.locator("#busy-progress")).toContainText(outlook, { timeout: 50_000 });
});

test("a finished search is not repeated, and Watch keeps its place", async ({ page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Object.assign(window, { jobs: 0 });
    Worker.prototype.postMessage = function (message) {
      window.jobs += 1;
      post.call(this, message);
    };
  });
  await open(page, "#view=watch&pegs=4&start=BABBDCCDCADBBD&goal=ADCBDDCDCACDAB");
  await button(page, "Step forward").click();
  await page.locator("#tab-play").click();
  await expect(page.locator("#minimum")).toHaveText("72");
  await button(page, "Watch").click();
  await expect(page.locator("#step")).toHaveText("1");
  expect(await page.evaluate(() => window.jobs)).toBe(1);
});

test("the stack has the true calls, all in sight, or is not shown", async ({ page }) => {
  await open(page, "#view=watch&disks=8");
  await button(page, "Step forward").click();
  await expect(page.locator("#calls li")).toHaveCount(8);
  expect(await page.locator("#calls").evaluate((list) => list.scrollHeight - list.clientHeight)).toBe(0);
  await open(page, "#view=watch&disks=2&pegs=5");
  await button(page, "Step forward").click();
  await expect(page.locator("#calls li")).toHaveText(["hanoi(2, A → E)", /hanoi\(1, A → [B-D]\)/]);
  for (const rules of ["adjacent", "cyclic"]) {
    await open(page, `#view=watch&rules=${rules}`);
    await expect(page.locator("#stack")).toBeHidden();
  }
});

test("a step back keeps the cycle, and names the move that it takes back", async ({ page }) => {
  await open(page, "#view=watch&disks=4");
  await page.getByLabel("Follow").selectOption("1");
  await page.locator("#scrubber").fill("5");
  await button(page, "Step back").click();
  await expect(status(page)).toHaveText("Move 5 taken back: disk 1 returns to C.");
  await expect(page.locator("#cycle")).toHaveText("Disk 1: A → B → C");
});

test("the game's buttons and keys say what they do", async ({ page }) => {
  await open(page, "#v=1&view=play&disks=4&pegs=3&rules=classic&start=AAAA&goal=bbbb");
  await expect(page.locator("#notice")).toBeHidden();
  await expect(page.locator(".keys")).toContainText("N Restart");
  for (const name of ["Undo", "Redo"]) await expect(button(page, name)).toBeDisabled();
  await page.keyboard.type("13u");
  await expect(status(page)).toHaveText("Undid move 1: disk 1 is back on A.");
  await expect(button(page, "Redo")).toBeEnabled();
  await button(page, "Finish it for me").click();
  await page.locator("#start").focus();
  await page.keyboard.press("Escape");
  await expect(status(page)).toHaveText("Stopped.");
  const made = await moves(page).innerText();
  await page.waitForTimeout(600);
  await expect(moves(page)).toHaveText(made);
});

async function paste(page, text) {
  await page.locator("#answer").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, text);
  await button(page, "Check it").click();
}

test("a paste replaces a text that is too long to show", async ({ page }) => {
  await open(page, "#view=check&disks=1");
  await paste(page, `${"Hmm. ".repeat(11_000)}<answer>A->C</answer>`);
  await expect(verdict(page)).toContainText("Solved");
  await paste(page, "A->B");
  await expect(verdict(page)).toContainText("Wrong peg");
});

test("every line is shown or counted in a fold that opens", async ({ page }) => {
  await open(page, "#view=check&disks=3");
  const solution = ["A->C", "A->B", "C->B", "A->C", "B->A", "B->C", "A->C"];
  await check(page, solution.join(`\n${"Good.\n".repeat(40)}`));
  await expect(page.locator(".lines .answer")).toHaveCount(7);
  await expect(page.locator(".fold").first()).toHaveText("Show lines 4 to 39: 36 lines not read");

  await check(page, `${"A->B\n\nB->A\n\n".repeat(600)}${solution.join("\n")}`);
  await expect(page.locator(".fold")).toHaveText(/1,202 lines read/);
  await expect(page.locator(".lines .answer")).toHaveCount(5);
  await page.locator(".fold button").click();
  await expect(page.locator(".lines .answer")).toHaveCount(105);
});

test("a fault in a long line is in sight", async ({ page }) => {
  await open(page, "#view=check&disks=2");
  await check(page, `[${"[1,0,1],[1,1,0],".repeat(200)}[2,0,2],[1,0,1]]`);
  await expect(page.locator(".lines .fault mark")).toHaveText("[2,0,2]");
  await check(page, `🙂\n${"A->B, B->A, ".repeat(300)}A->C, A->C, B->C`);
  await expect(page.locator(".lines .fault span")).toHaveText(/^….*B->A, A->C, A->C, B->C/);
  expect(await page.locator(".lines mark").evaluate((mark) => mark.nextSibling.data)).toBe(", B->C");
});

test("a searched solution that is too long for the page is refused, not cut", async ({ page }) => {
  // No real search ends that far away in a test's time, so the worker is given 20 disks on three pegs.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, { ...message, statement: { disks: 20 } });
    };
  });
  await open(page, `${HARD}&view=watch`);
  await expect(status(page)).toContainText("The shortest solution has 1,048,575 moves");
  await expect(button(page, "To the end")).toBeDisabled();
});

test("a peg's letter is that peg", async ({ page }) => {
  await open(page, "#pegs=6&disks=2");
  await page.keyboard.type("af");
  await expect(status(page)).toHaveText("Moved disk 1 from A to F.");
  await expect(page.locator(".keys")).toContainText("! Finish");
});

test("Play after typing plays that solution, and a digit can be added to a number", async ({ page }) => {
  await open(page, "#view=explore&disks=5");
  await expect(status(page)).toContainText("Solution 1 takes");
  for (const delay of [0, 200]) {
    await page.getByLabel("Solution number").fill(String(1_000_000 + delay));
    await page.locator("#toggle").click({ delay });
    await expect(page.locator("#step")).toHaveText("2");
    await page.locator("#toggle").click();
  }
  await page.getByLabel("Solution number").fill("1,000,2005");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("Solution 10,002,005 takes");
});
