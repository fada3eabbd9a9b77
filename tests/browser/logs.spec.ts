import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { REPOSITORY_ROOT, runCli, writeTempFile } from "../support.ts";
import { expect, test } from "./tester-page.ts";

const ROBOTS = "User-agent: *\nDisallow: /account/";
const [LOG_PATH, IP_RANGES_PATH] = [
  `${REPOSITORY_ROOT}/tests/logs/access.log`,
  `${REPOSITORY_ROOT}/tests/logs/gptbot.json`,
];

test("dropped logs are analysed, results update on edits, and exports match the CLI’s output", async ({
  tester,
  page,
}) => {
  await tester.fillInputs(ROBOTS, "/");
  await tester.getTab("Logs").click();
  const compressedLog = gzipSync(readFileSync(LOG_PATH));
  await tester.dropFiles("#panel-logs", ["access.log", readFileSync(LOG_PATH)], ["access.log.1.gz", compressedLog]);
  await expect(
    page.getByRole("heading", { name: "1 of 3 crawlers fetched refused pages between 1 and 3 December 2026." }),
  ).toBeVisible();

  await tester.getButton("GPTBot").click();
  await tester.chooseFile("Check against address ranges", "gptbot.json", readFileSync(IP_RANGES_PATH));
  await page.getByLabel("Since (UTC)").fill("2026-12-01");
  await expect(page.getByText("are left out")).toBeVisible();
  await expect(page.getByText("2 forged")).toBeVisible();
  await tester.expectAccessible();
  for (const format of ["CSV", "JSON", "Markdown"]) {
    const args = [
      "logs",
      writeTempFile(ROBOTS),
      LOG_PATH,
      writeTempFile(compressedLog, "1.gz"),
      "--since",
      "2026-12-01",
      "--ranges",
      `GPTBot=${IP_RANGES_PATH}`,
      "-f",
      format,
    ];
    expect((await tester.downloadFile(`Export ${format}`)).toString()).toBe(runCli(args).stdout);
  }

  await tester.fillInputs(`${ROBOTS}\nDisallow: /blog/`);
  await expect(page.getByRole("heading", { name: "2 of 3 crawlers" })).toBeVisible();
  await tester.getButton("/account/orders").click();
  await expect(page.locator(".line-deciding")).toHaveText("Disallow: /account/");
});

test("log parsing can be cancelled and does not block typing, and a file that is not a log is rejected", async ({
  tester,
  page,
}) => {
  await tester.getTab("Logs").click();
  const [worker] = await Promise.all([
    page.waitForEvent("worker"),
    tester.chooseFile("Open access logs", "notes.txt", "Dear diary"),
  ]);
  await expect(page.getByText("this is not an access log")).toBeVisible();
  await worker.evaluate(() => {
    FileReaderSync.prototype.readAsArrayBuffer = () => {
      for (;;);
    };
  });
  await tester.chooseFile("Open access logs", "endless.log", readFileSync(LOG_PATH));
  await tester.fillInputs("User-agent: *\nDisalow: /a");
  await expect(tester.getTab("Problems 1")).toBeVisible();
  await tester.getButton("Cancel").click();
  await tester.chooseFile("Open access logs", "access.log", readFileSync(LOG_PATH));
  await expect(page.getByRole("heading", { name: "of 3 crawlers" })).toBeVisible();
});
