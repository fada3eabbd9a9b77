import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startApiServer } from "../support.ts";

let server: Awaited<ReturnType<typeof startApiServer>>;
test.beforeAll(async () => void (server = await startApiServer()));
test.afterAll(() => server.stop());

test("peak memory stays under 1 GiB with large concurrent request bodies", async () => {
  test.skip(process.platform !== "linux", "requires /proc");
  const postBody = async (body: Buffer) =>
    (await fetch(`${server.apiUrl}/check?path=/&unwrap`, { method: "POST", body })).status;
  expect(await postBody(Buffer.from(`{"robots":[${"0,".repeat(48e6)}0]}`))).toBe(400);
  const largeBody = Buffer.from(JSON.stringify({ robots: `User-agent: *\n${"Disallow: /a/b\n".repeat(1.1e6)}` }));
  expect(new Set(await Promise.all(Array.from({ length: 32 }, () => postBody(largeBody))))).toEqual(new Set([200]));
  expect(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))![1])).toBeLessThan(1 << 20);
});
