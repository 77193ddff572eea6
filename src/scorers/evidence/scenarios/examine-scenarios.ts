/** Gathers the evidence on a task's samples by scenarios. */
import { groupBy } from "../../../base/group-by.js";
import { namesIn } from "../../../syntax/names.js";
import type { Evidence, ScenarioContender, TaskEvidence, TaskScenarios } from "../findings.js";
import type { ProgramRunner } from "../program-runner.js";
import { analyseScenarios } from "./analyse-scenarios.js";
import { observeScenarios, playOf } from "./observe-scenarios.js";
import type { ScenarioTask } from "./task.js";
import { unreadExamples } from "./unread.js";

/** `positions` are those of its candidates among the task's samples. The other places are left empty. */
export async function examineScenarios(
  task: ScenarioTask,
  positions: number[],
  runner: ProgramRunner,
): Promise<TaskEvidence> {
  const { seen, found, players } = await observeScenarios(task, runner);
  const analysed = analyseScenarios(seen);
  const samples: Evidence[] = [];
  for (const [at, each] of found.entries())
    samples[positions[at] as number] = "lines" in each ? (analysed.get(each) as Evidence) : each;
  const standing = [...positions.entries()].filter(
    ([at, position]) => players[at] && !samples[position]?.isRefuted,
  );
  const contenders = [...groupBy(standing, ([at]) => players[at] as ScenarioContender["run"])].map(
    ([run, copies]) => ({
      positions: copies.map(([, position]) => position),
      run,
    }),
  );
  return {
    specification: { conventions: task.specification.conventions, form: "none" },
    samples,
    unread: unreadExamples(task, seen),
    programs: new Set(found.map((each) => ("lines" in each ? each.inspection.skeleton : each))).size,
    disputes: [],
    contenders: [],
    allowsSeveral: false,
    scenarios: {
      language: task.language,
      rules: task.rules,
      ...findUnstated(task),
      contenders,
      playTwice: (code, scenarios) => runner.play({ ...playOf(code, scenarios, task), repeats: "all" }),
    },
  };
}

function findUnstated({
  surface,
  names,
  statement,
}: ScenarioTask): Pick<TaskScenarios, "unstated" | "isNamed"> {
  const words = new Set(namesIn(statement));
  const asked = [...surface.functions, ...surface.classes].filter(({ name }) => names.includes(name));
  const methods = asked.flatMap((each) =>
    "methods" in each ? each.methods.map((method) => ({ ...method, owner: `${each.name}.` })) : [],
  );
  const unstated = [...asked.map((each) => ({ ...each, owner: "" })), ...methods]
    .map(({ owner, name, parameters }) => ({ owner, name, parameters: parameters.map((each) => each.name) }))
    .filter(({ name, parameters }) => ![name, ...parameters].every((word) => words.has(word)))
    .map(({ owner, name, parameters }) => `${owner}${name}(${parameters.join(", ")})`);
  return {
    unstated,
    isNamed: [...asked, ...methods].every(({ name }) => words.has(name) || name.startsWith("_")),
  };
}
