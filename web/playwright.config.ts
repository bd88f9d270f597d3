import { defineConfig } from "@playwright/test";

import { findBrowser } from "./tests/browsers";

// The headless shell takes about half the processor time of the whole browser.
const chromium = findBrowser("CHROMIUM", [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
]);

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { baseURL: "http://127.0.0.1:4179", launchOptions: { executablePath: chromium } },
  webServer: {
    command: "npm run serve -- --host 127.0.0.1 --port 4179 --strictPort",
    url: "http://127.0.0.1:4179",
  },
});
