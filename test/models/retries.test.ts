import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { APICallError } from "@ai-sdk/provider";
import { expect, test } from "vitest";
import { score } from "../../src/index.js";
import { failureOfError } from "../../src/models/served/failures.js";
import { samples } from "../support/files.js";
import { chat, failure, listen, never, stub } from "../support/stub.js";

test.each([500, 529, 408, "hang up", "half a reply", "no answer"])("%s is tried again", async (kind) => {
  const judge = await stub(({ index }, response) => {
    if (index > 0) return "3";
    if (kind === "hang up") return response.destroy();
    if (kind === "half a reply")
      return new Promise((done) => response.write('{"choices"', () => done(response.destroy())));
    return kind === "no answer" ? never() : failure(kind, "Busy.");
  });
  const { summary } = await score(samples(1), { ...judge.options, timeout: 1 });
  expect(summary).toMatchObject({ status: "done", usage: { calls: 1 } });
});

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
])("a reply packed with %s is read", async (encoding, pack) => {
  const origin = await listen((_request, response) =>
    response.writeHead(200, { "content-encoding": encoding }).end(pack(JSON.stringify(chat("3").body))),
  );
  const options = { metrics: "correctness", judge: "compatible:stub", baseUrl: origin };
  expect((await score(samples(1), options)).summary.metrics.correctness.mean).toBe(3);
});

test("Retry-After holds back every call, not only the one that was refused", async () => {
  const judge = await stub(async ({ index }) =>
    index === 0 ? failure(429, "Slow down.", {}, { "retry-after": "1" }) : sleep(300, "3"),
  );
  const { summary } = await score(samples(6), { ...judge.options, concurrency: 2 });
  expect(summary.metrics.correctness.n).toBe(6);
  expect(judge.calls[2].at - judge.calls[0].at).toBeGreaterThanOrEqual(1000);
});

test("a wait is read in each of its forms", () => {
  const wait = (responseHeaders, responseBody = "") =>
    failureOfError(new APICallError({ message: "", url: "", statusCode: 429, responseHeaders, responseBody }))
      .retryAfterMs;
  expect([
    wait({ "retry-after-ms": "250", "retry-after": "9" }),
    wait({ "retry-after": "2" }),
    wait({}, '{"retryDelay": "1.5s"}'),
    wait({}),
  ]).toEqual([250, 2000, 1500, undefined]);
  expect(wait({ "retry-after": new Date(Date.now() + 600_000).toUTCString() })).toBeGreaterThan(500_000);
});

test("under a server's limit on parallel calls, the run slows down and loses nothing", async () => {
  const judge = await stub(async () =>
    judge.load.now > 3 ? failure(429, "Too many.", {}, { "retry-after-ms": "20" }) : sleep(20, "3"),
  );
  const { summary } = await score(samples(100), { ...judge.options, concurrency: 32 });
  expect(summary.metrics.correctness.n).toBe(100);
  expect(judge.calls.length).toBeLessThan(190);
});

test("--concurrency is the most calls in flight, repeats included", async () => {
  const judge = await stub(() => sleep(50, "3"));
  await score(samples(6), { ...judge.options, concurrency: 3, repeat: 3 });
  expect(judge.load.most).toBe(3);
});

test.each([
  failure(401, "Bad key."),
  failure(400, "API key not valid.", { status: "API_KEY_INVALID" }),
  failure(404, "No such model."),
])("$body.error.message stops at once", async (response) => {
  const judge = await stub(() => response);
  await expect(score(samples(50), { ...judge.options, concurrency: 2 })).rejects.toMatchObject({
    exitCode: 2,
  });
  expect(judge.calls.length).toBeLessThanOrEqual(2);
});

test.each([
  failure(429, "Quota.", { type: "insufficient_quota" }),
  failure(429, "Credit.", { code: "credit_balance_exhausted" }),
  failure(402, "Pay."),
  failure(400, "Your credit balance is too low."),
  failure(429, "Come back tomorrow.", {}, { "retry-after": "86400" }),
])("$body.error.message stops at once, and keeps what is done", async (response) => {
  const judge = await stub(({ index }) => (index < 3 ? "3" : response));
  const { summary } = await score(samples(50), { ...judge.options, concurrency: 1 });
  expect(summary).toMatchObject({
    status: "incomplete",
    metrics: { correctness: { n: 3, causes: { not_run: 47 } } },
  });
  expect(judge.calls).toHaveLength(4);
});

test("Gemini's per-minute quota is a rate limit", async () => {
  const limited = failure(429, "You exceeded your current quota.", {
    details: [{ quotaId: "RequestsPerMinute" }, { retryDelay: "0.1s" }],
  });
  const judge = await stub(({ index }) => (index === 0 ? limited : "3"));
  expect((await score(samples(1), judge.options)).summary.status).toBe("done");
});

test.each([failure(503, "Down."), failure(429, "Limited.", {}, { "retry-after": "0" })])(
  "$body.error.message for good ends the run without trying every sample",
  async (response) => {
    const judge = await stub(() => response);
    const { summary } = await score(samples(500), { ...judge.options, retries: 1 });
    expect(summary).toMatchObject({
      status: "incomplete",
      metrics: { correctness: { n: 0, unscored: 500, mean: null } },
    });
    expect(judge.calls.length).toBeLessThan(100);
  },
);

test("a server that rejects every request is a set-up error", async () => {
  const judge = await stub(() => failure(400, "Unknown field."));
  await expect(score(samples(50), judge.options)).rejects.toThrow(/rejects every request.*Unknown field/);
});

test("a stretch of samples that fail does not stop the others, and only they are asked again", async () => {
  let healed = false;
  const judge = await stub(({ number }) => (number < 12 && !healed ? failure(500, "Oops.") : "3"));
  const { summary } = await score(samples(30), { ...judge.options, retries: 0 });
  expect(summary).toMatchObject({
    status: "incomplete",
    metrics: { correctness: { n: 18, causes: { provider_error: 12 } } },
  });
  healed = true;
  expect((await score(samples(30), judge.options)).summary).toMatchObject({
    status: "done",
    usage: { calls: 12, cached: 18 },
  });
});

test("a firewall's page for one sample loses that sample; for every request, it is a set-up error", async () => {
  const page = { status: 403, body: "<html>Blocked</html>" };
  const picky = await stub(({ number }) => (number === 0 ? page : "3"));
  expect((await score(samples(5), picky.options)).summary.metrics.correctness).toMatchObject({
    n: 4,
    causes: { provider_error: 1 },
  });
  await expect(score(samples(5), (await stub(() => page)).options)).rejects.toMatchObject({ exitCode: 2 });
});

test("calls that wait for money heed Retry-After too", async () => {
  const judge = await stub(({ index }) =>
    index === 0 ? sleep(100, failure(429, "Wait.", {}, { "retry-after": "1" })) : "3",
  );
  await score(samples(4), { ...judge.options, price: { input: 1, output: 1 }, maxCost: 1 });
  expect(judge.calls[1].at - judge.calls[0].at).toBeGreaterThanOrEqual(1000);
});
