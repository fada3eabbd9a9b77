import { readFileSync } from "node:fs";
import { CORPUS_DIRECTORY } from "../support.ts";
import { expect, test } from "./tester-page.ts";

test("highlights syntax, and annotates invalid lines with the reason", async ({ tester, page }) => {
  await tester.fillInputs("Disallow: /early\nUser-agent: *\nAllow: /🍞日本 # bread");
  await expect(page.locator(".line-invalid")).toHaveAttribute("data-note", /before the first User-agent/i);
  await expect(page.locator(".token-agent")).toHaveText("*");
  await expect(page.locator(".token-comment")).toHaveText("# bread");
});

test("opens a file from the file chooser or by drag and drop", async ({ tester }) => {
  await tester.chooseFile("Open", "robots.txt", "User-agent: *\nDisallow: /blog");
  await tester.expectVerdicts(["PPPPPP", "PPPPPP", "PPPPPP", "PPPPPP", "RRRRRR"]);
  await tester.dropFiles(".cm-content", ["robots.txt", "User-agent: *\nDisallow: /$"]);
  await tester.expectVerdicts(["RRRRRR", "PPPPPP", "PPPPPP", "PPPPPP", "PPPPPP"]);
  await expect(tester.editor).toHaveText("User-agent: *Disallow: /$");
});

for (const fileName of ["www.uber.com.txt", "docs.oracle.com.txt"]) {
  test(`${fileName} can be opened and edited, and selecting a cell scrolls to its rule`, async ({ tester, page }) => {
    test.skip(!CORPUS_DIRECTORY, "ROBOTS_CORPUS is not set");
    const robots = readFileSync(`${CORPUS_DIRECTORY}/robots/${fileName}`);
    const paths = [...robots.toString().matchAll(/^disallow: (\/[\w/-]+)\s*$/gim)].map((match) => match[1]);
    const samplePaths = [paths.at(-1), paths[paths.length >> 1]];
    await tester.chooseFile("Open", fileName, robots);
    await tester.pathsInput.fill(samplePaths.join("\n"));
    await tester.editor.pressSequentially("# typed\n");
    for (const [rowIndex, path] of samplePaths.entries()) {
      await tester.getCell(rowIndex, 1).click();
      await expect(page.locator(".line-deciding")).toContainText(path!);
      await expect(page.locator(".line-deciding")).toBeInViewport();
    }
  });
}

test("editing keys work in a long file, and Find matches lines that are not rendered", async ({ tester, page }) => {
  await tester.fillInputs(`User-agent: *\n${"# filler\n".repeat(3000)}Disallow: /Needle`);
  for (const key of [
    "Backspace",
    "Enter",
    "x",
    "Backspace",
    "Backspace",
    "e",
    "ControlOrMeta+Home",
    "Delete",
    "u",
    "ControlOrMeta+f",
  ])
    await page.keyboard.press(key);
  await page.keyboard.type("needle\n");
  await expect(page.locator(".cm-searchMatch-selected")).toBeInViewport();
  expect((await tester.downloadFile("Download")).toString()).toBe(
    `user-agent: *\n${"# filler\n".repeat(3000)}Disallow: /Needle`,
  );
  await tester.editor.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  expect((await tester.downloadFile("Download")).length).toBe(0);
});

test("supports search and replace, and the standard key bindings", async ({ tester, page }) => {
  await tester.fillInputs("User-agent: *\nDisallow: /old/a\nDisallow: /old/b", "/new/a\n/new/b");
  await tester.getButton("Find").click();
  await page.keyboard.type("/old/");
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially("/new/");
  await tester.expectAccessible();
  await tester.getButton("replace all").click();
  await tester.expectVerdicts(["RRRRRR", "RRRRRR"]);
  await page.keyboard.press("Escape");
  await expect(tester.editor).toBeFocused();
  for (const key of ["ControlOrMeta+End", "Alt+ArrowUp", "ControlOrMeta+/"]) await page.keyboard.press(key);
  expect((await tester.downloadFile("Download")).toString()).toBe(
    "User-agent: *\n# Disallow: /new/b\nDisallow: /new/a",
  );
});

test("underlines the span of a finding, and shows its message on hover", async ({ tester, page }) => {
  await tester.fillInputs("# 🍞\nUser-agent: *\nDisalow: /a # keep");
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("Disalow");
  await page.locator(".cm-lintRange-warning").hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText(
    "A field is misspelt. Disalow is not how Disallow is spelt",
  );
  await tester.getButton("Fix: Write Disallow").click();
  await tester.getButton("Apply").click();
  await expect(tester.editor).toContainText("Disallow: /a # keep");
  await expect(tester.grid).toBeVisible();
});

test("completes fields and crawler tokens", async ({ tester, page }) => {
  await tester.fillInputs("# start\n");
  for (const [prefix, completion] of [
    ["us", "User-agent"],
    ["gpt", "GPTBot"],
    ["\ndis", "Disallow"],
  ]) {
    await page.keyboard.type(prefix);
    await page.getByRole("listbox", { name: "Completions" }).getByRole("option", { name: completion }).click();
  }
  expect((await tester.downloadFile("Download")).toString()).toBe("# start\nUser-agent: GPTBot\nDisallow: ");
});
