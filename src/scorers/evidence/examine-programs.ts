/** Gathers the evidence on samples that are whole programs. */
import type { Sample } from "../../records/sample.js";
import { analyse } from "./analyse.js";
import { listContenders } from "./contenders.js";
import type { Evidence, TaskEvidence, Trial } from "./findings.js";
import type { ProgramRun } from "./observations.js";
import { observe } from "./observe.js";
import { asObstacle } from "./obstacles.js";
import { holdToOriginal } from "./original.js";
import { comparePeers } from "./peers.js";
import type { ProgramRunner } from "./program-runner.js";
import { Reading } from "./reading.js";
import { routeOf } from "./scenarios/route.js";
import { disputesOf } from "./trials.js";

/** By calls with plain values or by scenarios, whichever reaches more samples. */
export async function examinePrograms(samples: Sample[], runner: ProgramRunner): Promise<TaskEvidence> {
  const reading = new Reading();
  const route = await routeOf(samples, reading);
  if (!route || (await runner.obstacleTo(route.language))) return examineCalls(samples, runner, reading);
  const byCalls = route.comesFirst ? undefined : await examineCalls(samples, runner, reading);
  if (byCalls && !byCalls.samples.some(mayBeReached)) return byCalls;
  const task = await route.open();
  if (byCalls && task.names.length === 0) return byCalls;
  const { examineScenarios } = await import("./scenarios/examine-scenarios.js");
  const byScenarios = await examineScenarios(task, route.positions, runner);
  const rest = [...samples.keys()].filter((at) => !route.positions.includes(at));
  const others = await examineCalls(
    rest.map((at) => samples[at] as Sample),
    runner,
    reading,
  );
  for (const [at, position] of rest.entries())
    byScenarios.samples[position] = { ...(others.samples[at] as Evidence), behaviour: undefined };
  const scored = ({ samples: all }: TaskEvidence): number =>
    all.filter(({ probability }) => probability !== null).length;
  return byCalls && scored(byCalls) >= scored(byScenarios) && scored(byCalls) > 0 ? byCalls : byScenarios;
}

function mayBeReached({ probability, obstacle, cause }: Evidence): boolean {
  return probability === null && obstacle === "sample" && cause !== "unsupported_language";
}

async function examineCalls(given: Sample[], runner: ProgramRunner, reading: Reading): Promise<TaskEvidence> {
  const { groups, cohorts, obstacles } = await observe(given, runner, reading);
  const samples: Evidence[] = [];
  for (const [position, evidence] of obstacles) samples[position] = evidence;
  const disputes: Trial[] = [];
  let behaviours = 0;
  let programs = obstacles.size;
  for (const cohort of cohorts) {
    const peers = comparePeers(cohort.questions, cohort.runs, cohort.models);
    const known = new Map<ProgramRun, Evidence>();
    for (const [at, run] of cohort.runs.entries()) {
      const evidence = known.get(run) ?? analyse(run, peers);
      known.set(run, evidence);
      const behaviour = evidence.behaviour === undefined ? undefined : behaviours + evidence.behaviour;
      samples[cohort.positions[at] as number] = { ...evidence, behaviour };
    }
    programs += peers.size;
    behaviours += peers.sizes.size;
    disputes.push(...disputesOf(cohort, peers));
  }
  for (const group of groups) await holdToOriginal(group, given, samples, reading).catch(asObstacle);
  return {
    specification: groups[0]?.specification ?? { conventions: {}, form: "none" },
    samples,
    unread: groups[0]?.specification.unread,
    programs,
    disputes,
    contenders: groups.flatMap((group) => listContenders(group, samples)),
    bounds: groups[0]?.inputSet.bounds,
    checker: groups[0]?.checker,
    allowsSeveral: groups[0]?.inputSet.questions.allowsSeveral ?? false,
  };
}
