// Compares the verdicts of `tests` with EvalPlus's recorded ones. With --busy, a spinning process competes for each core.
import { readdirSync } from "node:fs";
import { dataPath, keepCoresBusy, readLines, target, testAfresh } from "./support.js";

const names = readdirSync(dataPath("evalplus/expected")).filter((name) => !name.includes(".details."));
if (process.argv.includes("--busy")) keepCoresBusy();

let compared = 0;
let differences = 0;
let otherFirstFailures = 0;
for (const name of names) {
  const tasks = dataPath(`evalplus/${name.includes(".mbpp.") ? "MbppPlus" : "HumanEvalPlus"}.jsonl.gz`);
  const { results, wall } = await testAfresh(dataPath(`evalplus/samples/${name}`), ["--tasks", tasks]);
  const byTask = new Map(results.map((result) => [result.task_id, result.scores.tests]));
  for (const expected of readLines(dataPath(`evalplus/expected/${name}`))) {
    const score = byTask.get(expected.task_id);
    for (const suite of ["base", "plus"]) {
      const status = score.suites ? (score.suites[suite] === "pass" ? "pass" : "fail") : score.cause;
      const failure = score.failures?.find((each) => each.suite === suite);
      const isSlow = expected.slow?.includes(suite);
      if (!isSlow) compared++;
      if (status !== expected[`${suite}_status`]) {
        if (!isSlow) differences++;
        console.log(`  ${expected.task_id} ${suite}${isSlow ? " (slow)" : ""}: ${status}. ${score.reason}`);
      } else if (!isSlow && failure?.index !== expected[`${suite}_first_fail`]) {
        otherFirstFailures++;
        const first = `${failure?.index}, not ${expected[`${suite}_first_fail`]}`;
        console.log(
          `  ${expected.task_id} ${suite} first fails test ${first}: ${failure?.actual.slice(0, 100)}`,
        );
      }
    }
  }
  console.log(`${name}: ${results.length} samples in ${wall.toFixed(1)} s`);
}
console.log(`${otherFirstFailures} suites with the same verdict fail first on another test`);
target(`${compared - differences} of ${compared} suite verdicts are EvalPlus's`, differences === 0);
