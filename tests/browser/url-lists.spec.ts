import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { REPOSITORY_ROOT, runCli, writeTempFile } from "../support.ts";
import { DEFAULT_AGENTS, expect, IMPORT_BUTTON_NAME, test, TYPICAL_VERDICTS } from "./tester-page.ts";

const ROBOTS = "User-agent: *\nDisallow: /shop/\nDisallow: /never\n\nUser-agent: Claude-User\nDisallow: /blog/\n";
const generateUrls = (urlCount: number) =>
  Array.from(
    { length: urlCount },
    (_, index) => `https://example.com/${["shop", "blog", "help", "news"][index % 4]}/${index}`,
  );
const AGENT_ARGS = DEFAULT_AGENTS.flatMap((agent) => ["--agent", agent]);
const readListFixture = (name: string) => readFileSync(`${REPOSITORY_ROOT}/tests/lists/${name}`);

for (const [name, urlCount, serializeUrls] of [
  [
    "sitemap.xml.gz",
    50_000,
    (urls: string[]) => gzipSync(`<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join("\n")}</urlset>`),
  ],
  ["crawl.csv", 100_000, (urls: string[]) => `Status,Address\n${urls.map((url) => `200,${url}`).join("\r\n")}`],
] as const) {
  test(`${name} of ${urlCount} URLs is imported, filtered, exported and used as expectations`, async ({
    tester,
    page,
  }) => {
    const formatCount = (count: number) => count.toLocaleString("en");
    await tester.fillInputs(ROBOTS);
    await tester.chooseFile(IMPORT_BUTTON_NAME, name, serializeUrls(generateUrls(urlCount)));
    await expect(tester.listStatus).toHaveText(`${formatCount(urlCount)} rows`);
    await expect(tester.pathsInput).toHaveValue("");
    await expect(tester.grid.getByRole("columnheader").nth(1)).toContainText(`${formatCount(urlCount / 2)} refused`);
    await tester.grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
    await expect(tester.grid.getByRole("rowheader").last()).toHaveText(`https://example.com/news/${urlCount - 1}`);
    await expect(tester.grid.getByRole("rowheader").last()).toBeInViewport();
    expect(await tester.grid.getByRole("row").count()).toBeLessThan(40);

    const unfilteredCsv = await tester.exportGrid("CSV");
    expect(
      unfilteredCsv ===
        runCli([
          "check",
          writeTempFile(ROBOTS),
          "--targets",
          writeTempFile(serializeUrls(generateUrls(urlCount)), name),
          ...AGENT_ARGS,
          "-f",
          "csv",
        ]).stdout,
    ).toBe(true);

    await page.getByLabel("Show", { exact: true }).selectOption("Refused for any agent");
    await page.getByLabel("Filter by text").fill("BLOG");
    await expect(tester.listStatus).toHaveText(`${formatCount(urlCount / 4)} of ${formatCount(urlCount)} rows`);
    const expectationsPath = writeTempFile(await tester.exportGrid("CSV"), "expected.csv");
    expect(runCli(["test", writeTempFile(ROBOTS), expectationsPath])).toMatchObject({
      status: 0,
      stdout: `${formatCount(urlCount * 1.5)} of ${formatCount(urlCount * 1.5)} expectations held.\n`,
    });
    const failedRun = runCli(["test", writeTempFile(ROBOTS.replace("/blog/", "/blog/1")), expectationsPath]);
    expect(failedRun.status).toBe(1);
    expect(failedRun.stdout).toContain("https://example.com/blog/5 for MCP server: expected refused, now permitted");
  });
}

test("every sample list gives the same rows, and a failed import changes nothing", async ({ tester, page }) => {
  const expectedPaths = readListFixture("plain.txt").toString().trim();
  for (const name of readdirSync(`${REPOSITORY_ROOT}/tests/lists`).filter((name) => name !== "sitemap-index.xml")) {
    await tester.pathsInput.fill("/old");
    await tester.chooseFile(IMPORT_BUTTON_NAME, name, readListFixture(name));
    await expect(tester.pathsInput, name).toHaveValue(expectedPaths);
  }
  await tester.chooseFile(IMPORT_BUTTON_NAME, "index.xml", readListFixture("sitemap-index.xml"));
  await expect(tester.notice).toContainText("this is a sitemap index");
  await tester.chooseFile(IMPORT_BUTTON_NAME, "book.xlsx", "PK\x03\x04");
  await expect(tester.notice).toContainText("corrupt or truncated");
  for (const [type, name] of [
    ["png", "PNG"],
    ["jpeg", "JPG"],
  ] as const) {
    await tester.chooseFile(IMPORT_BUTTON_NAME, "urls.txt", await page.screenshot({ type }));
    await expect(tester.notice).toContainText(`this is an image (${name})`);
  }
  await expect(tester.pathsInput).toHaveValue(expectedPaths);
});

test("an import reports the detected column, can use another column, and can be undone", async ({ tester, page }) => {
  await tester.dropFiles("#grid", ["links.txt", "Referrer,URL\n/search,/a"]);
  await expect(page.getByText("Took column 2 of 2, “URL”")).toBeVisible();
  await tester.getButton("Undo").click();
  await tester.expectVerdicts(TYPICAL_VERDICTS);
  await tester.pastePaths("Referrer\tURL\n/search\t/a");
  await tester.expectVerdicts(["PPPPPP"]);
  await page.getByLabel("Column").selectOption("Referrer");
  await tester.expectVerdicts(["RRRRRR"]);
  await tester.expectAccessible();
});

test("a long pasted list is stored outside the textarea, and is unaffected by the editor's undo", async ({
  tester,
  page,
}) => {
  await tester.pastePaths(generateUrls(5000).join("\n"));
  await expect(tester.listStatus).toHaveText("5,000 rows");
  await tester.editor.press("x");
  await page.keyboard.press("ControlOrMeta+z");
  await tester.pathsInput.fill("/typed");
  await expect(tester.listStatus).toHaveText("5,001 rows");
  await tester.getButton("Remove").click();
  await expect(tester.listStatus).toHaveText("1 row");
});

test("filters by disagreement, reading and rule", async ({ tester, page }) => {
  await tester.fillInputs(
    `${ROBOTS}User-agent: Googlebot\nDisallow: /shop/\nDisalow: /typo\n`,
    "/help\n/shop/1\n/shop/2\n/typo\nftp://x",
  );
  for (const [option, expectedTargets] of [
    ["Agents disagree", ["/shop/1", "/shop/2", "/typo"]],
    ["Readings differ", ["/typo"]],
    ["Errors", ["ftp://x"]],
  ] as const) {
    await page.getByLabel("Show", { exact: true }).selectOption(option);
    await expect(tester.grid.getByRole("rowheader")).toHaveText(expectedTargets);
  }
  await expect(page.locator(".counts .cm-gutterElement")).toHaveText(["2 URLs", "2 URLs", "1 URL"]);
  await tester.getTab("Rules").click();
  await expect(page.getByRole("table", { name: "Rules that no URL reached" }).locator("code")).toHaveText([
    "Disallow: /never",
    "Disallow: /blog/",
  ]);
  await tester.expectAccessible();
  await tester.getButton("2 URLs").first().click();
  await expect(tester.grid.getByRole("rowheader")).toHaveText(["/shop/1", "/shop/2"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(tester.explanation).toContainText("may not fetch /shop/2");
});

test("exports match the CLI's output, and Download returns the robots.txt", async ({ tester }) => {
  const targets = ["=cmd|x", '/shop/é,"', "ftp://x"];
  await tester.fillInputs(ROBOTS, targets.join("\n"));
  for (const format of ["CSV", "JSON", "Markdown"]) {
    expect(await tester.exportGrid(format)).toBe(
      runCli(["check", writeTempFile(ROBOTS), ...targets, ...AGENT_ARGS, "-f", format]).stdout,
    );
  }
  expect((await tester.downloadFile("Download")).toString()).toBe(ROBOTS);
});

test("pasted cells are appended to typed paths, without the header row or other columns", async ({ tester, page }) => {
  await tester.pathsInput.fill("/typed");
  await tester.pastePaths("/one\t200\n", "append");
  await expect(tester.pathsInput).toHaveValue("/typed\n/one");
  await tester.pastePaths("URL\tCanonical\n/two\t/other", "append");
  await page.getByLabel("Column").selectOption("Canonical");
  await expect(tester.pathsInput).toHaveValue("/typed\n/one\n/other");
  await tester.pastePaths("Top pages\n/x\n/y");
  await expect(tester.pathsInput).toHaveValue("/x\n/y");
  await tester.pathsInput.fill("/z");
  await expect(page.locator("#list-origin")).toBeEmpty();
});

test("dropped files are classified by content, and multiple lists are concatenated", async ({ tester }) => {
  await tester.dropFiles(
    "#grid",
    ["blocked-by-robots.txt", "/search\n/a"],
    ["more.xml", "<urlset><url><loc>/b</loc></url></urlset>"],
  );
  await expect(tester.pathsInput).toHaveValue("/search\n/a\n/b");
  await tester.expectVerdicts(["RRRRRR", "PPPPPP", "PPPPPP"]);

  await tester.getTab("Rules").click();
  await tester.dropFiles("#panel-rules", ["robots.txt", await tester.getTab("Rules").screenshot()]);
  await expect(tester.notice).toContainText("this is an image");
  await tester.dropFiles("#editor", ["urls.csv", "User-agent: *\nDisallow: /c"], ["robots.txt", "/c\n/search"]);
  await tester.expectVerdicts(["RRRRRR", "PPPPPP"]);
  await tester.dropFiles("#editor", ["old.txt", "User-agent: *"], ["new.txt", "User-agent: *"]);
  await expect(tester.notice).toContainText("could each be the robots.txt");
  await tester.expectVerdicts(["RRRRRR", "PPPPPP"]);
});

test("imports a sitemap copied from the browser's XML viewer", async ({ tester, page, context }) => {
  const sitemapPage = await context.newPage();
  const body = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${generateUrls(600)
    .map((url) => `<url><loc>${url}?a=1&amp;b=2</loc><lastmod>2027-01-04</lastmod></url>`)
    .join("")}</urlset>`;
  await sitemapPage.route("**/sitemap.xml", (route) => route.fulfill({ contentType: "text/xml", body }));
  await sitemapPage.goto(new URL("sitemap.xml", page.url()).href);
  await expect(sitemapPage.getByText("The document tree is shown below.")).toBeVisible();
  await sitemapPage.keyboard.press("ControlOrMeta+a");
  const copiedText = await sitemapPage.evaluate(() => getSelection()!.toString());
  await sitemapPage.close();

  await tester.fillInputs(ROBOTS);
  await tester.pastePaths(copiedText);
  await expect(tester.listStatus).toHaveText("600 rows");
  await expect(tester.grid.getByRole("columnheader").nth(2)).toContainText("150 refused");
  await expect(tester.grid.getByRole("rowheader").first()).toHaveText("https://example.com/shop/0?a=1&b=2");
});

test("imports the requests of a HAR file that the browser recorded", async ({ tester, page, browser }) => {
  const path = writeTempFile("", "page.har");
  const recordingContext = await browser.newContext({ recordHar: { path } });
  await (await recordingContext.newPage()).goto(page.url(), { waitUntil: "networkidle" });
  await recordingContext.close();
  await tester.fillInputs("User-agent: *\nDisallow: /*.css");
  await tester.chooseFile(IMPORT_BUTTON_NAME, "page.har", readFileSync(path));
  await expect(page.locator("#list-origin")).toContainText(`Took the requests to ${new URL(page.url()).host}.`);
  await expect(tester.grid.getByRole("columnheader").nth(1)).toContainText("1 refused");
});

test("selects another worksheet, and weights the totals by clicks", async ({ tester, page }) => {
  await tester.chooseFile(IMPORT_BUTTON_NAME, "workbook.xlsx", readListFixture("workbook.xlsx"));
  await page.getByLabel("Weight").selectOption("Clicks");
  await expect(tester.grid.getByRole("columnheader").nth(1)).toContainText("38% of clicks");
  await tester.expectAccessible();
  await page.getByLabel("File, sheet or host").selectOption("Queries");
  await expect(tester.notice).toContainText("no column contains URLs");
  await expect(page.getByLabel("File, sheet or host")).toHaveValue("Pages");
  await page.getByLabel("File, sheet or host").selectOption("Old pages");
  await tester.expectVerdicts(["RRRRRR"]);
});

test("the page and the CLI give the same output or error for each list fixture", async ({ tester }) => {
  const fixtureDirectory = `${REPOSITORY_ROOT}/crates/url-lists/tests/fixtures`;
  await tester.fillInputs(readFileSync(`${fixtureDirectory}/robots.txt`, "utf8"));
  const windows1252Path = writeTempFile(
    Buffer.from("URL,Clicks\n/caf\xE9,1\n/private/b,2\nadmin,3", "latin1"),
    "windows-1252.csv",
  );
  for (const path of [...readdirSync(fixtureDirectory).map((name) => `${fixtureDirectory}/${name}`), windows1252Path]) {
    const name = basename(path);
    const { status, stdout, stderr } = runCli([
      "check",
      `${fixtureDirectory}/robots.txt`,
      "--targets",
      path,
      ...AGENT_ARGS,
      "-f",
      "csv",
    ]);
    expect(status, name).not.toBe(0);
    await tester.chooseFile(IMPORT_BUTTON_NAME, name, readFileSync(path));
    await expect(tester.notice).toContainText(stdout ? `from ${name}` : stderr.trim().replace(`error: ${path}`, name));
    if (stdout) expect(await tester.exportGrid("CSV"), name).toBe(stdout);
  }
});
