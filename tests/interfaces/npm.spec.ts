import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "@playwright/test";
import { decide, fetchStatus, isAllowed, isAllowedMany, parseRobots } from "../../npm/dist/index.js";
import { createTempDirectory, REPOSITORY_ROOT } from "../support.ts";

const robots = parseRobots("User-agent: *\nDisallow: /a");

test("invalid arguments throw an Error with the reason", () => {
  for (const [invalidCall, expectedMessage] of [
    [() => parseRobots(undefined), "must be a string, a Uint8Array or an ArrayBuffer, not undefined"],
    [() => parseRobots(new Uint8Array((16 << 20) + 1)), "has 16777217 bytes; the limit is 16 MiB"],
    [() => decide("User-agent: *", "a", "/"), "robots must be what parseRobots returns"],
    [() => decide(robots, null, "/"), "userAgent must be a string, not null"],
    [() => decide(robots, "a", "/", { reading: "bing" }), "the reading must be"],
    [() => decide(robots, "a", "/", { readng: "google" }), "unknown option readng"],
    [() => isAllowed(robots, "a", "ftp://x"), "only http and https"],
    [() => isAllowedMany(robots, "a", ["/", 3]), "targets[1] must be a string"],
    [() => isAllowed(robots, "https://example.com/a", "MyBot"), "the order is (robots, userAgent, target)"],
    [() => isAllowed(robots, new URL("https://example.com/a"), "MyBot"), "the order is (robots, userAgent, target)"],
    [
      () => parseRobots("https://example.com/robots.txt", "User-agent: *"),
      "the order is parseRobots(text, { origin: url })",
    ],
    [() => isAllowed(robots, "Googlebot,bingbot", "/a"), "“Googlebot,bingbot” names several agents"],
    [() => isAllowed(robots, "training", "/a"), "not a user agent; aiAccess returns"],
    [() => isAllowed(robots, "", "/a"), "the user agent is empty"],
    [() => parseRobots("", { origin: "example" }), "the origin must be"],
    [() => fetchStatus(42), "HTTP status"],
    [() => fetchStatus(500, { policy: "mine" }), "the fetch policy must be"],
    [() => fetchStatus(500, { failingForSeconds: -1 }), "0 or more"],
  ] as const) {
    expect(invalidCall).toThrow(Error);
    expect(invalidCall).toThrow(expectedMessage);
  }
  expect(isAllowed(robots, "a", "/a")).toBe(false);
});

test("accepts URL objects, and returns no verdict for another origin", () => {
  const robotsWithOrigin = parseRobots("User-agent: *\nDisallow: /a", {
    origin: new URL("https://example.com/robots.txt"),
  });
  const targets = [
    new URL("https://example.com/a"),
    "HTTPS://EXAMPLE.com:443/b",
    "/a",
    "http://example.com/b",
    "https://example.com.other.test/b",
  ];
  expect(isAllowedMany(robotsWithOrigin, "a", targets)).toEqual([false, true, false, null, null]);
  expect(() => isAllowed(robotsWithOrigin, "a", targets[3])).toThrow("is not on https://example.com");
  expect(decide(robotsWithOrigin, "a", targets[4]).error).toContain("is not on https://example.com");
});

test("maps each HTTP status class to an action", () => {
  const getActions = (options = {}) =>
    [200, 204, 301, 304, 403, 404, 429, 500, 503].map((status) => fetchStatus(status, options).action).join(" ");
  expect(getActions()).toBe(
    "obey-file obey-file fetch-all fetch-nothing fetch-all fetch-all fetch-all fetch-nothing fetch-nothing",
  );
  expect(getActions({ policy: "polite-crawler", copyAgeSeconds: 3600 })).toBe(
    "obey-file obey-file fetch-all obey-copy fetch-all fetch-all obey-copy obey-copy obey-copy",
  );
});

test("a batch returns each verdict at the index of its target", () => {
  expect(isAllowedMany(robots, "a", [])).toEqual([]);
  expect(isAllowedMany(robots, "a", ["/a", "", "ftp://x", "/b"])).toEqual([false, null, null, true]);
  expect(isAllowedMany(robots, "a", ["/b\n/a", "/a"])).toEqual([true, false]);
});

test("parsing 100,000 files needs no manual deallocation, and old handles stay valid", () => {
  const script = `
    import { isAllowed, parseRobots } from "${REPOSITORY_ROOT}/npm/dist/index.js";
    const padding = "#".repeat(20_000), firstHandle = parseRobots("User-agent: *\\nDisallow: /");
    let disallowedCount = Number(!isAllowed(firstHandle, "a", "/"));
    for (let index = 0; index < 100_000; index++) {
      const handle = parseRobots("User-agent: *\\nDisallow: /" + index + padding);
      disallowedCount += !isAllowed(handle, "a", "/" + index);
    }
    const isWithinMemoryLimit = process.resourceUsage().maxRSS < 500_000;
    console.log(JSON.stringify([disallowedCount, isAllowed(firstHandle, "a", "/"), isWithinMemoryLimit]));`;
  expect(JSON.parse(execFileSync("node", ["--input-type=module", "-e", script], { encoding: "utf8" }))).toEqual([
    100_001,
    false,
    true,
  ]);
});

test("extracts the product token from real User-Agent headers", () => {
  const crawlers: { pattern: string; instances: string[] }[] = createRequire(import.meta.url)("crawler-user-agents");
  const normalizeToken = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
  const results = crawlers.flatMap(({ pattern, instances }) =>
    instances.map((userAgent) => {
      // A few instances consist of a URL only, which `decide` rejects as a user agent.
      if (/^https?:\/\/(?!.* [([])/i.test(userAgent)) return false;
      // These two consist of several bare names, which `decide` rejects as a list.
      if (/^(daumoa,|YahooCacheSystem; )/.test(userAgent)) return false;
      // The token is correct if it contains, or is contained in, the text that the crawler's `pattern` matches.
      const [token, matchedText] = [
        decide(robots, userAgent, "/").productToken,
        new RegExp(pattern).exec(userAgent)![0],
      ].map(normalizeToken);
      return token !== "" && (matchedText.includes(token) || token.includes(matchedText));
    }),
  );
  expect(results.filter(Boolean).length / results.length).toBeGreaterThan(0.935);
});

test("the tarball runs under import, require, Jest, Vite, esbuild and a browser, and passes strict tsc", async ({
  page,
}) => {
  const cwd = createTempDirectory();
  const runCommand = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd, encoding: "utf8" }).trim();
  writeFileSync(`${cwd}/package.json`, '{"type":"module"}');
  runCommand(
    "npm",
    "install",
    "--offline",
    runCommand("npm", "pack", "--silent", "--ignore-scripts", `${REPOSITORY_ROOT}/npm`),
  );
  const esmSource = `import { decide, parseRobots } from "robots-tester";
    const result = decide(parseRobots("User-agent: *\\nDisallow: /a"), "Bot", "/a");
    console.log("error" in result ? result.error : String(result.matchedRule?.lineNumber));`;
  writeFileSync(`${cwd}/use.js`, esmSource);
  writeFileSync(
    `${cwd}/typed.ts`,
    `${esmSource}\n// @ts-expect-error: the result type must not be any\nresult.missingProperty;`,
  );
  expect(runCommand("node", "use.js")).toBe("2");
  runCommand(
    `${REPOSITORY_ROOT}/node_modules/.bin/esbuild`,
    "use.js",
    "--bundle",
    "--outfile=bundle.cjs",
    "--log-level=error",
  );
  expect(runCommand("node", "bundle.cjs")).toBe("2");
  const commonJsSource = esmSource.replace(/import (.*) from (.*);/, "const $1 = require($2);");
  writeFileSync(`${cwd}/use.cjs`, commonJsSource);
  expect(runCommand("node", "--no-experimental-require-module", "use.cjs")).toBe("2");
  writeFileSync(
    `${cwd}/use.test.cjs`,
    `${commonJsSource}\ntest("returns a verdict", () => expect(result.allowed).toBe(false));`,
  );
  runCommand(`${REPOSITORY_ROOT}/node_modules/.bin/jest`, "--silent");
  writeFileSync(`${cwd}/index.html`, '<script type="module" src="./use.js"></script>');
  runCommand(`${REPOSITORY_ROOT}/node_modules/.bin/vite`, "build", "--no-minify", "--logLevel", "error");
  const viteBundle = readFileSync(`${cwd}/dist/assets/${readdirSync(`${cwd}/dist/assets`)[0]}`, "utf8");
  await page.goto("about:blank");
  const [viteMessage] = await Promise.all([
    page.waitForEvent("console"),
    page.addScriptTag({ content: viteBundle, type: "module" }),
  ]);
  expect(viteMessage.text()).toBe("2");
  // Emulates Cloudflare Workers, where importing a .wasm file yields a compiled WebAssembly.Module.
  const workersSource = readFileSync(`${cwd}/node_modules/robots-tester/dist/workers.js`, "utf8");
  const moduleDeclaration =
    'const $1 = new WebAssembly.Module(process.getBuiltinModule("fs").readFileSync("node_modules/robots-tester/dist/engine.wasm"));';
  writeFileSync(`${cwd}/workers.js`, workersSource.replace(/import (\w+) from "\.\/engine\.wasm";/, moduleDeclaration));
  writeFileSync(`${cwd}/worker.js`, esmSource.replace("robots-tester", "./workers.js"));
  expect(runCommand("node", "worker.js")).toBe("2");
  runCommand(`${REPOSITORY_ROOT}/node_modules/.bin/tsc`, "--strict", "--noEmit", "--module", "nodenext", "typed.ts");

  const entrySource = readFileSync(`${cwd}/node_modules/robots-tester/dist/index.js`);
  await page.route("**/entry.js", (route) => route.fulfill({ body: entrySource, contentType: "text/javascript" }));
  await page.route("**/plain.html", (route) =>
    route.fulfill({
      body: `<script type="module">${esmSource.replace("robots-tester", "./entry.js")}</script>`,
      contentType: "text/html",
    }),
  );
  const [message] = await Promise.all([page.waitForEvent("console"), page.goto("plain.html")]);
  expect(message.text()).toBe("2");
});
