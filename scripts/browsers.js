// Locates the browser executables for the tests and benchmarks.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Returns the path of the first of `names` that exists in a directory of `PATH`. */
function findExecutable(...names) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

/** If this is undefined, Playwright uses the Chromium build that it downloads. */
export const chromiumPath = process.env.CHROMIUM ?? findExecutable("chromium", "chromium-browser", "google-chrome");
export const firefoxPath =
  process.env.FIREFOX ??
  findExecutable("firefox-esr", "firefox") ??
  ["/Applications/Firefox.app/Contents/MacOS/firefox"].find(existsSync);
