/** Patches in the commands that stand on `score`, each on a small repository. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { compare } from "../../src/commands/compare/compare.js";
import { rank } from "../../src/commands/rank/rank.js";
import { serve } from "../../src/commands/serve/serve.js";
import { judge } from "../compare/support.js";
import { launchBrowser } from "../support/browser.js";
import { lacks, ROOT, scratch } from "../support/files.js";
import { commitAll, folderWith, git, PYTHON_PROJECT, TYPESCRIPT_PROJECT } from "../support/repositories.js";

const { files, problem, patches, hidden } = PYTHON_PROJECT;
const SLOW = 120_000;

test(
  "rank picks the patch that fixes the bug, at a commit, and leaves the repository alone",
  async () => {
    const checkout = folderWith(files);
    const baseCommit = commitAll(checkout);
    folderWith({ "shop/prices.py": "work in progress\n" }, checkout);
    const candidates = [
      patches.stale,
      patches.breaking,
      `This fixes it:\n\`\`\`diff\n${patches.right}\`\`\``,
      patches.idle,
    ];
    const { best, results } = await rank({ problem, checkout, baseCommit, candidates }, { judge: "none" });
    expect(best).toMatchObject({ index: 2, raw: candidates[2] });
    expect(results[0].scores.verdict).toMatchObject({
      value: 0,
      reason: expect.stringContaining("Hunk 1 of shop/prices.py"),
    });
    expect(results[1].scores.verdict.patch.broke).toEqual([
      expect.objectContaining({ name: expect.stringContaining("test_average") }),
    ]);
    expect(git(checkout, "status", "--porcelain", "--ignored")).toBe(" M shop/prices.py\n");
  },
  SLOW,
);

test(
  "rank does the same in TypeScript",
  async () => {
    const { files, problem, patches } = TYPESCRIPT_PROJECT;
    const task = { problem, checkout: folderWith(files), environment: ROOT };
    const { best, results } = await rank(
      { ...task, candidates: [patches.breaking, patches.right] },
      { judge: "none" },
    );
    expect(best.index).toBe(1);
    expect(results[0].scores.verdict.patch.broke).toHaveLength(1);
  },
  SLOW,
);

test(
  "compare --evidence decides what running shows, and tells the judge the rest",
  async () => {
    const { options, calls } = await judge(() => '{"verdict": "A", "reason": "r"}');
    const task = { problem, checkout: folderWith(files), ...hidden, test_command: "echo hidden; exit 1" };
    const { right, stale, breaking, idle } = patches;
    const pairs = [
      [stale, right],
      [right, breaking],
      [breaking, idle],
    ].map(([a, b]) => ({ ...task, a, b }));
    const { results } = await compare(pairs, { ...options, evidence: true });
    expect(results).toMatchObject([
      { winner: "b", by: "evidence", reason: expect.stringContaining("a is wrong. Hunk 1") },
      { winner: "a", by: "evidence", reason: expect.stringContaining("b falls short. It breaks 1 test") },
      { by: "judge" },
    ]);
    expect(calls).toHaveLength(2);
    expect(calls[0].prompt).toContain("It breaks 1 test");
    expect(calls[0].prompt).not.toContain("test_empty");
  },
  SLOW,
);

test(
  "compare takes two models' samples, pairs for hidden tests, and no missing checkout",
  async () => {
    const tasks = [{ task_id: "t", problem, checkout: folderWith(files), ...hidden }];
    const whole = {
      "shop/prices.py": files["shop/prices.py"].replace("/ len(prices)", "/ (len(prices) or 1)"),
    };
    const samples = [
      { task_id: "t", model: "x", patch: patches.breaking },
      { task_id: "t", model: "y", files: whole },
    ];
    const byEvidence = await compare(samples, { tasks, evidence: true, judge: "none" });
    expect(byEvidence.results).toMatchObject([{ winner: "b", by: "evidence" }]);
    const pair = { a: patches.idle, b: patches.right };
    const byTests = await compare(
      [
        { ...tasks[0], task_id: "own", ...pair },
        { task_id: "t", ...pair },
      ],
      { tasks, metrics: "tests" },
    );
    expect(byTests.results.map(({ winner }) => winner)).toEqual(["b", "b"]);
    await expect(
      compare([{ problem, ...pair, checkout: "gone" }], { evidence: true, judge: "none" }),
    ).rejects.toThrow(/row 1: the checkout \S+gone does not exist/);
  },
  SLOW,
);

test(
  "a request may name the server's checkouts, and no other folder",
  async () => {
    const [shop, other] = [folderWith(files), folderWith(files)];
    const { url, close } = await serve({
      port: 0,
      judge: "none",
      metrics: "tests",
      checkout: `shop=${shop}`,
    });
    onTestFinished(close);
    const post = async (body) => {
      const headers = { "content-type": "application/json" };
      const response = await fetch(`${url}rank`, { method: "POST", headers, body: JSON.stringify(body) });
      return { status: response.status, ...(await response.json()) };
    };
    const samples = [patches.breaking, patches.right].map((patch) => ({ task_id: "t", patch }));
    for (const named of [{ checkout: "shop" }, { repo: "shop" }, { checkout: shop }]) {
      const { picks, results } = await post({
        samples,
        tasks: [{ task_id: "t", problem, ...hidden, ...named }],
      });
      expect([picks[0].index, results[0].scores.tests.patch.broke.length]).toEqual([1, 1]);
    }
    for (const checkout of [other, join(shop, "tests"), "../shop", "src"])
      for (const body of [
        { samples: [{ ...samples[0], ...hidden, checkout }] },
        { samples, tasks: [{ task_id: "t", ...hidden, checkout }] },
      ])
        expect(await post(body)).toMatchObject({
          status: 400,
          error: expect.stringMatching(/row 1: the (server has no )?checkout/),
        });
    expect(await (await fetch(`${url}openapi.json`)).text()).toMatch(
      /"base_commit".*"weakened"|"weakened".*"base_commit"/s,
    );
  },
  SLOW,
);

test.skipIf(lacks("Chromium", chromium()))(
  "the report shows the diff, and the tests that it broke and weakened",
  async () => {
    const out = scratch();
    const rows = ["right", "cheating"].map((id) => ({ id, problem, patch: patches[id] }));
    const edit =
      "shop/prices.py\n```\n<<<<<<< SEARCH\n    return sum(prices)\n=======\n    return 1\n>>>>>>> REPLACE\n```";
    await rank([...rows, { id: "edit", problem, patch: edit }], {
      checkout: folderWith(files),
      metrics: "evidence",
      out,
    });
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(pathToFileURL(join(out, "report.html")).href);
    await page
      .getByRole("row", { name: /cheating/ })
      .last()
      .click();
    const text = await page.locator(".detail:visible").innerText();
    expect(text).toMatch(
      /Patch\n.*\+ {4}return 0\n.*Changes 2 files.*\nbroke test_average.*\nweakened .*test_average.*It breaks tests that passed before.\s+−0\.\d/is,
    );
    await page.goto(`${page.url().split("#")[0]}#sample=3`);
    await page.getByText("As it was written").waitFor();
    expect(await page.locator(".detail").innerText()).toMatch(
      /- {4}return sum\(prices\)\n+\+ {4}return 1\n.*\nbroke test_total/s,
    );
  },
  SLOW,
);
