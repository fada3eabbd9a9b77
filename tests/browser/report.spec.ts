import { readFileSync } from "node:fs";
import { REPOSITORY_ROOT, runCli, writeTempFile } from "../support.ts";
import { expect, IMPORT_BUTTON_NAME, test } from "./tester-page.ts";

test("the report matches the CLI’s output, starts with the search impact, and escapes markup", async ({
  tester,
  page,
}) => {
  const baseline = "User-agent: *\nDisallow: /account/";
  const robots = `${baseline}\nDisallow: /p\nDisalow: /<img src=x>\n# </ol><script>alert(1)</script>`;
  const pagesCsv = "URL,Clicks\nhttps://shop.test/pricing,76\nhttps://shop.test/about,24\nhttps://shop.test/p<b>,0";
  const logPath = `${REPOSITORY_ROOT}/tests/logs/access.log`;
  await tester.fillInputs(baseline);
  await tester.getTab("Compare").click();
  await tester.getButton("Keep current text as baseline").click();
  await tester.getTab("Logs").click();
  await tester.chooseFile("Open access logs", "access.log", readFileSync(logPath));
  await tester.getTab("Test").click();
  await tester.fillInputs(robots);
  await tester.chooseFile(IMPORT_BUTTON_NAME, "pages.csv", pagesCsv);
  await page.getByLabel("Weight").selectOption("Clicks");

  const report = (await tester.downloadFile("Report")).toString();
  const args = [
    "report",
    writeTempFile(robots),
    "--baseline",
    writeTempFile(baseline),
    "--targets",
    writeTempFile(pagesCsv, "pages.csv"),
    "--weight",
    "Clicks",
    "--logs",
    logPath,
  ];
  expect(report).toBe(runCli(args).stdout);

  await page.goto("about:blank");
  await page.setContent(report);
  await expect(page.getByText("search engines have been shut out of 1 URL with 76% of your clicks")).toBeInViewport();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "What to do",
    /^Rules that refuse/,
    "Changes from the earlier file",
    "Problems",
    "AI access",
    "Who obeys",
    "Not checked",
    "The file",
  ]);
  await expect(page.getByText("# </ol><script>alert(1)</script>")).toBeVisible();
  await expect(page.locator("script, img, a")).toHaveCount(0);
});
