import { expect, test } from "./tester-page.ts";

test("selecting a cell shows its group, its deciding line and the competing rules", async ({ tester, page }) => {
  await tester.getCell(3, 3).click();
  await expect(page.locator(".line-group")).toHaveCount(4);
  await expect(page.locator(".line-deciding")).toHaveText("Allow: /account/help");
  await expect(tester.explanation).toContainText("GPTBot may fetch /account/help");
  await expect(tester.explanation).toContainText("No group names GPTBot, so the * group on line 2 applies.");
  const rules = tester.explanation.getByRole("listitem");
  await expect(rules).toHaveText(["line 5 Allow: /account/help 13 octets", "line 4 Disallow: /account/ 9 octets"]);
  await rules.getByRole("link", { name: "line 4" }).click();
  await page.keyboard.type("#");
  await expect(tester.editor).toContainText("#Disallow: /account/");
});

test("shows the normalised path, and highlights the matched substrings", async ({ tester }) => {
  await tester.fillInputs("User-agent: *\nDisallow: /caf*.pdf$", "/café/%7Emenu.pdf");
  await tester.getCell(0, 1).click();
  await expect(tester.explanation.locator(".compared")).toHaveText("/caf%C3%A9/~menu.pdf");
  await expect(tester.explanation.locator("mark")).toHaveText(["/caf", ".pdf"]);
});

test("the summary updates with the selection", async ({ tester }) => {
  await tester.getButton("Crawl delay and content signals").click();
  await expect(tester.summary).toContainText(/Crawl delay5 s.*AI inputrefused.*withholds its text from an AI reader/);
  await tester.getCell(1, 4).click();
  await expect(tester.summary).toContainText(/Crawl delay20 s.*AI inputpermitted line 5/);
  await tester.getCell(1, 5).click();
  await expect(tester.summary).toContainText("Googlebot ignores Crawl-delay");
});

test("supports keyboard-only navigation", async ({ tester, page }) => {
  const pressTabUntilFocused = async (selector: string) => {
    for (let pressCount = 0; pressCount < 40 && !(await page.locator(`${selector}:focus`).count()); pressCount++) {
      await page.keyboard.press("Tab");
    }
    await expect(page.locator(selector)).toBeFocused();
  };
  await pressTabUntilFocused("#example-1");
  await page.keyboard.press("Enter");
  await expect(page.locator("#example-1")).toBeFocused();
  await pressTabUntilFocused(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("Disallow: /new");
  await pressTabUntilFocused("#tab-test");
  await page.keyboard.press("End");
  await pressTabUntilFocused("#fetch-0");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("region", { name: "RFC 9309" })).toContainText("Fetch all");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Home");
  await pressTabUntilFocused("#paths");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("/\n/new");
  await pressTabUntilFocused("#crawlers > summary");
  await page.keyboard.press("Enter");
  await pressTabUntilFocused("#crawler-search");
  for (const key of ["Tab", "Space", "Escape"]) await page.keyboard.press(key);
  await expect(tester.columnLabels).toHaveCount(7);
  await pressTabUntilFocused("#grid");
  for (const key of ["Control+Home", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(tester.explanation).toContainText("PoliteCrawler may not fetch /new");
  await expect(page.locator(".line-deciding")).toHaveText("Disallow: /new");
});
