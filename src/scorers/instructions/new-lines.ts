/** Holds the lines that a patch adds to the rules. What the repository broke before is not the patch's fault. */
import { countsOf } from "../../base/lists.js";
import { count } from "../../base/text.js";
import { readSourceFile } from "../../languages/source-file.js";
import { openCheckout } from "../../patches/checkout.js";
import type { Entry } from "../../patches/tree.js";
import type { Repository, Sample } from "../../records/sample.js";
import { readOutline } from "../../syntax/outline/read-outline.js";
import { changesOfSample } from "../patches/changes-of-sample.js";
import { combined } from "./by-syntax.js";
import type { Answer } from "./checks/answer.js";
import { decide } from "./checks/decide.js";
import { search } from "./checks/search.js";
import { type Demand, rulesOf } from "./demand.js";
import { readHouseRule } from "./house/read.js";
import type { Decision, Fault, Rule } from "./rule.js";

interface Change {
  path: string;
  before?: Answer;
  after: Answer;
  added: Set<number>;
}

/** `undefined` for an instruction that is no rule. */
export async function decideOnNewLines(
  instructions: string[],
  sample: Sample,
  repository: Repository,
): Promise<(Decision | undefined)[]> {
  const base = await openCheckout(repository);
  const applied = changesOfSample(base, sample);
  if ("rejection" in applied) return instructions.map(() => ({ passed: null, reason: applied.rejection }));
  const byFile: (Decision | undefined)[][] = [];
  for (const { path, from = path, added } of applied.files) {
    const after = added.length > 0 ? await readFile(path, applied.changes.get(path)) : undefined;
    if (!after) continue;
    const demands = instructions.map((text) => readHouseRule(text, after.outlined?.wording));
    const before = await readFile(from, base.entry(from));
    byFile.push(await decideOnFile(demands, { path, before, after, added: new Set(added) }));
  }
  return instructions.map((text, at) =>
    byFile.length === 0
      ? readHouseRule(text) && { passed: true, reason: "It adds no line of code." }
      : overFiles(byFile.map((decisions) => decisions[at])),
  );
}

async function readFile(path: string, entry: Entry | null | undefined): Promise<Answer | undefined> {
  const file = entry && "content" in entry ? await readSourceFile(path, entry.content) : undefined;
  if (!file) return undefined;
  const { language, program, tree } = file;
  const rules = await language.checks?.();
  const lines = program.source.split(/\r?\n/);
  const block = { text: lines.join("\n"), line: 1, language: language.name, tree };
  const problem = program.hasError ? "The file has a syntax error" : undefined;
  return {
    path,
    lines,
    form: "code",
    language: language.name,
    program: [block],
    blocks: [block],
    borderline: [],
    outlined: rules && { ...rules, outline: readOutline([{ program, line: 1 }], rules.outline) },
    mayHideCode: false,
    gap: rules ? problem : `There are no checks of syntax for ${language.title}`,
  };
}

async function decideOnFile(
  demands: (Demand | undefined)[],
  change: Change,
): Promise<(Decision | undefined)[]> {
  const rules = demands.flatMap((demand) => (demand ? rulesOf(demand) : []));
  const { before, after } = change;
  const [now, earlier] = [await search(rules, after), before && (await search(rules, before))];
  const decideRule = (rule: Rule): Decision =>
    whatIsNew(rule, decide(rule, after, now), before && decide(rule, before, earlier), change);
  return demands.map((demand) => {
    if (!demand) return undefined;
    const decision = combined(demand, rulesOf(demand).map(decideRule));
    const breaches = decision.offences?.map(({ line, reason }) => ({ file: change.path, line, reason }));
    return { ...decision, breaches };
  });
}

function whatIsNew(rule: Rule, now: Decision, earlier: Decision | undefined, change: Change): Decision {
  const { path, before, after, added } = change;
  if (now.passed === true) return now;
  if (now.offences || now.doubts) {
    const keyOf = ({ key, line }: Fault, file?: Answer): string => key ?? file?.lines[line - 1]?.trim() ?? "";
    const old = countsOf(
      [...(earlier?.offences ?? []), ...(earlier?.doubts ?? [])].map((each) => keyOf(each, before)),
    );
    // An old line can become an offence, as an import does when its last use goes.
    const isNew = (each: Fault): boolean =>
      (each.key === undefined && added.has(each.line)) ||
      (!old.has(keyOf(each, after)) && before?.gap === undefined);
    const offences = now.offences?.filter(isNew) ?? [];
    if (offences[0]) return { passed: false, reason: offences[0].reason, offences };
    const gap = after.gap !== undefined && rule.kind !== "max-line-length" ? `${after.gap}.` : undefined;
    const doubt = now.doubts?.find(isNew)?.reason ?? gap;
    return { passed: doubt ? null : true, reason: doubt ?? "" };
  }
  if (now.passed === null) return now;
  // A rule about the whole file is broken if the file followed it before. That one lacks what a rule demands may be just right.
  const { reason, line = Math.min(...added) } = now;
  const isLimit = "most" in rule;
  if (earlier ? earlier.passed : isLimit) return { passed: false, reason, offences: [{ line, reason }] };
  return { passed: isLimit || null, reason: `${path}: ${reason}` };
}

function overFiles(found: (Decision | undefined)[]): Decision | undefined {
  const breaches = found.flatMap((each) => (each?.passed === false && each.breaches) || []);
  const [first] = breaches;
  if (first) return { passed: false, reason: `${first.file}:${first.line}: ${first.reason}`, breaches };
  if (found.includes(undefined)) return undefined;
  const open = found.find((each) => each?.passed === null);
  return open
    ? { passed: null, reason: open.reason }
    : { passed: true, reason: `No new line of ${count(found.length, "file")} breaks it.` };
}
