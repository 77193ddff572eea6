/** Runs each distinct program of a task on its scenarios, and keeps what it did if that says something about it. */

import { holdsNoCode } from "../../../replies/guessed-language.js";
import { withNamesChanged } from "../../../syntax/names.js";
import { sourceOf } from "../../../syntax/shape.js";
import type { Evidence, Outcome, ScenarioContender } from "../findings.js";
import { asObstacle } from "../obstacles.js";
import type { ProgramRunner } from "../program-runner.js";
import { breachIn, excuseOf } from "./excuses.js";
import { leewayOf, linesOf } from "./lines.js";
import type { Play, Played } from "./play.js";
import { probesOf } from "./probes.js";
import { type Entrant, searchFor } from "./search/search.js";
import type { Probe, Run, Seen } from "./seen.js";
import { preludeFor } from "./shown-code.js";
import { isSurelyPlain, ownNames } from "./surface.js";
import type { Candidate, ScenarioTask } from "./task.js";
import { unplayedRun } from "./unplayed.js";

export interface ScenariosObserved {
  seen: Seen;
  /** By candidate. */
  found: (Run | Evidence)[];
  /** By candidate, for those that load. Duplicates share theirs. */
  players: (ScenarioContender["run"] | undefined)[];
}

interface Tried {
  found: Run | Evidence;
  run?: ScenarioContender["run"];
  entrant?: Entrant;
}

export async function observeScenarios(
  task: ScenarioTask,
  runner: ProgramRunner,
): Promise<ScenariosObserved> {
  const { candidates, original, demands, shown, surface } = task;
  const probes = await probesOf(task);
  const started = new Map<string, Promise<Tried>>();
  const tryOnce = (candidate: Candidate): Promise<Tried> => {
    const key = JSON.stringify([candidate.code, candidate.sample.languageSource === "guessed"]);
    const result =
      started.get(key) ??
      tryCandidate(candidate, probes, task, runner).catch((error) => ({ found: asObstacle(error) }));
    started.set(key, result);
    return result;
  };
  const [tried, before] = await Promise.all([
    Promise.all(candidates.map(tryOnce)),
    original === undefined ? undefined : runOriginal(original, probes, task, runner).catch(passOver),
    evaluateExpected(probes, task, runner).catch(passOver),
  ]);
  const found = tried.map((each) => each.found);
  const callables = [...surface.functions, ...surface.classes.flatMap(({ methods }) => methods)];
  const seen: Seen = {
    probes,
    demands,
    leeway: leewayOf(task),
    hasStarter: shown.hasStarter,
    callables: Object.fromEntries(callables.map(({ name, returns }) => [name, returns])),
    takesObjects:
      !shown.hasStarter &&
      callables.some(({ parameters }) => parameters.some(({ type }) => !isSurelyPlain(type))),
    original: before?.run,
    runs: found.filter((each) => "lines" in each),
    models: candidates.filter((_, at) => "lines" in (found[at] as object)).map(({ sample }) => sample.model),
  };
  const entrants = [...new Set(tried)].flatMap(({ entrant }) => entrant ?? []);
  if (!shown.hasStarter) await addFound(entrants, before, seen, task).catch(passOver);
  return { seen, found, players: tried.map(({ run }) => run) };
}

/** Every program is run on what a search finds, so that all have a vote there. */
async function addFound(
  samples: Entrant[],
  original: Entrant | undefined,
  seen: Seen,
  task: ScenarioTask,
): Promise<void> {
  const all = [...samples, ...(original ? [original] : [])].filter(
    ({ run }) => run.lines.length === seen.probes.length,
  );
  const peers = all.filter((each) => each !== original || seen.demands.change === "refactoring");
  const probes = await searchFor(peers, seen, task);
  if (probes.length === 0) return;
  const played = await Promise.all(all.map(({ play }) => play(probes, "all")));
  for (const [at, { run }] of all.entries()) run.lines.push(...(played[at] ?? []));
  seen.probes.push(...probes);
}

function entrantOf(
  run: Run,
  code: string,
  play: (probes: Probe[], more: Partial<Play>) => Promise<Played>,
  task: ScenarioTask,
): Entrant {
  return {
    run,
    code,
    play: async (probes, repeats) => linesOf(await play(probes, { valid: 0, repeats }), probes, task),
  };
}

/** The samples meet the same trouble with the sandbox, and report it. */
function passOver(error: unknown): undefined {
  asObstacle(error);
  return undefined;
}

export function playOf(code: string, scenarios: Play["scenarios"], task: ScenarioTask): Play {
  const { shown, language, names, specification } = task;
  const prelude = preludeFor(
    code,
    scenarios.flatMap(({ lines }) => lines),
    shown,
    { language, asked: names },
  );
  return {
    code,
    prelude,
    language: language.name,
    conventions: specification.conventions,
    environment: task.candidates[0]?.sample.environment,
    scenarios: scenarios.map(({ lines, files }) => ({ lines, files })),
    valid: scenarios.length,
    repeats: "none",
  };
}

async function tryCandidate(
  candidate: Candidate,
  probes: Probe[],
  task: ScenarioTask,
  runner: ProgramRunner,
): Promise<Tried> {
  const { code, sample } = candidate;
  const { language } = task;
  const chosen = ownNames(task, candidate);
  const inOwnNames = (line: string): string =>
    chosen.size === 0
      ? line
      : withNamesChanged(
          sourceOf(line, language.syntax),
          [...chosen.keys()],
          (name) => chosen.get(name) as string,
        );
  const play = (scenarios: Play["scenarios"], more?: Partial<Play>): Promise<Played> =>
    runner.play({
      ...playOf(
        code,
        scenarios.map((each) => ({ ...each, lines: each.lines.map(inOwnNames) })),
        task,
      ),
      ...more,
    });
  const ownName = chosen.get(task.names[0] as string);
  const unplayed = await unplayedRun(code, task, {
    ownName,
    failsToLoad: holdsNoCode(sample.code, language),
  });
  if (holdsNoCode(sample.code, language))
    return { found: { ...unplayed, problem: "the sample holds no code" } };
  const played = await play(probes.length > 0 ? probes : [{ lines: [] }], scheduleFor(probes, unplayed));
  const breach = await breachIn(candidate, played, task);
  const read =
    played.problem === undefined ? unplayed : await unplayedRun(code, task, { ownName, failsToLoad: true });
  const run = { ...read, problem: played.problem, breach, lines: await linesOf(played, probes, task) };
  const excuse = breach ? undefined : await excuseOf(candidate, { run, played, probes }, task);
  const loads = played.problem === undefined && played.unsupported === undefined;
  const again = async (scenarios: Play["scenarios"]): Promise<Outcome[]> => {
    const { outcomes } = scenarios.length === 0 ? { outcomes: [] } : await play(scenarios);
    return scenarios.map((_, at) => outcomes[at]);
  };
  const entrant = loads && !excuse && !run.problem ? entrantOf(run, code, play, task) : undefined;
  return { found: excuse ?? run, run: loads ? again : undefined, entrant };
}

function scheduleFor(probes: Probe[], { inspection }: Run): Pick<Play, "valid" | "repeats"> {
  return {
    valid: probes.filter(({ kind }) => kind === "given").length,
    repeats: inspection.variation.length > 0 ? "all" : "first",
  };
}

async function runOriginal(
  code: string,
  probes: Probe[],
  task: ScenarioTask,
  runner: ProgramRunner,
): Promise<Entrant | undefined> {
  const run = await unplayedRun(code, task);
  const play = (some: Probe[], more: Partial<Play>): Promise<Played> =>
    runner.play({ ...playOf(code, some, task), ...more });
  const played = await play(probes, scheduleFor(probes, run));
  if (played.outcomes.length === 0) return undefined;
  return entrantOf({ ...run, lines: await linesOf(played, probes, task) }, code, play, task);
}

/** Finds the values that the statement shows in a process of their own, so that no sample sees them. */
async function evaluateExpected(probes: Probe[], task: ScenarioTask, runner: ProgramRunner): Promise<void> {
  const wanted = probes.flatMap(({ expected = [] }) =>
    expected.flatMap((each) => (each?.kind === "value" && each.source ? each : [])),
  );
  if (wanted.length === 0) return;
  const lines = wanted.map(({ source }) =>
    task.rules.write({ into: "expected", value: { kind: "source", text: source as string } }),
  );
  const [outcome] = (await runner.play(playOf("", [{ lines }], task))).outcomes;
  if (typeof outcome !== "object") return;
  for (const [at, each] of wanted.entries()) {
    const line = outcome.lines[at];
    if (line && !line.raised) each.snapshot = line.value ?? null;
  }
}
