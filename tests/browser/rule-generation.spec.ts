// Tests rule generation in the page: from expectations, from a single cell and from a policy.

import { runCli, writeTempFile } from "../support.ts";
import { expect, test } from "./tester-page.ts";

test("rules suggested for expectations can be previewed, applied and undone", async ({ tester, page }) => {
  await tester.fillInputs("User-agent: *\nDisallow: /old/", "/a?sort=1\n/b?sort=2\n/c?x=1&sort=3\n/a");
  await page.getByLabel("Filter by text").fill("sort=");
  await page.getByText("Expect", { exact: true }).click();
  await tester.expectAccessible();
  await tester.getButton("To be refused").click();
  await expect(page.getByText("0 of 18 hold")).toBeVisible();
  await tester.expectAccessible();

  await tester.getButton("Suggest rules").click();
  await expect(page.locator(".lines > *")).toHaveText(["+ Disallow: /*?sort=", "+ Disallow: /*&sort="]);
  await tester.getButton("Apply").click();
  await expect(page.getByText("18 of 18 hold")).toBeVisible();
  const [robots, expectationsCsv] = [
    await tester.downloadFile("Download"),
    await tester.downloadFile("Export expectations"),
  ];
  expect(runCli(["test", writeTempFile(robots), writeTempFile(expectationsCsv, "expected.csv")]).stdout).toContain(
    "18 of 18 expectations held",
  );
  await tester.getButton("Undo").click();
  await expect(page.getByText("0 of 18 hold")).toBeVisible();
});

test("a quick fix disallows a cell's directory for one crawler", async ({ tester }) => {
  await tester.fillInputs("User-agent: *\nDisallow: /old/", "/docs/a\n/docs/b\n/old/c");
  await tester.getCell(0, 3).click();
  await tester.getButton("Refuse this for GPTBot").click();
  await expect(tester.explanation).toContainText("Its folder Disallow: /docs/ flips 2 listed URLs");
  await tester.expectAccessible();
  await tester.getButton("Its folder").click();
  await tester.getButton("Apply").click();
  await tester.expectVerdicts(["PPPRPP", "PPPRPP", "RRRRRR"]);
});

test("a policy with an exception matches the CLI’s output, and can be undone", async ({ tester, page }) => {
  const robots =
    "User-agent: *\nContent-Signal: ai-train=yes\nDisallow: /a\n\nUser-agent: GPTBot\nUser-agent: ChatGPT-User\nAllow: /";
  const trainingHeading = page.getByRole("heading", { name: "Training:" });
  await tester.fillInputs(robots);
  await tester.getTab("AI access").click();
  await expect(trainingHeading).toHaveText(/^Training: mostly open to \d+ of \d+ crawlers and open to 1\.$/);

  await tester.getButton("Refuse training, keep search and assistants").click();
  await expect(page.locator("#consequence")).toContainText("also ends grounding in Gemini");
  await tester.getButton("Cancel").click();
  await page.getByRole("checkbox", { name: "Google-Extended" }).uncheck();
  await tester.expectAccessible();
  await tester.getButton("Preview the edit").click();
  await tester.getButton("Apply").click();
  await expect(trainingHeading).toHaveText(/^Training: refused to \d+ of \d+ crawlers by name and mostly open to 1\.$/);
  expect((await tester.downloadFile("Download")).toString()).toBe(
    runCli(["policy", writeTempFile(robots), "--refuse", "training", "--permit", "Google-Extended"]).stdout,
  );

  await tester.getButton("Undo").click();
  await expect(trainingHeading).toContainText("mostly open to");
  expect((await tester.downloadFile("Download")).toString()).toBe(robots);
});
