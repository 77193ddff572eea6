import { execFile } from "node:child_process";
import { get } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { rank } from "../../src/commands/rank/rank.js";
import { score } from "../../src/commands/score/score.js";
import { serve } from "../../src/commands/serve/serve.js";
import { ROOT } from "../support/files.js";
import { failure, stub } from "../support/stub.js";

async function start(options) {
  const { url, close } = await serve({ port: 0, ...options });
  onTestFinished(close);
  const post = async (body, { path = "score", headers = {}, signal = null } = {}) => {
    const response = await fetch(url + path, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
      signal,
    });
    return { status: response.status, ...(await response.json()) };
  };
  return { url, post };
}
const row = (code) => ({
  problem: "Write f(x). f(2) == 4",
  code: `def f(x):\n    ${code}`,
  tests: "assert f(3) == 6",
});

test("it gives what score gives, keeps exact values, and outlives a client that hangs up", async () => {
  const options = { judge: "none", metrics: ["tests", "verdict"] };
  const { url, post } = await start({ ...options, maxRequests: 1, maxQueue: 0, minTimeLimit: 600 });
  const samples = [row("return x"), row("return 2 * x")];
  const client = new AbortController();
  const stuck = post({ samples: [row("while 1: pass")] }, { signal: client.signal }).catch(() => {});
  const busy = (n) =>
    vi.waitFor(async () => expect((await (await fetch(`${url}health`)).json()).requests).toBe(n), 30_000);
  await busy(1);
  expect((await post({ samples })).status).toBe(429);
  client.abort();
  await Promise.all([stuck, busy(0)]);
  expect((await post({ samples })).results).toEqual((await score(samples, options)).results);
  expect((await post({ samples }, { path: "v1/rank" })).picks[0].index).toBe(1);
  const candidates = { problem: samples[0].problem, candidates: samples.map(({ code }) => code) };
  expect((await post({ ...candidates, metrics: "verdict" }, { path: "rank" })).best).toEqual(
    (await rank(candidates, { judge: "none" })).best,
  );
  for (const [bad, said] of [
    [{ candidates: [] }, '"candidates" must hold at least one.'],
    [{ candidates: ["x", 1] }, "candidates, row 2: it must be text."],
    [{ candidates: ["x"], environment: "/usr" }, 'Remove "environment".'],
    [{ candidates: ["x"], checkout: "/usr" }, "--checkout"],
  ])
    expect(await post(bad, { path: "rank" })).toMatchObject({
      status: 400,
      error: expect.stringContaining(said),
    });
  const exact = `{"metrics": "tests", "samples": [{"code": "def f(a, b): return repr(a) + repr(b)", "entry_point": "f",
    "tests": [{"args": [1.0, 12345678901234567891], "expected": "1.012345678901234567891"}]}]}`;
  expect((await post(exact)).results[0].scores.tests.value).toBe(1);

  const script = `import reward; print(reward.assize_reward(["p"] * 2, ["def f(): return 1", [{"content": "def f(): return 2"}]], tests=["assert f() == 2"] * 2))`;
  const env = { ...process.env, ASSIZE_URL: url };
  const { stdout } = await promisify(execFile)("python3", ["-Bc", script], {
    cwd: join(ROOT, "examples"),
    env,
  });
  expect(stdout).toBe("[0.0, 1.0]\n");
});

test("a request names no file or setting, and stays within the limits", async () => {
  const { url, post } = await start({ metrics: "bleu", maxSamples: 2, maxRequestMib: 1 });
  const samples = [{ code: "x", reference: "x" }];
  for (const extra of [
    { tasks: "t.jsonl" },
    { metrics: ["a.js"] },
    { sandbox: false },
    { samples: ["a.py"] },
  ])
    expect((await post({ samples, ...extra })).status).toBe(400);
  expect((await post({ samples: [...samples, { ...samples[0], Images: "a.png" }] })).error).toMatch(
    /row 2.*data URL/,
  );
  expect((await post({ samples: [{ code: ["a", "b", "c"] }] })).status).toBe(413);
  expect((await post({ samples: [{ code: "x".repeat(2 ** 20) }] })).status).toBe(413);
  expect((await post({ samples }, { headers: { origin: "null" } })).status).toBe(403);
  const renamed = await new Promise((resolve) =>
    get(`${url}health`, { headers: { host: "other.test" } }, resolve),
  );
  expect(renamed.statusCode).toBe(403);
  const api = await (await fetch(`${url}openapi.json`)).json();
  expect(api.components.schemas.Batch.properties.samples.items).toEqual({
    $ref: "#/components/schemas/Sample",
  });
});

test("tokens are required, a failing judge is tried again, and the cost limit spans requests", async () => {
  await expect(serve({ host: "0.0.0.0" })).rejects.toThrow("needs a token");
  const judge = await stub(({ index }) => (index === 0 ? failure(401, "bad key") : "3"));
  const { post } = await start({
    ...judge.options,
    token: "secret",
    maxCost: 0.25,
    price: { input: 0, output: 2000 },
  });
  const ask = (n, token = "secret") =>
    post({ samples: [row(`return ${n}`)] }, { headers: { authorization: `Bearer ${token}` } });
  expect([(await ask(0, "wrong")).status, (await ask(0)).status]).toEqual([401, 503]);
  const scores = [];
  for (let n = 0; n < 15; n++) scores.push((await ask(n)).results[0].scores.correctness);
  expect([scores[0].value, scores[14].cause]).toEqual([3, "budget"]);
});
