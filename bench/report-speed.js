// How quick and how large `assize view` is, in Chromium, on a made-up run folder of 4 kB for each sample.
// Usage: node bench/report-speed.js [SAMPLES] [OLDER], where OLDER is the main.js of another build to compare the first page with.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium as playwright } from "playwright-core";
import { chromium } from "../scripts/test-tools.js";
import { COMMAND, measure, scratch, target } from "./support.js";
import { sampleLines, startStub } from "./workload.js";

const SIZE = Number(process.argv[2] ?? 100_000);
const OLDER = process.argv[3];
/** Set VIEW_FOLDER to keep the run folder, and to use it again. */
const FOLDER = process.env.VIEW_FOLDER ?? join(scratch, "run");
const SEED_SIZE = 500;

/** A real run of `correctness` on 500 samples, whose lines are then repeated under other names. */
async function makeFolder() {
  const [input, stub] = [join(scratch, "samples.jsonl"), await startStub()];
  const lines = [...sampleLines(SEED_SIZE)].join("");
  writeFileSync(input, lines.replace(/"id":"|"task_id":"|totals_/g, "$&COPY_"));
  await measure([COMMAND, "score", input, "--out", FOLDER, ...stub.flags], { ASSIZE_CACHE_DIR: scratch });
  stub.stop();
  for (const name of ["results.jsonl", "assize-graded.jsonl", "assize-calls.jsonl"]) {
    const path = join(FOLDER, name);
    const pieces = readFileSync(path, "utf8").split("COPY");
    writeFileSync(path, "");
    for (let copy = 0; copy < SIZE / SEED_SIZE; copy++) {
      const moved = (_, line) => `"lines":[${copy * SEED_SIZE + Number(line)}]`;
      appendFileSync(path, pieces.join(`c${copy}`).replace(/"lines":\[(\d+)\]/g, moved));
    }
  }
  const path = join(FOLDER, "summary.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), samples: SIZE }));
}

/** Times each step from the browser. CPU time and memory are those of the server alone. */
async function visit(command, browse) {
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  let last = { at: performance.now(), cpu: 0 };
  const args = [command, "view", FOLDER, "--port", "0", "--rater", "bench"];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
  const stop = () => server.kill();
  process.on("exit", stop);
  const facts = (name) => readFileSync(`/proc/${server.pid}/${name}`, "utf8");
  const mib = () => Number(/VmHWM:\s*(\d+)/.exec(facts("status"))[1]) / 1024;
  async function step(name, action, done = "[aria-busy=false]") {
    await action();
    await page.locator(done).first().waitFor({ state: "attached" });
    const [user, system] = facts("stat").split(") ")[1].split(" ").slice(11, 13).map(Number);
    const now = { at: performance.now(), cpu: (user + system) / 100 };
    const [seconds, cpu] = [(now.at - last.at) / 1000, now.cpu - last.cpu];
    const [said = ""] = await page.locator("#samples [role=status]").allTextContents();
    console.log(
      `${name}: ${seconds.toFixed(2)} s, ${cpu.toFixed(2)} CPU s, ${mib().toFixed(0)} MiB; ${said}`,
    );
    last = { ...now, at: performance.now() };
    return seconds;
  }
  const first = await step(`${command === COMMAND ? "" : "older: "}start, and the first page`, async () => {
    const [url] = await once(server.stdout, "data");
    await page.goto(String(url).trim());
  });
  await browse?.(page, step);
  const peak = mib();
  stop();
  await page.close();
  return { first, peak };
}

async function useEverything(page, step) {
  const click = (selector) => () => page.dispatchEvent(selector, "click");
  const search = (text) => () => page.fill("[name=search]", text);
  await step("open the first row", click("[data-line] button"), ".detail");
  await step("the rest of the report", () => {}, "#samples:not([data-early])");
  await step("search for a few", search(`totals_c${Math.ceil(SIZE / SEED_SIZE) - 1}_49`));
  await step("open a row near the end", click("[data-line] button"), ".detail");
  await step("search for all, to the first rows", search("defaultdict"), '[data-line="1"]');
  await step("search for all, to the end", () => {});
  await step("sort by score", click('[data-sort="0"]'));
  await step("next page", click('[data-turn="1"]'));
  await step("sort by id", click('[data-sort="id"]'));
  await step("filter", () => page.selectOption("[name=against]", "near"));
  await step("the page for labelling", () => page.click('a[href$="/label"]'), "[data-sample]");
}

if (!existsSync(join(FOLDER, "summary.json"))) await makeFolder();
const browser = await playwright.launch({ executablePath: chromium() });
const { first, peak } = await visit(COMMAND, useEverything);
const older = OLDER && (await visit(OLDER));
await browser.close();
target(`the server's peak memory is ${peak.toFixed(0)} MiB (under 300)`, peak < 300);
if (older) {
  const share = first / older.first;
  target(`the first page takes ${share.toFixed(3)} of the older build's time (at most 0.1)`, share <= 0.1);
}
