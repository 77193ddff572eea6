// Every feature, as a row: its name, its input, the small and the large size, its floor, and how it is called.
//   run       the command or function; by default `score`
//   options   as the library takes them. STUB stands for the judge on loopback
//   counted   how many rows have a result, from the summary. It must be two in three at least
//   isLocal   nothing of it goes to a worker, so it has no queue
//   goal      a further row, with a target: the `most` CPU through one door, as a multiple of the floor's
import {
  both,
  ENCODER,
  encoding,
  fetching,
  parsing,
  querying,
  reading,
  relatedTests,
  starts,
} from "./floors.js";
import * as inputs from "./inputs.js";
import { changedTree, patches, TESTS_EACH } from "./repositories.js";

export const STUB = "compatible:stub";

const metric = (metrics, more) => ({
  options: { metrics, judge: "none" },
  counted: (summary) => summary.metrics[metrics].n,
  ...more,
});
const judged = (metrics, more) => metric(metrics, { options: { metrics, judge: STUB }, ...more });
const local = (metrics, more) => metric(metrics, { isLocal: true, ...more });
const call = (run, counted, options, more) => ({ run, counted, options, ...more });
const alone = (run, counted, options) => call(run, counted, options, { isLocal: true });

/** Each language's samples are known to be right. */
const passing = ({ metrics: { tests } }) => tests.n * tests.mean;
const tests = (language, input, sizes, more) => [
  `tests ${language}`,
  input,
  sizes,
  starts(language),
  metric("tests", { counted: passing, ...more }),
];
const inRepository = { inRepository: true };
/** The command's target is twice the tests' own time, and a second. */
const checked = call(
  "check",
  ({ changes: [{ ran, fixed }] }, size) => (ran === TESTS_EACH + 1 && fixed.length === 1 ? size : 0),
  {},
  {
    ...inRepository,
    mostSeconds: (floor) => 2 * floor + 1,
  },
);
const python = starts("python");
/** About how many edits of a sample `probe` tests. */
const EDITS = 16;

// biome-ignore format: one row to a line
export const FEATURES = [
  tests("python", inputs.humanEvalX("python"), [12, 120]),
  tests("javascript", inputs.humanEvalX("javascript"), [2, 20]),
  tests("typescript", inputs.multiplE("ts"), [1, 10]),
  tests("java", inputs.humanEvalX("java"), [2, 20], { goal: { door: "command", size: 140, most: 0.2, options: { concurrency: 1 } } }),
  tests("cpp", inputs.humanEvalX("cpp"), [1, 10], { goal: { door: "command", size: 40, most: 0.5, options: { concurrency: 1 } } }),
  tests("go", inputs.humanEvalX("go"), [1, 10]),
  tests("rust", inputs.multiplE("rs"), [3, 30]),
  tests("csharp", inputs.multiplE("cs"), [1, 10]),
  tests("c", inputs.codeforces("C"), [3, 30]),
  tests("php", inputs.multiplE("php"), [4, 40]),
  tests("ruby", inputs.codeforces("Ruby"), [3, 30]),
  tests("bash", inputs.multiplE("sh"), [3, 30]),
  ["tests sql", inputs.spider, [16, 160], querying, metric("tests")],
  ["evidence sql", inputs.spider, [8, 80], querying, metric("evidence")],
  ["evidence", inputs.humanEvalPlus, [4, 40], python, metric("evidence")],
  ["evidence javascript", inputs.humanEvalX("javascript"), [1, 10], starts("javascript"), metric("evidence")],
  ["verdict", inputs.humanEvalPlus, [4, 40], both(python, fetching), judged("verdict")],
  ["rank", inputs.humanEvalPlus, [4, 40], python, metric("verdict", { run: "rank" })],
  ["test", inputs.humanEvalPlus, [4, 40], python, metric("tests", { run: "test", options: {} })],
  ["tests patches", patches("python"), [1, 10], relatedTests, metric("tests", inRepository)],
  ["evidence patches", patches("python"), [1, 10], relatedTests, metric("evidence", inRepository)],
  ["verdict patches", patches("python"), [1, 10], both(relatedTests, fetching), judged("verdict", inRepository)],
  ["check python", changedTree("python"), [8, 80], relatedTests, checked],
  ["check typescript", changedTree("typescript"), [8, 80], relatedTests, checked],
  ["correctness", inputs.chats, [30, 300], fetching, judged("correctness", { goal: { door: "command", size: 3000, most: 4 } })],
  ...["usefulness", "effort", "faults", "pass-fail"].map((name) => [name, inputs.chats, [10, 100], fetching, judged(name)]),
  ["patch", inputs.diffs, [10, 100], fetching, judged("patch")],
  ["description", inputs.descriptions, [4, 40], fetching, judged("description")],
  ["instructions", inputs.codeIf, [15, 150], parsing, local("instructions", { goal: { door: "library", size: 1000, most: 5 } })],
  ...["bleu", "chrf", "rouge-l", "meteor"].map((name) => [name, inputs.withReferences, [20, 600], reading, local(name)]),
  ...["ruby", "codebleu"].map((name) => [name, inputs.withReferences, [20, 200], parsing, local(name)]),
  ["codebertscore", inputs.withReferences, [2, 20], encoding, local("codebertscore", { options: { metrics: "codebertscore", encoder: ENCODER } })],
  ["compare", inputs.chatPairs, [20, 200], fetching, call("compare", (summary) => summary.pairs, { judge: STUB })],
  ["probe", inputs.humanEvalPlus, [2, 20], both(starts("python", 1 + EDITS), fetching), call("probe", (summary) => summary.samples, { metrics: "correctness", judge: STUB })],
  ["reduce", inputs.humanEvalPlus, [4, 40], python, call("reduce", ({ reduce, samples }) => (reduce ? samples : 0), {})],
  ["synthesize", inputs.seeds, [2, 20], python, call("synthesize", ({ seeds, programs }) => (programs > 0 ? seeds.given : 0), {})],
  ["pairs", inputs.humanEvalPlus, [4, 40], python, call("pairs", (summary) => summary.samples, {})],
  ["generate", inputs.problems, [20, 200], fetching, call("generate", (summary) => summary.samples, { model: STUB })],
  ["sanitize", inputs.chats, [100, 1000], parsing, alone("sanitize", (summary) => summary.samples, {})],
  ["syncheck", inputs.programs, [100, 1000], parsing, alone("syncheck", (summary) => summary.samples - summary.unchecked, {})],
  ["audit", inputs.grades, [400, 4000], reading, alone("audit", ({ label, scores }) => (scores.score.auc.value > 0.5 ? label.n : 0), {})],
  ["calibrate", inputs.verdicts, [200, 2000], reading, alone("calibrate", ({ fitted_on }) => fitted_on.samples, {})],
  ["diff", inputs.runs(2), [300, 3000], reading, alone("diff", ({ diff }) => diff.after.samples, { gate: false })],
  ["view", inputs.runs(1), [300, 3000], reading, alone("view", (table) => table.total, { port: 0 })],
].map(([name, input, sizes, floor, how]) => ({ name, input, sizes, floor, run: "score", ...how }));
