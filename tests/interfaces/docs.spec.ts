// Runs the `js` blocks of the docs. Each console.log call is followed by its expected output, as a comment.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createTempDirectory, REPOSITORY_ROOT } from "../support.ts";

for (const documentPath of ["docs/libraries.md", "npm/README.md"]) {
  test(`the JavaScript examples in ${documentPath} print the documented output`, () => {
    const cwd = createTempDirectory();
    mkdirSync(`${cwd}/node_modules`);
    symlinkSync(`${REPOSITORY_ROOT}/npm`, `${cwd}/node_modules/robots-tester`);
    const env = { ...process.env, FORCE_COLOR: "0" };

    const blocks = [...readFileSync(`${REPOSITORY_ROOT}/${documentPath}`, "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    expect(blocks).not.toEqual([]);
    for (const [, source] of blocks) {
      const { stdout, stderr } = spawnSync("node", ["--input-type=module"], {
        cwd,
        env,
        input: source,
        encoding: "utf8",
      });
      const expectedLines = source
        .matchAll(/; \/\/ (.*)/g)
        .map((match) => match[1])
        .toArray();
      expect([stdout.trimEnd().split("\n"), stderr]).toEqual([expectedLines, ""]);
    }
  });
}
