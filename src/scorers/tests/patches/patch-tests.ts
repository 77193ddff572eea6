/** `tests` for samples with a repository. The samples of a task share its workspace and its trial. */
import { type Recent, recent } from "../../../base/recent.js";
import { sha256 } from "../../../base/text.js";
import { patchTestsOf } from "../../../datasets/swe-bench/patch-tests.js";
import { CannotRun } from "../../../execution/context.js";
import type { Executor } from "../../../execution/executor.js";
import type { Repository, Sample } from "../../../records/sample.js";
import { type Score, unscored } from "../../../records/score.js";
import { changesOfSample } from "../../patches/changes-of-sample.js";
import { openWorkspace } from "../../patches/open-workspace.js";
import { withDiff } from "../../patches/with-diff.js";
import type { Workspace } from "../../patches/workspace.js";
import type { TestsOptions } from "../options.js";
import { once, SetUpFault } from "../set-up-fault.js";
import { limitsOfRun } from "../time-limits.js";
import { judgePatch } from "./judge-patch.js";
import { patchScore, rejectedScore } from "./patch-score.js";
import { openTrial, type Trial } from "./trial.js";

interface OpenTask {
  workspace: Workspace;
  trial: Trial;
}

export class PatchTester {
  /** A task's samples come one after another, so no more tasks are in use than samples are tested at once. */
  private readonly tasks: Recent<() => Promise<OpenTask>>;

  constructor(
    private readonly executor: Executor,
    private readonly options: TestsOptions,
    atOnce: number,
  ) {
    this.tasks = recent(atOnce);
  }

  /** Rejects with a `SetUpFault` if the task's own tests do not work. */
  async test(sample: Sample, repository: Repository): Promise<Score> {
    const { tests, reference, environment } = sample;
    if (tests !== undefined && !patchTestsOf(sample) && !repository.testCommand)
      return unscored(
        "missing_field",
        'A patch is tested by a "test_patch", "FAIL_TO_PASS" or a "test_command".',
      );
    const key = sha256(JSON.stringify([repository, environment, tests, reference]));
    const open = await this.tasks.get(key, async () => once(() => this.open(sample, repository)));
    // A patch that does not apply is at fault only if the checkout is the right one.
    const { workspace, trial } = await open();
    const applied = changesOfSample(workspace.base, sample);
    if ("rejection" in applied) return rejectedScore(applied.rejection);
    const files = applied.files.map(({ path }) => path);
    const score = patchScore(
      trial,
      await judgePatch(trial, applied.changes),
      files,
      this.options.testDetails ?? false,
    );
    return withDiff(score, workspace.base, sample);
  }

  private async open(sample: Sample, repository: Repository): Promise<OpenTask> {
    const workspace = await openWorkspace(this.executor, repository, sample.environment).catch((error) => {
      throw error instanceof CannotRun ? new SetUpFault(error.message) : error;
    });
    const [tests, limits] = [patchTestsOf(sample) ?? {}, limitsOfRun(this.options)];
    return {
      workspace,
      trial: await openTrial({ workspace, tests, goldPatch: sample.reference?.[0], limits }),
    };
  }
}
