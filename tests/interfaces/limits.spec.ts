// Tests the release binary's memory use on worst-case input, and the limit errors of the npm package.

import { spawnSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import * as npm from "../../npm/dist/index.js";
import { prependRule, STRESS_CASES } from "../stress-cases.js";
import { BINARY_PATH, startApiServer, writeTempFile } from "../support.ts";

function runCliWithMemoryLimit(...args: string[]) {
  const limitCommand = process.platform === "linux" ? "ulimit -v 1048576;" : "";
  return spawnSync("sh", ["-c", `${limitCommand} exec "$0" "$@"`, BINARY_PATH, ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
}

for (const { name, generateRobots, target, allowed } of STRESS_CASES) {
  test(`${name}: every interface returns a result`, async () => {
    const [text, server] = [generateRobots(), await startApiServer()];
    const path = writeTempFile(text);
    expect(runCliWithMemoryLimit("check", path, target).status).toBe(allowed ? 0 : 1);
    expect(npm.isAllowed(npm.parseRobots(text), "*", target)).toBe(allowed);
    const response = await fetch(`${server.apiUrl}/check`, {
      method: "POST",
      body: JSON.stringify({ robots: text, path: target, fields: "allowed" }),
    }).finally(server.stop);
    expect(response.status).toBe(200);

    expect(JSON.parse(runCliWithMemoryLimit("lint", path, "-f", "json").stdout).findings.length).toBeLessThan(40);
    const { equivalent, complete, changes } = JSON.parse(
      runCliWithMemoryLimit("diff", path, writeTempFile(prependRule(text)), "-f", "json").stdout,
    );
    expect([equivalent, changes.length > 0 || !complete]).toEqual([false, true]);
  });
}

test("npm errors name the exceeded limit", () => {
  const oversizedTarget = `/${"a".repeat(40_000)}`;
  const agents = Array.from({ length: 201 }, (_, index) => `bot${index}`);
  expect(npm.decide(npm.parseRobots(""), "a", oversizedTarget).error).toContain("the limit is 32 KiB");
  expect(() => npm.diff(npm.parseRobots(""), npm.parseRobots(""), { agents })).toThrow("the limit is 200 agents");
  expect(() => npm.describe(npm.parseRobots("x\n".repeat(2_000_001)))).toThrow("the limit is 2,000,000 records");
});

test("a plain list of 3,000,000 URLs streams within 50 MiB", () => {
  test.skip(process.platform !== "linux", "requires ulimit -v");
  const script = `yes https://example.com/a | head -n 3000000 | (ulimit -v 51200; "$0" check "$1" --targets - -f csv) | wc -l`;
  expect(spawnSync("sh", ["-c", script, BINARY_PATH, writeTempFile("")], { encoding: "utf8" }).stdout.trim()).toBe(
    "3000001",
  );
});
