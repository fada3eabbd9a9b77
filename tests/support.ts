// Paths, temporary files and runners for the release binary.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const CORPUS_DIRECTORY = process.env.ROBOTS_CORPUS;
export const REPOSITORY_ROOT = join(import.meta.dirname, "..");
export const BINARY_PATH = join(
  process.env.CARGO_TARGET_DIR ?? join(REPOSITORY_ROOT, "target"),
  "release",
  "robots-tester",
);

export function runCli(args: string[], stdin?: string | Buffer) {
  return spawnSync(BINARY_PATH, args, { input: stdin, encoding: "utf8", maxBuffer: 1 << 30 });
}

const tempRoot = mkdtempDisposableSync(join(tmpdir(), "robots-tester-"));
process.on("exit", () => tempRoot.remove());

export function createTempDirectory() {
  return mkdtempSync(join(tempRoot.path, "case-"));
}

/** Writes `content` to `fileName` in a new temporary directory, and returns the path. */
export function writeTempFile(content: string | Buffer, fileName = "robots.txt") {
  const path = join(createTempDirectory(), fileName);
  writeFileSync(path, content);
  return path;
}

/** Starts `robots-tester serve` on a free port. */
export async function startApiServer() {
  const child = spawn(BINARY_PATH, ["serve", "--port", "0"]);
  const [firstLine] = await once(child.stdout, "data");
  const origin = String(firstLine).trim().replace("Listening on ", "");
  return { pid: child.pid, apiUrl: `${origin}/api/robots-txt`, stop: () => child.kill() };
}
