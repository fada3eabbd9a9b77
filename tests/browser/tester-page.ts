// The page object and its `tester` fixture, which fails the test on any console error or uncaught exception.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export class TesterPage {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByRole("textbox", { name: "robots.txt" });
  }
  get pathsInput() {
    return this.page.getByRole("textbox", { name: "Paths or URLs" });
  }
  get customAgentInput() {
    return this.page.getByRole("textbox", { name: "Your own user agent" });
  }
  get grid() {
    return this.page.getByRole("grid", { name: "Verdicts" });
  }
  get explanation() {
    return this.page.getByRole("region", { name: "Explanation" });
  }
  get summary() {
    return this.page.getByRole("region", { name: "Summary" });
  }
  get notice() {
    return this.page.locator("#notice");
  }
  get draftsToggle() {
    return this.page.locator("#drafts-title");
  }
  get listStatus() {
    return this.page.locator("#list-status");
  }
  get columnLabels() {
    return this.grid.getByRole("columnheader").locator("span");
  }

  getButton(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  getTab(name: string) {
    return this.page.getByRole("tab", { name });
  }

  /** `rowIndex` and `columnIndex` are zero-based, and exclude the headers. */
  getCell(rowIndex: number, columnIndex: number) {
    return this.grid
      .locator(`[aria-rowindex="${rowIndex + 2}"]`)
      .getByRole("gridcell")
      .nth(columnIndex);
  }

  async goto(url = "./") {
    await this.page.goto(url);
    await expect(this.columnLabels.first()).toBeVisible();
  }

  async fillInputs(robots: string, paths?: string) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(robots);
    if (paths !== undefined) await this.pathsInput.fill(paths);
  }

  /** Clicks the button `buttonName`, and gives the file chooser a file called `name` that contains `content`. */
  async chooseFile(buttonName: string, name: string, content: Buffer | string) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.getButton(buttonName).click()]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  /** Dispatches a drop event on `selector`. Each of `files` is a `[name, content]` pair. */
  async dropFiles(selector: string, ...files: [string, Buffer | string][]) {
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const { name, bytes } of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      files.map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] })),
    );
    await this.page.locator(selector).dispatchEvent("drop", { dataTransfer });
  }

  async pastePaths(text: string, mode: "replace" | "append" = "replace") {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.pathsInput.press(mode === "replace" ? "ControlOrMeta+a" : "ControlOrMeta+End");
    await this.pathsInput.press("ControlOrMeta+v");
  }

  async downloadFile(buttonName: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.getButton(buttonName).click()]);
    return readFileSync(await download.path());
  }

  async exportGrid(format: string) {
    await this.page.getByText("Export", { exact: true }).click();
    return (await this.downloadFile(format)).toString();
  }

  async createShareLink() {
    await this.getButton("Share").click();
    return this.page.getByLabel("Share link").inputValue();
  }

  /** `expectedRows` has one string per row, with one letter per cell: P (permitted), R (refused) or E (error). */
  async expectVerdicts(expectedRows: string[]) {
    const getVerdictInitials = (rowElements: Element[]) =>
      rowElements.map((row) =>
        [...row.querySelectorAll("[role=gridcell]")].map((cell) => cell.textContent[0]).join(""),
      );
    await expect
      .poll(() => this.grid.locator("#grid-body [role=row]").evaluateAll(getVerdictInitials))
      .toEqual(expectedRows);
  }

  async expectSaved() {
    await expect(this.page.getByText("Draft saved in this browser.")).toBeVisible();
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  }
}

export const test = base.extend<{ tester: TesterPage }>({
  tester: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    const tester = new TesterPage(page);
    await tester.goto();
    await use(tester);
    expect(errors).toEqual([]);
  },
});

export const TYPICAL_VERDICTS = ["PPPPPP", "RRRRRR", "RRRRRR", "PPPPPP", "PPPPPP"];
export { expect };
export const IMPORT_BUTTON_NAME = "Import a sitemap, CSV or list";
export const DEFAULT_AGENTS = ["MCP server", "PoliteCrawler", "Claude-User", "GPTBot", "ClaudeBot", "Googlebot"];
