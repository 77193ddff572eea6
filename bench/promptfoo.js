// Assize beside promptfoo: the same rows, the same stub, one call for each row, eight at once, and the results written to a file.
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { examplePackages } from "../scripts/test-tools.js";
import { measure, median, readLines, scoreAfresh, scratch, target } from "./support.js";
import { sampleAt, startStub } from "./workload.js";

const ROWS = 1000;
const ROUNDS = 3;
const CONCURRENCY = "8";
const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const packages = await examplePackages("promptfoo");
if (!packages) throw new Error("promptfoo is not installed. Run: node scripts/test-tools.js");
const stub = await startStub();
const rows = Array.from({ length: ROWS }, (_, index) => sampleAt(index));

/** The echo provider hands each row's answer to the grader, so the grader's is the only call. */
const config = {
  providers: ["echo"],
  prompts: ["{{response}}"],
  defaultTest: {
    options: { provider: { id: "openai:chat:stub", config: { apiBaseUrl: stub.url, apiKey: "none" } } },
    assert: [{ type: "llm-rubric", value: "The code does what this task asks: {{problem}}" }],
  },
  tests: rows.map(({ id, problem, response }) => ({ description: id, vars: { problem, response } })),
};
writeFileSync(join(scratch, "promptfooconfig.json"), JSON.stringify(config));

async function runPromptfoo() {
  const folder = mkdtempSync(join(scratch, "promptfoo-"));
  const results = join(folder, "results.jsonl");
  const usage = await measure(
    [
      ...["--import", fromRoot("test/support/offline.js")],
      join(packages, "promptfoo/dist/src/entrypoint.js"),
      ...["eval", "--no-table", "--no-progress-bar", "--max-concurrency", CONCURRENCY, "--output", results],
    ],
    {
      STUB_PORT: stub.port,
      PROMPTFOO_CONFIG_DIR: folder,
      PROMPTFOO_CACHE_PATH: join(folder, "cache"),
      PROMPTFOO_DISABLE_TELEMETRY: "1",
      PROMPTFOO_DISABLE_UPDATE: "1",
      PROMPTFOO_DISABLE_SHARING: "1",
      // Its lean install has no binary for SQLite, and finds ours here.
      NODE_PATH: fromRoot("node_modules"),
    },
  );
  return { ...usage, scored: readLines(results).filter(({ success }) => success).length };
}

async function runAssize() {
  const { summary, ...usage } = await scoreAfresh(rows, [...stub.flags, "--concurrency", CONCURRENCY]);
  return { ...usage, scored: summary.metrics.correctness.n };
}

async function checked(name, run) {
  const { cpu, mib, wall, scored } = await run();
  const calls = await stub.calls();
  if (calls !== ROWS || scored !== ROWS)
    throw new Error(`${name} made ${calls} calls and scored ${scored} of ${ROWS} rows`);
  console.log(`${name}: ${cpu.toFixed(2)} CPU s, ${mib.toFixed(0)} MiB, ${wall.toFixed(1)} s`);
  return { cpu, mib };
}

const { version } = JSON.parse(readFileSync(join(packages, "promptfoo/package.json"), "utf8"));
const shares = [];
for (let round = 0; round < ROUNDS; round++) {
  const theirs = await checked(`promptfoo ${version}`, runPromptfoo);
  const ours = await checked("Assize", runAssize);
  shares.push({ cpu: ours.cpu / theirs.cpu, memory: ours.mib / theirs.mib });
}
stub.stop();
const cpu = median(shares.map((share) => share.cpu));
const memory = median(shares.map((share) => share.memory));
target(`${ROWS} rows take ${cpu.toFixed(2)} of promptfoo's CPU (at most a third)`, cpu <= 1 / 3);
target(`${ROWS} rows take ${memory.toFixed(2)} of promptfoo's peak memory (at most half)`, memory <= 1 / 2);
