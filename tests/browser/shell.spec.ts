import type { Route } from "@playwright/test";
import { expect, test, TesterPage } from "./tester-page.ts";

test("shows three policies for a failed robots.txt fetch", async ({ tester, page }) => {
  await tester.getTab("If the file fails").click();
  await page.getByLabel("Server’s answer").selectOption("503 or another 5xx");
  await page.getByLabel("Failing for").selectOption("12 hours to 30 days");
  await expect(page.locator(".outcome")).toHaveText(["Fetch nothing", "Fetch nothing", "Fetch all"]);
  await page.getByLabel("Kept copy").selectOption("Up to 30 days old");
  await expect(page.locator(".outcome")).toHaveText(["Fetch nothing", "Obey the kept copy", "Obey the kept copy"]);
  await tester.expectAccessible();
});

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1280, 390]) {
    test(`is accessible and has no horizontal overflow at ${width} pixels, ${colorScheme}`, async ({
      tester,
      page,
    }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      await tester.getCell(2, 0).click();
      await tester.expectAccessible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      if (width > 900) await expect(tester.explanation).toBeInViewport({ ratio: 1 });
      else await expect(tester.explanation.getByText("Deciding line")).toBeVisible();
      await tester.createShareLink();
      await expect(page.locator("#share-box .popover")).toBeInViewport({ ratio: 1 });
    });
  }
}

test("makes no request after loading, and its CSP allows no other origin", async ({ tester, page }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await tester.getButton("Blocks AI crawlers").click();
  await tester.fillInputs("User-agent: *\nDisallow: /secret", "https://example.com/secret");
  await tester.getCell(0, 0).click();
  for (const tab of await page.getByRole("tab").all()) await tab.click();
  // The worker is loaded from a blob: URL, which is not a network request.
  expect(requests.filter((url) => !url.startsWith("blob:"))).toEqual([]);
  const contentSecurityPolicy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(contentSecurityPolicy).toContain("default-src 'none'");
  expect(contentSecurityPolicy).not.toMatch(/https?:|\*/);
});

test("shows an error if WebAssembly fails to load", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("WebAssembly could not be loaded");
});

test("shows verdicts before the worker's module loads, and findings after it loads", async ({ page }) => {
  const tester = new TesterPage(page);
  const pendingRoute = new Promise<Route>((resolve) => void page.route("**/jobs_bg.wasm*", resolve));
  await tester.goto();
  await tester.fillInputs("User-agent: *\nDisalow: /a", "/a");
  await tester.expectVerdicts(["PPPPPR"]);
  await (await pendingRoute).continue();
  await expect(tester.getTab("Problems 1")).toBeVisible();
});

test("shows an error if only the worker's module fails to load", async ({ page }) => {
  await page.route("**/jobs_bg.wasm*", (route) => route.abort());
  await new TesterPage(page).goto();
  await expect(page.getByRole("alert")).toContainText("Part of the tester could not be loaded");
});
