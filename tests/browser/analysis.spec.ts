import { expect, test } from "./tester-page.ts";

const MERGED_GROUPS_ROBOTS = "User-agent: Googlebot\nCrawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /\n";

test("a finding appears in the editor and the list, and clicking its example adds it to the grid", async ({
  tester,
  page,
}) => {
  await tester.fillInputs(MERGED_GROUPS_ROBOTS, "/a");
  await expect(page.locator(".line-error").first()).toHaveAttribute("data-note", "A group runs on into the next");
  await tester.getTab("Problems 2").click();
  await tester.expectAccessible();
  await page
    .getByRole("listitem")
    .filter({ hasText: "group-joins-next" })
    .getByRole("button", { name: "/", exact: true })
    .click();
  await expect(tester.pathsInput).toHaveValue("/a\n/");
  await expect(tester.explanation).toContainText("Googlebot may not fetch /");
});

test("a fix has a preview, and can be undone", async ({ tester, page }) => {
  await tester.fillInputs(MERGED_GROUPS_ROBOTS, "/a");
  await tester.getTab("Problems").click();
  const fixButton = tester.getButton("Fix: End the group with an empty Disallow:");
  await fixButton.click();
  await expect(page.getByRole("tabpanel")).toContainText(/Newly permitted\/For Googlebot/);
  await expect(page.getByRole("alert").filter({ visible: true })).toContainText(
    "Warning: This edit opens paths such as / to Googlebot",
  );
  await expect(page.locator(".lines > *")).toHaveText(["+ Disallow:"]);
  await tester.expectAccessible();
  await tester.getButton("Cancel").click();
  expect((await tester.downloadFile("Download")).toString()).toBe(MERGED_GROUPS_ROBOTS);
  await fixButton.click();
  await tester.getButton("Apply").click();
  await expect(page.getByRole("heading", { name: "No problems found." })).toBeVisible();
  expect((await tester.downloadFile("Download")).toString()).toBe(
    MERGED_GROUPS_ROBOTS.replace("5\n", "5\nDisallow:\n"),
  );
  await tester.getButton("Undo").click();
  await expect(fixButton).toBeVisible();
  expect((await tester.downloadFile("Download")).toString()).toBe(MERGED_GROUPS_ROBOTS);
});

test("Cancel preserves the scroll position, and a double click does not skip a preview", async ({ tester, page }) => {
  await tester.fillInputs(
    `User-agent: *\n${[1, 2, 3, 4, 5].map((index) => `Disalow: /a${index}/\nDisallow /b${index}/`).join("\n")}`,
  );
  await tester.getTab("Problems").click();
  const fixButton = page.getByRole("button", { name: "Fix:" }).last();
  await fixButton.click();
  await tester.getButton("Apply").dispatchEvent("click", { detail: 2 });
  await tester.getButton("Cancel").click();
  await expect(fixButton).toBeInViewport();
  await expect(tester.getButton("Undo")).toBeDisabled();
});

test("Problems ranks the rules that block listed URLs, and can suppress a finding", async ({ tester, page }) => {
  await tester.fillInputs("User-agent: *\nDisallow: /p\nDisallow: /tags/", "/pricing\n/tags/a\n/tags/b");
  await tester.getTab("Problems").click();
  await expect(page.locator("#damage li")).toContainText([
    "Disallow: /tags/ on line 3 refuses 2 URLs",
    "It catches 1 URL in mid-word",
  ]);
  await tester.expectAccessible();
  await tester.getButton("Ignore on this line").click();
  await tester.getButton("Apply").click();
  await expect(page.getByRole("heading", { name: "No problems found. 1 finding silenced." })).toBeVisible();
});

test("the comparison updates on each edit, and lists the targets whose verdict changes", async ({ tester, page }) => {
  const panel = page.getByRole("tabpanel");
  await tester.fillInputs("User-agent: *\nDisallow: /a", "/a\n/b.pdf");
  await tester.getTab("Compare").click();
  await tester.getButton("Keep current text as baseline").click();
  await tester.fillInputs("User-agent: *\nDisallow: /a*\nDisallow: /ab");
  await expect(panel).toContainText("Equivalent: no verdict changes on any path.");
  await tester.fillInputs("User-agent: *\nDisallow: /a\nDisallow: /*.pdf$\nCrawl-delay: 2");
  await expect(panel).toContainText(
    /Newly refused\/page\.pdf.*Before: no rule\. After: Disallow: \/\*\.pdf\$ on line 3/,
  );
  await expect(panel).toContainText("Crawl-delay 2 s is added");
  await expect(panel).toContainText("Verdicts flip for 1 of your 2 URLs");
  await tester.expectAccessible();

  await page.reload();
  await tester.getTab("Compare").click();
  await tester.getButton("List them all in the grid").click();
  await expect(tester.grid.getByRole("rowheader")).toHaveText(["/b.pdf"]);

  await tester.getTab("Compare").click();
  await tester.chooseFile("Open another", "old.txt", "User-agent: *\nDisallow: /");
  await expect(panel).toContainText("1 newly permitted");
  await page.getByLabel("Baseline", { exact: true }).fill("# empty");
  await expect(panel).toContainText("2 newly refused");
});
