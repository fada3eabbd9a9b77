import { readFileSync } from "node:fs";
import { randomBytes } from "node:crypto";
import { REPOSITORY_ROOT } from "../support.ts";
import { expect, IMPORT_BUTTON_NAME, test, TesterPage, TYPICAL_VERDICTS } from "./tester-page.ts";

const readStoredFixture = (fileName: string) =>
  readFileSync(`${REPOSITORY_ROOT}/tests/stored/${fileName}`, "utf8").trim();
const generatePathList = (pathCount: number) =>
  Array.from({ length: pathCount }, (_, index) => `/page/${index}`).join("\n");

test("a share link restores the grid and selection in a new profile, and no request contains its data", async ({
  tester,
  page,
  browser,
}) => {
  await tester.fillInputs("User-agent: *\nDisalow: /secret", "/secret/é\n/open");
  await tester.customAgentInput.fill("MyBot/1.0");
  await page.getByLabel("Reading", { exact: true }).selectOption("google");
  await tester.getCell(0, 6).click();
  const link = await tester.createShareLink();
  await tester.expectAccessible();
  expect(link).toMatch(/\/tools\/robots\/#v1\.[\w-]+$/);

  const secondTester = new TesterPage(await (await browser.newContext()).newPage());
  const requests: string[] = [];
  secondTester.page
    .context()
    .on("request", (request) =>
      requests.push(JSON.stringify([request.url().split("#")[0], request.headers(), request.postData()])),
    );
  await secondTester.goto(link);
  await secondTester.expectVerdicts(["RRRRRRR", "PPPPPPP"]);
  await expect(secondTester.getCell(0, 6)).toHaveAttribute("aria-selected", "true");
  await expect(secondTester.explanation).toHaveText((await tester.explanation.textContent())!);
  expect(requests.length).toBeGreaterThan(3);
  expect(requests.filter((request) => request.includes("secret") || request.includes(link.slice(-30)))).toEqual([]);
});

test("a share link that exceeds the length limit falls back to downloads", async ({ tester, page }) => {
  await tester.fillInputs(`# ${randomBytes(20_000).toString("hex")}`);
  await tester.getButton("Share").click();
  await expect(page.getByText("The link would be too long")).toBeVisible();
  expect((await tester.downloadFile("Download robots.txt")).length).toBe(40_002);
});

const USER_ROBOTS = "User-agent: *\nDisallow: /mine";

test("a draft and its list persist across reloads until all drafts are deleted", async ({ tester, page }) => {
  await tester.chooseFile(IMPORT_BUTTON_NAME, "urls.txt", generatePathList(20_000));
  await expect(tester.listStatus).toHaveText("20,000 rows");
  await tester.fillInputs("User-agent: *\nDisallow: /page/1$");
  await page.reload();
  await expect(tester.listStatus).toHaveText("20,000 rows");
  await expect(tester.getCell(1, 0)).toHaveText("Refused");
  await tester.draftsToggle.click();
  await tester.expectAccessible();
  await tester.getButton("Delete all").click();
  await tester.getButton("Delete for good").click();
  await page.reload();
  await tester.expectVerdicts(TYPICAL_VERDICTS);
  await expect(tester.draftsToggle).toHaveText("Drafts: an example");
});

test("an edit persists across a reload while another transaction blocks its write", async ({ tester, page }) => {
  await tester.fillInputs("User-agent: *\nDisallow: /old", "/mine");
  await tester.expectSaved();
  await page.evaluate(async () => {
    const openRequest = indexedDB.open("robots-tester");
    await new Promise((resolve) => (openRequest.onsuccess = resolve));
    const metadataStore = openRequest.result.transaction("heads", "readwrite").objectStore("heads");
    const keepTransactionOpen = () => void (metadataStore.count().onsuccess = keepTransactionOpen);
    keepTransactionOpen();
  });
  await tester.fillInputs(USER_ROBOTS);
  await page.reload();
  await tester.expectVerdicts(["RRRRRR"]);
  await expect(tester.draftsToggle).toContainText("Drafts (1)");
});

test("a draft stores 1,000,000 URLs", async ({ tester, page }) => {
  await tester.chooseFile(IMPORT_BUTTON_NAME, "urls.txt", generatePathList(1_000_000));
  await expect(tester.listStatus).toHaveText("1,000,000 rows", { timeout: 20_000 });
  await tester.expectSaved();
  await page.reload();
  await expect(tester.listStatus).toHaveText("1,000,000 rows", { timeout: 20_000 });
});

for (const [storageState, method] of [
  ["blocked", "IDBFactory.prototype.open"],
  ["full", "IDBObjectStore.prototype.put"],
]) {
  test(`with ${storageState} storage, the page warns, still works and can save to a file`, async ({ tester, page }) => {
    await page.addInitScript(`${method} = () => { throw new DOMException("no", "QuotaExceededError"); }`);
    await tester.goto();
    await tester.fillInputs(USER_ROBOTS, "/mine");
    await expect(page.getByText("The draft could not be saved")).toBeVisible();
    const draft = await tester.downloadFile("Download the draft");
    await tester.getButton("Wildcards and $").click();
    await tester.draftsToggle.click();
    await page.getByRole("button", { name: "not saved" }).click();
    await tester.expectVerdicts(["RRRRRR"]);
    await tester.goto();
    await tester.dropFiles("#editor", ["a.robots-draft", draft]);
    await tester.expectVerdicts(["RRRRRR"]);
  });
}

test("opening an example, a link or a corrupt link does not overwrite a draft", async ({ tester, page }) => {
  const link = await tester.createShareLink();
  await tester.fillInputs(USER_ROBOTS, "https://shop.test/mine");
  await tester.getButton("Wildcards and $").click();
  await tester.editor.press("ControlOrMeta+z");
  await expect(tester.editor).not.toContainText("/mine");
  await page.reload();
  await tester.expectVerdicts(["RRRRRR"]);

  await page.goto(link);
  await tester.expectVerdicts(TYPICAL_VERDICTS);
  await tester.fillInputs("# an edit to the shared file");
  await page.reload();
  await expect(tester.editor).toHaveText("# an edit to the shared file");
  await tester.draftsToggle.click();
  await page.getByRole("button", { name: "shop.test" }).click();
  await tester.expectVerdicts(["RRRRRR"]);
  await page.goto(link.slice(0, -9));
  await expect(tester.notice).toContainText("The link was not opened: it is corrupt or truncated.");
  await tester.expectVerdicts(["RRRRRR"]);
});

test("a stored draft with an unsupported version is not modified", async ({ tester, page }) => {
  await page.evaluate(() => localStorage.setItem("robots-tester.draft", "v9.later"));
  await page.reload();
  await expect(page.getByText("it comes from a later release")).toBeVisible();
  await tester.fillInputs("# typed");
  await tester.expectSaved();
  expect(await page.evaluate(() => localStorage.getItem("robots-tester.draft"))).toBe("v9.later");
});

for (const kind of ["link", "draft"]) {
  test(`a ${kind} of version 1 restores all of its state`, async ({ tester, page }) => {
    await page.evaluate(
      (items) => Object.assign(localStorage, items),
      kind === "draft" ? JSON.parse(readStoredFixture("draft-v1.json")) : {},
    );
    await page.goto("about:blank");
    await tester.goto(kind === "link" ? `./#${readStoredFixture("link-v1.txt")}` : "./");
    expect(await tester.downloadFile("Download")).toEqual(
      Buffer.from("User-agent: *\r\nDisalow: /page/14\r\nDisallow: /typed # caf\xE9\r\n", "latin1"),
    );
    await expect(tester.columnLabels).toHaveText([
      "MCP server",
      "PoliteCrawler",
      "Claude-User",
      "GPTBot",
      "ClaudeBot",
      "Googlebot",
      "KeptBot",
      "MyBot",
    ]);
    await expect(page.getByLabel("Reading", { exact: true })).toHaveValue("google");
    await expect(tester.pathsInput).toHaveValue("/typed");
    await expect(page.locator("#list-origin")).toContainText("urls.txt: 150 URLs");
    await expect(tester.listStatus).toHaveText("11 of 151 rows");
    await expect(tester.explanation).toContainText("MyBot may not fetch /page/140");
    await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
    await page.reload();
    await expect(tester.listStatus).toHaveText("11 of 151 rows");
  });
}

test("two tabs that change one draft keep both versions", async ({ tester, page, context }) => {
  await tester.fillInputs(USER_ROBOTS, "/mine");
  await tester.expectSaved();
  const secondTester = new TesterPage(await context.newPage());
  await secondTester.goto();
  await tester.pathsInput.fill("/first");
  await expect(secondTester.page.getByText("Another tab has changed")).toBeVisible();
  await secondTester.pathsInput.fill("/second");
  await expect(tester.draftsToggle).toContainText("Drafts (2)");
  await Promise.all([page.reload(), secondTester.page.reload()]);
  await expect(tester.pathsInput).toHaveValue("/first");
  await expect(secondTester.pathsInput).toHaveValue("/second");
});

test("a draft can be renamed, and undoing its deletion restores its name and list", async ({ tester, page }) => {
  await tester.fillInputs("# mine");
  await tester.chooseFile(IMPORT_BUTTON_NAME, "urls.txt", generatePathList(500));
  await expect(tester.listStatus).toHaveText("500 rows");
  await tester.draftsToggle.click();
  await page.getByLabel("Name of this draft").fill("<b>Shop");
  await tester.getButton("Delete").click();
  await tester.expectVerdicts(TYPICAL_VERDICTS);
  await tester.getButton("Undo").click();
  await expect(tester.draftsToggle).toHaveText("Drafts (1): <b>Shop");
  await expect(tester.listStatus).toHaveText("500 rows");
});

test("on a first visit, pasting into each input replaces the example", async ({ tester, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const [textbox, text] of [
    [tester.pathsInput, "/mine"],
    [tester.editor, USER_ROBOTS],
  ] as const) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await textbox.click();
    await page.keyboard.press("ControlOrMeta+v");
  }
  await tester.expectVerdicts(["RRRRRR"]);
  expect((await tester.downloadFile("Download")).toString()).toBe(USER_ROBOTS);
});

test("Undo, Redo and the editor’s own undo share one history", async ({ tester }) => {
  for (const text of ["# 1", "# 2", "# 3"]) {
    await tester.chooseFile("Open", "robots.txt", text);
    await expect(tester.editor).toHaveText(text);
  }
  await tester.getButton("Undo").click();
  await tester.editor.press("ControlOrMeta+z");
  await expect(tester.editor).toHaveText("# 1");
  await tester.getButton("Redo").click();
  await tester.getButton("Redo").click();
  await expect(tester.editor).toHaveText("# 3");
});

test("input typed while the engine loads is preserved", async ({ page }) => {
  const tester = new TesterPage(page);
  await page.route("**/*.wasm", (route) =>
    tester.fillInputs("User-agent: *\nDisallow: /early", "/early").then(() => route.continue()),
  );
  await page.goto("./");
  await tester.expectVerdicts(["RRRRRR"]);
});

test("native undo restores no text from another draft, and Open accepts a draft file", async ({ tester, page }) => {
  await tester.fillInputs(USER_ROBOTS, "/mine");
  await tester.draftsToggle.click();
  const draft = await tester.downloadFile("Save to a file");
  await tester.getButton("New draft").click();
  await tester.pathsInput.pressSequentially("/other");
  await tester.pathsInput.press("ControlOrMeta+a");
  await tester.pathsInput.press("Delete");
  await tester.chooseFile("Open", "a.robots-draft", draft);
  await expect(tester.pathsInput).toHaveValue("/mine");
  await tester.pathsInput.focus();
  for (const shortcut of ["ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+Shift+z"]) {
    await page.keyboard.press(shortcut);
    await expect(tester.pathsInput).toHaveValue("/mine");
  }
});
