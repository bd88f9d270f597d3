import { expect, test as base } from "@playwright/test";

// Every test also fails on an error in the console, or on a request that leaves the page's own host.
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith(baseURL) || problems.push(request.url()));
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const HARD = "#pegs=4&start=CBDDCCCBBABCDACDBDAC&goal=ACBABABDAAADCACABADB";

export async function open(page, hash = "") {
  await page.goto(`/${hash}`);
  await page.locator(".disk").first().waitFor();
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const peg = (page, name) => page.getByRole("button", { name: `Peg ${name}:` });

export const status = (page) => page.locator("#status");
export const moves = (page) => page.locator("#moves");

/** Clicks the dot of a three-peg position, given by its letters. */
export async function clickDot(page, letters) {
  await page.locator("#graph").scrollIntoViewIfNeeded();
  const dots = await page.locator("#nodes").evaluate((path) => {
    const places = [...path.getAttribute("d").matchAll(/M([\d.]+) ([\d.]+)/g)];
    return places.map(([, x, y]) => new DOMPoint(+x, +y).matrixTransform(path.getScreenCTM()).toJSON());
  });
  for (const { x, y } of dots) {
    await page.mouse.move(x, y);
    if ((await page.locator("#pointed").textContent()) === letters) return page.mouse.click(x, y);
  }
  throw new Error(`there is no dot ${letters}`);
}

export { expect };
