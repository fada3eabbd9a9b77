import { deflateSync, gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { STRESS_CASES } from "../stress-cases.js";
import { runCli, writeTempFile } from "../support.ts";
import { expect, IMPORT_BUTTON_NAME, test, TesterPage, TYPICAL_VERDICTS } from "./tester-page.ts";

for (const { name, generateRobots, target, allowed } of STRESS_CASES) {
  test(`${name}: the page gives a verdict and preserves the file`, async ({ tester, page }) => {
    const text = generateRobots();
    await tester.pathsInput.fill(target);
    await tester.chooseFile("Open", "robots.txt", text);
    await expect(tester.notice).toContainText("Opened");
    await tester.getCell(0, 1).click();
    await expect(tester.explanation).toContainText(allowed ? "may fetch" : "may not fetch");
    await tester.getTab("AI access").click();
    await expect(page.getByRole("heading", { name: /^Training: / })).toBeVisible({ timeout: 60_000 });
    expect((await tester.downloadFile("Download")).length).toBe(text.length);
  });
}

test("input that exceeds a limit is rejected, and the current draft is unchanged", async ({ tester, page }) => {
  await tester.chooseFile(
    IMPORT_BUTTON_NAME,
    "bomb.gz",
    Buffer.concat(Array(257).fill(gzipSync("\n".repeat(1 << 20)))),
  );
  await expect(tester.notice).toContainText("the limit is 256 MiB unpacked");
  await tester.chooseFile(IMPORT_BUTTON_NAME, "deep.xml", `<urlset>${"<a>".repeat(100_000)}`);
  await expect(tester.notice).toContainText("the limit is 64 levels");
  await tester.chooseFile(IMPORT_BUTTON_NAME, "long.txt", "/\n".repeat(1_000_001));
  await expect(tester.notice).toContainText("has 1000001 targets; the limit is 1,000,000");
  await page.goto(`./#v1.${deflateSync(Buffer.alloc(300 << 20)).toString("base64url")}`);
  await expect(tester.notice).toContainText("the limit is 64 MiB unpacked");
  await tester.expectVerdicts(TYPICAL_VERDICTS);
});

test("a WebAssembly trap loses no text, and the next edit restarts the engine", async ({ page }) => {
  const tester = new TesterPage(page);
  await tester.goto();
  await tester.fillInputs("User-agent: *\nDisallow: /kept", "/kept\n/kept2");
  const consoleError = page.waitForEvent("console", (message) => message.type() === "error");
  // The update loop measures #grid on every message, so changing its id makes the next message panic.
  await tester.grid.evaluate((grid) => (grid.id = "renamed"));
  await page.getByLabel("Filter by text").fill("0");
  expect((await consoleError).text()).toMatch(
    /panicked at crates\/web\/src\/browser\/dom\.rs:\d+:\d+:\nthe page has no #grid/,
  );
  await tester.grid.evaluate((grid) => (grid.id = "grid"));
  await expect(page.getByRole("alert")).toContainText("The engine stopped");
  await tester.editor.press("ControlOrMeta+End");
  await page.keyboard.type("2");
  await tester.expectVerdicts(["PPPPPP", "RRRRRR"]);
  await expect(page.getByRole("alert")).toBeHidden();
  await tester.getTab("Problems").click();
  await expect(page.getByText("No problems found.")).toBeVisible();
});

/** Imports a list, because the worker starts lazily on its first job, and returns the worker. */
async function startWorker(tester: TesterPage, page: Page) {
  await tester.chooseFile(IMPORT_BUTTON_NAME, "first.txt", "/first");
  await tester.expectVerdicts(["PPPPPP"]);
  return page.workers()[0];
}

test("a worker crash is reported, and the next job succeeds", async ({ tester, page }) => {
  await (
    await startWorker(tester, page)
  ).evaluate(() => {
    FileReaderSync.prototype.readAsArrayBuffer = () => -1; // An invalid array length makes the wasm-bindgen glue throw.
  });
  await tester.chooseFile(IMPORT_BUTTON_NAME, "urls.txt", "/a");
  await expect(tester.notice).toContainText("Nothing was imported from urls.txt: the engine stopped");
  await tester.pastePaths("URL\n/search");
  await tester.expectVerdicts(["RRRRRR"]);
});

test("a new job cancels a slow job without any network request", async ({ tester, page, context }) => {
  await (
    await startWorker(tester, page)
  ).evaluate(() => {
    FileReaderSync.prototype.readAsArrayBuffer = () => {
      for (;;);
    };
  });
  await context.setOffline(true);
  await tester.chooseFile(IMPORT_BUTTON_NAME, "endless.txt", "/a");
  await tester.chooseFile(IMPORT_BUTTON_NAME, "urls.txt", "/search");
  await tester.expectVerdicts(["RRRRRR"]);
});

test("line endings, encoding, whitespace and case change no verdict or line number in the page or the CLI", async ({
  tester,
  page,
}) => {
  const canonicalText = "# note\nUser-agent: *\nDisallow: /a\nAllow: /a/b\n";
  await tester.pathsInput.fill("/a\n/a/b");
  const expectedCsv = await tester
    .chooseFile("Open", "robots.txt", canonicalText)
    .then(() => tester.expectVerdicts(["RRRRRR", "PPPPPP"]))
    .then(() => tester.exportGrid("CSV"));
  for (const [index, variant] of [
    canonicalText.replaceAll("\n", "\r\n"),
    canonicalText.replaceAll("\n", "\r"),
    `\uFEFF${canonicalText}`,
    canonicalText.replaceAll(": ", "\t:\t"),
    canonicalText.replace(/^[\w-]+/gm, (field) => field.toUpperCase()),
    Buffer.from(canonicalText.replace("note", "caf\xE9"), "latin1"),
    canonicalText.trimEnd(),
  ].entries()) {
    await tester.chooseFile("Open", `${index}.txt`, variant);
    await expect(tester.notice).toContainText(`Opened ${index}.txt`);
    await tester.getCell(1, 3).click();
    await expect(page.locator(".line-deciding")).toContainText(/^allow\s*:\s*\/a\/b$/i);
    expect(await tester.exportGrid("CSV")).toBe(expectedCsv);
    expect(runCli(["test", writeTempFile(variant), writeTempFile(expectedCsv)]).status).toBe(0);
    expect(runCli(["check", writeTempFile(variant), "/a/b"]).stdout).toContain("on line 4 decides");
  }
  const utf16 = Buffer.from(`\uFEFF${canonicalText}`, "utf16le");
  await tester.chooseFile("Open", "robots.txt", utf16);
  await expect(page.locator("#file-status")).toContainText("UTF-16, in which crawlers find no rules");
  await tester.expectVerdicts(["PPPPPP", "PPPPPP"]);
  expect(runCli(["check", writeTempFile(utf16), "/a"]).stdout).toContain("UTF-16, in which crawlers find no rules");
});

test("markup in a file, file name, agent or target is escaped in every view", async ({ tester, page }) => {
  const markup = `"><img src=x>`;
  await tester.getTab("Compare").click();
  await tester.getButton("Keep current text as baseline").click();
  await tester.chooseFile(
    "Open",
    markup,
    `User-agent: a${markup}\nUser-agent: *\nContent-Signal: /${markup}\nDisallow: /${markup}\nSitemap: ${markup}\n${markup}: x`,
  );
  await tester.getTab("Test").click();
  await tester.chooseFile(IMPORT_BUTTON_NAME, markup, `URL\tx${markup}\n/${markup}\t1`);
  await tester.customAgentInput.fill(markup);
  for (const tabName of ["Test", "Rules", "Problems", "AI access", "Compare", "Problems"]) {
    await tester.getTab(tabName).click();
    await expect(page.getByRole("tabpanel")).toContainText("<img src=x>");
    expect(await page.locator("img[src=x]").count()).toBe(0);
  }
  await tester.getButton("Fix: Write each space as %20").click();
  await expect(page.locator(".lines")).toContainText("<img%20src=x>");
});
