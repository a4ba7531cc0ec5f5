import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/serve-dist.mjs",
  // The app's own workers already use every core.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: chromiumOptions, actionTimeout: 60_000, screenshot: "only-on-failure" },
});
