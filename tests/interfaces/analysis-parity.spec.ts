import { expect, test } from "@playwright/test";
import { diff, fix, fixAndReport, lint, parseRobots } from "../../npm/dist/index.js";
import { runCli, writeTempFile } from "../support.ts";

const CONFLICTING_RULES_ROBOTS = "User-agent: *\nAllow: /\n\nUser-agent: *\nDisallow: /\n";

test("the CLI and npm return the same lint and diff results", () => {
  const [lintOutput, diffOutput] = [
    runCli(["lint", writeTempFile(CONFLICTING_RULES_ROBOTS), "-f", "json"]),
    runCli([
      "diff",
      writeTempFile(CONFLICTING_RULES_ROBOTS),
      writeTempFile("User-agent: *\nDisallow: /a"),
      "--targets",
      writeTempFile("/a\n/b"),
      "-f",
      "json",
    ]),
  ];
  expect([lintOutput.status, diffOutput.status]).toEqual([1, 1]);
  expect(JSON.parse(lintOutput.stdout)).toEqual(lint(parseRobots(CONFLICTING_RULES_ROBOTS)));
  expect(JSON.parse(diffOutput.stdout)).toEqual(
    diff(parseRobots(CONFLICTING_RULES_ROBOTS), parseRobots("User-agent: *\nDisallow: /a"), { targets: ["/a", "/b"] }),
  );
  expect(JSON.parse(diffOutput.stdout)).toMatchObject({
    equivalent: false,
    complete: true,
    changes: [{ example: "/a", after: { allowed: false } }],
    targets: { total: 2, flipped: 1 },
  });
  expect(runCli(["diff", writeTempFile(CONFLICTING_RULES_ROBOTS), writeTempFile("")]).status).toBe(0);
});

test("the CLI and npm apply the fail-on, ignore and tidy options identically", () => {
  const text = "User-agent: *\nDisallow: /a/\nDisallow: /a/b\nNoindex: /c\n";
  for (const [flags, options, expectedStatus] of [
    [[], {}, 0],
    [["--fail-on", "warning"], { failOn: "warning" }, 1],
    [["--fail-on", "warning", "--ignore", "noindex-ignored"], { failOn: "warning", ignore: ["noindex-ignored"] }, 0],
  ] as const) {
    const cliOutput = runCli(["lint", writeTempFile(text), "-f", "json", ...flags]);
    const npmResult = lint(parseRobots(text), options);
    expect([cliOutput.status, JSON.parse(cliOutput.stdout), npmResult.failed]).toEqual([
      expectedStatus,
      npmResult,
      expectedStatus === 1,
    ]);
  }
  expect(() => lint(parseRobots(text), { ignore: ["noindex"] })).toThrow("is not a code");

  const decodeUtf8 = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
  expect([runCli(["lint", "-", "--fix"], text).stdout, decodeUtf8(fix(parseRobots(text)))]).toEqual([text, text]);
  const fixResult = fixAndReport(parseRobots(text), { tidy: true });
  expect(runCli(["lint", "-", "--fix", "--tidy"], text)).toMatchObject({
    stdout: decodeUtf8(fixResult.bytes),
    stderr: `note: ${fixResult.note}\n`,
  });
  expect([decodeUtf8(fixResult.bytes), fixResult.fixes, fixResult.complete]).toEqual([
    text.replace("Disallow: /a/b\n", ""),
    1,
    true,
  ]);
});

test("npm rejects comma-separated agents", () => {
  const disallowAllRobots = "User-agent: Googlebot\nDisallow: /";
  expect(() => diff(parseRobots(""), parseRobots(disallowAllRobots), { agents: ["Googlebot,bingbot"] })).toThrow(
    "several agents",
  );
});
