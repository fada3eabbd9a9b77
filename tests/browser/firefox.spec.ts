// Tests the main user flow with Puppeteer, because Playwright cannot control an unpatched Firefox.

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../../scripts/browsers.js";
import { REPOSITORY_ROOT } from "../support.ts";

test("edit, explain, import, lint, share and reload in Firefox", async ({ baseURL }) => {
  test.skip(!firefoxPath, "Firefox is not installed; set FIREFOX to its path");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath,
    defaultViewport: { width: 1280, height: 800 },
  });
  try {
    const [page, errors] = [await browser.newPage(), [] as unknown[]];
    page.on("pageerror", (error) => errors.push(error));
    const expectText = (selector: string) =>
      expect.poll(() => page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector));
    await page.goto(baseURL!);
    await expectText("#grid-body").toContain("Refused");

    await page.click(".cm-line:nth-child(5)");
    await page.keyboard.type("\nDisallow: /blogx");
    await page.keyboard.press("Backspace");
    await page.click('[aria-rowindex="6"] [role=gridcell]');
    await expectText("#explanation").toContain("may not fetch /blog/robots");
    await expectText(".line-deciding").toBe("Disallow: /blog");

    for (const fileName of ["sitemap.xml.gz", "utf-16-tabs.csv"]) {
      await (await page.$("input#pick-list"))!.uploadFile(`${REPOSITORY_ROOT}/tests/lists/${fileName}`);
      await expectText("#notice").toContain(`Imported 5 URLs from ${fileName}`);
      await expectText("#grid-body").toContain("crème-brûlée");
    }
    await page.click("#tab-problems");
    await expectText("#panel-problems").toContain("No problems found.");

    await page.click("#share button");
    await expectText("#share-box").toContain("Share link");
    const link = await page.$eval("input#link", (input) => input.value);
    const recipientPage = await (await browser.createBrowserContext()).newPage();
    await recipientPage.goto(link);
    await recipientPage.waitForFunction(() => document.body.textContent.includes("Disallow: /blog"));
    await page.reload();
    await expectText("#editor").toContain("Disallow: /blog");
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
