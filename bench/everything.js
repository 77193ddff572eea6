// Every feature through every door, on a small input and a large one, each beside its floor. It needs Linux and Redis.
//   node bench/everything.js [--doors=library,command,http,queue] [--sizes=small,large,goal] [--seed=N] [PATTERN...]
// A pattern chooses features by name, such as "tests .*". The seed draws the inputs. `everything/features.js` lists them all.
// Each door first makes one call that is not timed, on an input of its own; no timed call finds its work in a cache.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { addToolchainsToPath } from "../scripts/test-tools.js";
import { closeDoors, DOORS } from "./everything/doors.js";
import { FEATURES, STUB } from "./everything/features.js";
import { startJudge } from "./everything/judge.js";
import { adoptOrphans, metered } from "./everything/meter.js";
import { scratch, target, writeLines } from "./support.js";

/** A few real samples are unscored, or fail an example that has several right answers. */
const LEAST_SHARE = 2 / 3;
/** The kernel counts CPU time in hundredths of a second. */
const LEAST_CPU = 0.01;

adoptOrphans();
addToolchainsToPath();
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    doors: { type: "string", default: Object.keys(DOORS).join() },
    sizes: { type: "string", default: "small,large,goal" },
    seed: { type: "string", default: "1" },
  },
});
const judge = await startJudge();

async function makeInput(feature, label, size, from) {
  const folder = mkdtempSync(join(scratch, "input-"));
  const made = await feature.input({ size, from, seed: Number(values.seed), folder });
  const file = made.file ?? join(folder, "rows.jsonl");
  if (made.rows) writeLines(file, made.rows);
  return { label, size, folder, file, words: [file], ...made };
}

async function* rowsOf(feature, door, [warmUp, ...inputs]) {
  const options = { ...feature.options, ...warmUp.shared };
  if (Object.values(options).includes(STUB)) options.baseUrl = judge.url;
  const env = { ...process.env, ASSIZE_TOKEN: "", ASSIZE_CACHE_DIR: mkdtempSync(join(scratch, "cache-")) };
  const call = await DOORS[door].open(feature, { options, env });
  await call(warmUp);
  for (const input of inputs.filter((each) => (each.door ?? door) === door)) {
    judge.requests = [];
    const { result, ...used } = await metered(() => call(input));
    const count = feature.counted(result, input.size);
    if (!(count >= LEAST_SHARE * input.size))
      throw new Error(`${count} of ${input.size} rows have a result: ${JSON.stringify(result)}`);
    if (options.baseUrl && judge.requests.length === 0) throw new Error("the judge was never called");
    input.floor ??= await feature.floor.measure(input, judge);
    const { label, size, floor } = input;
    const least = Math.max(door === "command" ? floor.cpu : (floor.warm ?? floor.cpu), LEAST_CPU);
    yield { feature, door, label, size, floor, least, ...used, gap: used.cpu / least };
  }
}

const WIDTHS = [-20, -8, 5, 7, 7, 6, 10, 8, -1];
const line = (...cells) =>
  cells
    .map((cell, at) => (WIDTHS[at] < 0 ? ` ${cell}`.padEnd(1 - WIDTHS[at]) : `${cell}`.padStart(WIDTHS[at])))
    .join("");
const shown = ({ feature, door, size, cpu, wall, mib, least, gap }) =>
  line(
    feature.name,
    door,
    size,
    cpu.toFixed(2),
    wall.toFixed(2),
    mib.toFixed(0),
    least.toFixed(2),
    gap.toFixed(2),
    feature.floor.name,
  );

const chosen = new RegExp(`^(${positionals.join("|") || ".*"})$`);
const [rows, failures] = [[], []];
for (const feature of FEATURES.filter(({ name }) => chosen.test(name))) {
  const doors = values.doors.split(",").filter((door) => DOORS[door].takes(feature));
  if (doors.length === 0) continue;
  const [small, large] = feature.sizes;
  const inputs = [await makeInput(feature, "warm-up", small, 0)];
  if (values.sizes.includes("small")) inputs.push(await makeInput(feature, "small", small, small));
  if (values.sizes.includes("large")) inputs.push(await makeInput(feature, "large", large, 2 * small));
  const { goal } = feature;
  if (values.sizes.includes("goal") && goal)
    inputs.push({ ...(await makeInput(feature, "goal", goal.size, 2 * small + large)), ...goal });
  for (const door of doors) {
    try {
      for await (const row of rowsOf(feature, door, inputs)) {
        rows.push(row);
        console.error(shown(row));
      }
    } catch (error) {
      failures.push(`${feature.name} through ${door}: ${error.message.trim().slice(0, 1500)}`);
      console.error(failures.at(-1));
    }
    await closeDoors();
  }
}

console.log(line("feature", "door", "size", "CPU s", "wall s", "MiB", "floor CPU", "gap", "the floor"));
for (const row of rows.sort((a, b) => b.gap - a.gap)) console.log(shown(row));
for (const { feature, door, label, size, gap, wall, floor } of rows) {
  const what = `${feature.name}, ${door}, ${size}`;
  const most = label === "goal" && feature.goal.most;
  const seconds = door === "command" && feature.mostSeconds?.(floor.wall);
  if (most) target(`${what}: ${gap.toFixed(2)} times the floor's CPU (at most ${most})`, gap <= most);
  if (seconds) target(`${what}: ${wall.toFixed(2)} s (at most ${seconds.toFixed(2)})`, wall <= seconds);
}
for (const failure of failures) target(failure.split("\n")[0], false);
console.log(`${rows.length} rows in ${process.uptime().toFixed(0)} s`);
