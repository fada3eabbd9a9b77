// Installs and packages the crates outside the checkout.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createTempDirectory, REPOSITORY_ROOT } from "../support.ts";

test.describe.configure({ timeout: 900_000 });
// These builds run once, so optimisation is disabled to reduce compile time.
const env = {
  ...process.env,
  CARGO_TARGET_DIR: `${REPOSITORY_ROOT}/target/installs`,
  CARGO_PROFILE_DEV_OPT_LEVEL: "0",
  CARGO_PROFILE_DEV_DEBUG: "false",
};
const runCommand = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

test("cargo install builds the binary from a git URL", () => {
  const [repository, installRoot] = [createTempDirectory(), createTempDirectory()];
  for (const name of ["Cargo.toml", "Cargo.lock", "README.md", "LICENSE", "crates", "examples"])
    cpSync(`${REPOSITORY_ROOT}/${name}`, `${repository}/${name}`, { recursive: true });
  runCommand(
    repository,
    "sh",
    "-c",
    "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm copy",
  );
  // Cargo treats Git sources as immutable, so it would reuse stale builds of the workspace crates.
  runCommand(REPOSITORY_ROOT, "sh", "-c", "rm -rf target/installs/debug/.fingerprint/robots-tester*");
  runCommand(
    installRoot,
    "cargo",
    "install",
    "--locked",
    "--debug",
    "--git",
    `file://${repository}`,
    "--root",
    installRoot,
    "robots-tester",
  );
  expect(
    runCommand(installRoot, "bin/robots-tester", "check", `${REPOSITORY_ROOT}/examples/typical.txt`, "/account/help"),
  ).toContain("on line 5 decides");
});

test("the packaged crates build, and the example crawler needs only the core crate", () => {
  const packageNames = [
    "robots-tester-core",
    "robots-tester-text",
    "robots-tester-analysis",
    "robots-tester-url-lists",
    "robots-tester-access-logs",
    "robots-tester-batch",
    "robots-tester-api",
    "robots-tester-output",
    "robots-tester",
  ];
  // Cargo treats a packaged version as immutable, so a reused target directory would verify against a stale core.
  const targetDirectory = createTempDirectory();
  runCommand(
    REPOSITORY_ROOT,
    "cargo",
    "package",
    "--locked",
    "--allow-dirty",
    "--target-dir",
    targetDirectory,
    ...packageNames.flatMap((name) => ["--package", name]),
  );
  const cwd = createTempDirectory();
  runCommand(
    cwd,
    "sh",
    "-c",
    `tar xzf '${targetDirectory}'/package/robots-tester-core-*.crate && mv robots-tester-core-* core`,
  );
  mkdirSync(`${cwd}/src`);
  writeFileSync(
    `${cwd}/Cargo.toml`,
    '[package]\nname = "crawler"\nedition = "2024"\n[dependencies]\nrobots-tester-core = { path = "core" }',
  );
  cpSync(`${REPOSITORY_ROOT}/examples/typical.txt`, `${cwd}/src/typical.txt`);
  cpSync(`${REPOSITORY_ROOT}/examples/crawler.rs`, `${cwd}/src/main.rs`);
  cpSync(`${REPOSITORY_ROOT}/Cargo.lock`, `${cwd}/Cargo.lock`);
  expect(runCommand(cwd, "cargo", "run", "--quiet")).toContain("line");
});
