/** From what was seen of a task's patches to the evidence on each. */
import { numbering } from "../../../base/lists.js";
import type { PatchFindings } from "../../../records/patch-findings.js";
import { OF_PATCHES } from "../../../records/signs.js";
import { rounded, sum } from "../../../stats/describe.js";
import { sigmoid } from "../../../stats/logistic.js";
import type { Evidence } from "../findings.js";
import { obstructed } from "../obstacles.js";
import { type Contender, type Features, type Weighed, weighContenders } from "./features.js";
import type { Seen } from "./observe-patches.js";
import { describeContender, describeIdle, describeProblem, describeWeakened } from "./sentences.js";
import { judgeSteps, type StepFinding } from "./snippets/judge-steps.js";
import { WEIGHTS } from "./weights.js";

/** The chance that a patch is right after all, if it does not load or changes no source. */
const REFUTED = 0.01;
const SURENESS = { least: 0.02, most: 0.97 };
const NEVER_SURE = "These signs are never certain.";
const MOST_FAILING = 20;
const SENTENCES_IN_REASON = 3;

/** `models` are by position in the task. */
export function conclude(all: Seen[], models: string[], request: string): Evidence[] {
  const settled = new Map(all.map((seen) => [seen, settle(seen, request)]));
  const contenders = all
    .filter((seen) => !settled.get(seen))
    .map((seen): Contender => {
      const { steps, tests } = seen;
      const results = steps?.after.filter(({ at }) => steps.before.some((old) => old.at === at));
      return {
        seen,
        models: seen.positions.map((at) => models[at] as string),
        findings: steps ? judgeSteps(steps, request) : [],
        behaviour: JSON.stringify([results, tests?.broke.map(({ name }) => name), tests?.fixed]),
      };
    });
  const numberOf = numbering<string>();
  for (const [at, weighed] of weighContenders(contenders, request).entries()) {
    const contender = contenders[at] as Contender;
    const evidence = evidenceOf(contender, weighed, contenders.length - 1);
    settled.set(contender.seen, { ...evidence, behaviour: numberOf(contender.behaviour) });
  }
  return all.map((seen) => settled.get(seen) as Evidence);
}

/** What needs no weighing. */
function settle(seen: Seen, request: string): Evidence | undefined {
  const { rejection, isIdle, problems, addsLibrary } = seen;
  const fatal = problems.find(({ kind }) => kind !== "type" && kind !== "name");
  const reason = rejection ?? (isIdle ? describeIdle(seen) : fatal && describeProblem(fatal));
  if (reason === undefined) return undefined;
  if (addsLibrary && fatal?.kind === "library")
    return {
      ...obstructed("sample", "environment", `${reason} Install it there.`),
      patch: { files: seen.files },
    };
  const facts = [reason, ...describeWeakened(seen)];
  const patch = findingsOf(
    seen,
    seen.tests?.broke ?? [],
    isIdle && seen.steps ? judgeSteps(seen.steps, request) : [],
  );
  const probability = rejection === undefined ? REFUTED : 0;
  return { probability, stage: "code", isRefuted: true, reason: facts.join(" "), facts, features: {}, patch };
}

function evidenceOf(contender: Contender, weighed: Weighed, others: number): Evidence {
  const { features, broke } = weighed;
  const sentences = describeContender(contender, weighed, others);
  const facts = sentences.map(({ text }) => text);
  const reason = facts.slice(0, SENTENCES_IN_REASON).join(" ");
  const patch = findingsOf(contender.seen, broke, contender.findings);
  if (!patch.ran && others === 0 && Object.values(features).every((value) => value === 0)) {
    const cause = contender.seen.tests?.obstacle ? "environment" : "no_evidence";
    return { ...obstructed("sample", cause, reason), facts, patch };
  }
  const terms = Object.entries(features).map(([name, value]) => WEIGHTS[name as keyof Features] * value);
  const chance = sigmoid(WEIGHTS.intercept + sum(terms));
  const probability = rounded(SURENESS.least + (SURENESS.most - SURENESS.least) * chance, 4);
  return {
    probability,
    stage: sentences[0]?.stage ?? "none",
    isRefuted: false,
    reason,
    facts,
    features,
    weighing: { weights: WEIGHTS, wording: OF_PATCHES, lastWord: { up: NEVER_SURE, down: NEVER_SURE } },
    patch,
  };
}

function findingsOf(
  { files, tests, weakened, profile, rejection, problems, untested = [] }: Seen,
  broke: Weighed["broke"],
  steps: StepFinding[] = [],
): PatchFindings {
  const rewritten = broke
    .filter(({ isRewritten }) => isRewritten)
    .map(({ name, reason }) => ({
      name,
      isRewritten: true,
      reason: `it is rewritten, and the original fails${reason ? `: ${reason}` : ""}`,
    }));
  const { passing = [], failing = [], proving = [] } = tests?.own ?? {};
  const lists = {
    errors: rejection === undefined ? problems.map(describeProblem) : [rejection],
    unmet: steps.filter(({ isSure }) => isSure).map(({ sentence }) => sentence),
    broke: broke.filter(({ isRewritten }) => !isRewritten).map(({ excuse: _, ...test }) => test),
    unfixed: failing,
    failing: tests?.failing?.slice(0, MOST_FAILING) ?? [],
    fixed: [...new Set([...(tests?.fixed ?? []), ...proving])],
    weakened: [...weakened, ...rewritten],
    untested,
  };
  return {
    files,
    ...(files.length > 0 && profile.files.length === 0 && { changesNoSource: true }),
    ...(tests && { ran: tests.ran + passing.length + failing.length }),
    ...(tests?.obstacle && { obstacle: tests.obstacle }),
    ...(tests?.unrun && { unrun: tests.unrun }),
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
  };
}
