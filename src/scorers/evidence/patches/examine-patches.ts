/** Gathers the evidence on a task's patches in their repository. */
import { groupBy } from "../../../base/group-by.js";
import { CannotRun } from "../../../execution/context.js";
import type { Executor } from "../../../execution/executor.js";
import { type Sample, statementOf } from "../../../records/sample.js";
import { changesOfSample } from "../../patches/changes-of-sample.js";
import { openWorkspace } from "../../patches/open-workspace.js";
import { withDiff } from "../../patches/with-diff.js";
import type { Evidence, TaskEvidence } from "../findings.js";
import { asObstacle, obstructed } from "../obstacles.js";
import { readCandidates } from "./candidates.js";
import { conclude } from "./conclude.js";
import { observePatches } from "./observe-patches.js";
import { openProject, type Project } from "./project.js";

type Examined = Pick<TaskEvidence, "samples" | "programs" | "patches">;
type Wishes = Pick<Project, "findsUnrun">;

/** The samples must be blind. Only those with one repository and one environment are compared with each other. */
export async function examinePatches(
  samples: Sample[],
  executor: Executor,
  options: Wishes = {},
): Promise<TaskEvidence> {
  const task: TaskEvidence = {
    specification: { conventions: {}, form: "none" },
    samples: [],
    programs: 0,
    disputes: [],
    contenders: [],
    allowsSeveral: false,
  };
  const groups = groupBy(samples.keys(), (at) =>
    JSON.stringify([samples[at]?.repository, samples[at]?.environment]),
  );
  for (const positions of [...groups.values()].sort((a, b) => b.length - a.length)) {
    const own = positions.map((at) => samples[at] as Sample);
    const found = await examineTogether(own, executor, options).catch((error): Examined => {
      const evidence =
        error instanceof CannotRun ? obstructed("machine", "environment", error.message) : asObstacle(error);
      return { samples: own.map(() => evidence), programs: own.length };
    });
    for (const [at, position] of positions.entries()) {
      const evidence = found.samples[at] as Evidence;
      task.samples[position] = task.programs === 0 ? evidence : { ...evidence, behaviour: undefined };
    }
    task.programs += found.programs;
    task.patches ??= found.patches && {
      ...found.patches,
      contenders: found.patches.contenders.map((each) => ({
        ...each,
        positions: each.positions.map((at) => positions[at] as number),
      })),
    };
  }
  return task;
}

async function examineTogether(
  samples: Sample[],
  executor: Executor,
  { findsUnrun }: Wishes,
): Promise<Examined> {
  const first = samples[0] as Sample;
  if (!first.repository) throw new CannotRun("It has no checkout, and the task's other samples have one.");
  const workspace = await openWorkspace(executor, first.repository, first.environment, (base) =>
    samples.flatMap((sample) => {
      const applied = changesOfSample(base, sample);
      return "rejection" in applied ? [] : [...applied.changes.keys()];
    }),
  );
  const project = { ...(await openProject(workspace, statementOf(first))), findsUnrun };
  const candidates = await readCandidates(project, samples);
  const models = samples.map(({ model }) => model);
  const found = conclude(await observePatches(project, candidates), models, project.statement);
  const evidence: Evidence[] = [];
  for (const [at, { positions }] of candidates.entries())
    for (const position of positions)
      evidence[position] = withDiff(found[at] as Evidence, workspace.base, samples[position] as Sample);
  const standing = candidates.filter((_, at) => !found[at]?.isRefuted && found[at]?.cause !== "environment");
  const contenders = [...groupBy(standing, ({ variant }) => variant)].map(([{ changes }, sharers]) => ({
    positions: sharers.flatMap(({ positions }) => positions),
    changes,
  }));
  return { samples: evidence, programs: candidates.length, patches: { workspace, contenders } };
}
