import { expect, test, TYPICAL_VERDICTS } from "./tester-page.ts";

test("loads with the first example and its verdicts", async ({ tester }) => {
  await expect(tester.columnLabels).toHaveText([
    "MCP server",
    "PoliteCrawler",
    "Claude-User",
    "GPTBot",
    "ClaudeBot",
    "Googlebot",
  ]);
  await tester.expectVerdicts(TYPICAL_VERDICTS);
  await expect(tester.summary).toContainText(/Groups1Crawl delaynoneAI inputnot stated.*PoliteCrawler/);
});

test("updates on each keystroke, and an invalid target fails only its own row", async ({ tester, page }) => {
  await tester.fillInputs(
    "User-agent: GPTBot\nDisallow: /",
    "/a\nftp://example.com/\nhttps://a.example/x\nhttps://b.example/b",
  );
  await tester.expectVerdicts(["PPPRPP", "E", "PPPRPP", "PPPRPP"]);
  await expect(page.getByText("One robots.txt governs one host")).toBeVisible();
  await tester.editor.pressSequentially("b");
  await tester.expectVerdicts(["PPPPPP", "E", "PPPPPP", "PPPRPP"]);
  await tester.expectAccessible();
});

test("adds columns from a User-Agent header and from the crawler picker", async ({ tester, page }) => {
  await tester.fillInputs("User-agent: ExampleBot\nDisallow: /", "/");
  await tester.customAgentInput.fill("Mozilla/5.0 (compatible; ExampleBot/0.1; +https://example.com/bot)");
  await expect(page.getByText("Token: ExampleBot")).toBeVisible();
  await tester.expectVerdicts(["PPPPPPR"]);
  await tester.getButton("Keep column").click();
  await page.getByText("Crawlers", { exact: true }).click();
  await page.getByRole("group", { name: "Training" }).getByLabel("CCBot").check();
  await page.getByLabel("MCP server").uncheck();
  await tester.expectAccessible();
  await expect(tester.columnLabels).toHaveText([
    "PoliteCrawler",
    "Claude-User",
    "GPTBot",
    "ClaudeBot",
    "Googlebot",
    "ExampleBot",
    "CCBot",
  ]);
});

test("renders only the visible rows", async ({ tester, page }) => {
  await tester.pathsInput.fill(Array.from({ length: 900 }, (_, index) => `/search/${index}`).join("\n"));
  await tester.getCell(0, 0).click();
  await page.keyboard.press("Control+End");
  await expect(tester.getCell(899, 5)).toBeInViewport({ ratio: 0.9 });
  expect(await tester.grid.getByRole("row").count()).toBeLessThan(40);
});

test("switches the reading, and marks where the readings differ", async ({ tester, page }) => {
  await tester.fillInputs("User-agent: *\nDisallow /a", "/a");
  await tester.expectVerdicts(["PPPPPR"]);
  await expect(tester.grid.getByRole("img", { name: "readings differ" })).toHaveCount(6);
  await page.getByLabel("Reading", { exact: true }).selectOption("google");
  await tester.expectVerdicts(["RRRRRR"]);
  await page.getByLabel("Reading", { exact: true }).selectOption("rfc9309");
  await tester.expectVerdicts(["PPPPPP"]);
});

test("each example has its own paths", async ({ tester, page }) => {
  for (const [exampleName, expectedRows] of [
    ["Blocks AI crawlers", ["RPRRRP", "RPRRRP", "RRRRRR", "PPPPPP"]],
    ["Wildcards and $", ["RRRRRR", "PPPPPP", "PPPPPP", "RRRRRR", "RRRRRR", "PPPPPP"]],
    ["Crawl delay and content signals", ["PPPPPP", "PPPPPP", "PPPPPP", "RRRRRR"]],
    ["A typical site", TYPICAL_VERDICTS],
  ] as [string, string[]][]) {
    await tester.getButton(exampleName).click();
    await tester.expectVerdicts(expectedRows);
  }
  await page.getByRole("link", { name: "refuse training and still permit assistants" }).click();
  await tester.expectVerdicts(["PPPRRP", "PPPRRP", "RRRRRR"]);
  await expect(tester.grid).toBeInViewport();
});

test("one click restores the user’s draft after opening examples", async ({ tester }) => {
  await tester.fillInputs("User-agent: *\nDisallow: /mine", "/mine");
  await tester.getButton("Wildcards and $").click();
  await tester.getButton("Blocks AI crawlers").click();
  await tester.getButton("Back to my draft").click();
  await expect(tester.pathsInput).toHaveValue("/mine");
  await tester.expectVerdicts(["RRRRRR"]);
});

test("a 1366×768 viewport shows 12 rows, and does not truncate 40-character paths", async ({ tester, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  const formatPath = (index: number) => `/products/outdoor/walking-boots-size-${100 + index}`;
  await tester.fillInputs(
    "User-agent: *",
    Array.from({ length: 40 }, (_, index) => `https://www.shop.test${formatPath(index)}`).join("\n"),
  );
  await expect(tester.getCell(11, 5)).toBeInViewport({ ratio: 1 });
  const label = tester.grid.getByRole("rowheader").first();
  expect((await label.innerText()).replaceAll("\n", "")).toBe(formatPath(0));
  expect(
    await label
      .locator("span")
      .evaluateAll((spans) => spans.filter((span) => span.scrollWidth > span.clientWidth).length),
  ).toBe(0);
  await expect(tester.grid.getByRole("columnheader").first()).toContainText("on www.shop.test");
  await tester.getCell(11, 5).click();
  await expect(tester.explanation).toContainText("may fetch");
  await expect(tester.getCell(11, 5)).toBeInViewport({ ratio: 0.95 });
});

test("the crawler picker applies a preset, and closes when it loses focus", async ({ tester, page }) => {
  const picker = page.locator("#crawlers");
  await page.getByText("Crawlers", { exact: true }).click();
  await tester.getButton("Link previews").click();
  await expect(tester.columnLabels).toHaveText(["facebookexternalhit", "Twitterbot", "LinkedInBot"]);
  await page.keyboard.press("Enter");
  await page.getByLabel("Find a crawler").fill("ccbot");
  await page.keyboard.press("Tab");
  await expect(picker).toHaveAttribute("open");
  await page.keyboard.press("Tab");
  await expect(picker).not.toHaveAttribute("open");
});
