import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./scripts/browsers.js";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: {
    baseURL: process.env.TESTER_URL,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: chromiumPath },
  },
  webServer: {
    // Port 0 selects a free port. The base path makes every test verify that the page works below the root.
    command: "node scripts/serve.js dist 0 /tools/robots/",
    // Playwright exports the named group as TESTER_URL, which each worker reads when it loads this file.
    wait: { stdout: /The tester is at (?<tester_url>\S+)/ },
  },
});
