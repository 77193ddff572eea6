import { count, formatCount, shorten } from "../../../base/text.js";
import { type Block, blocks, list, note, notice, only, section, sentence } from "../../../report/blocks.js";
import { REST_IN_SUMMARY, runReport } from "../../../report/run.js";
import { column, type Table, table } from "../../../report/table.js";
import { soft, strong } from "../../../report/text.js";
import { sum } from "../../../stats/describe.js";
import { DISCARDS, type Discard, EFFORT_SCORES, type GradedProgram } from "../item.js";
import type { RuleUse, SynthesisSummary } from "../summary.js";
import { programFolds } from "./programs.js";

export function synthesizeReport(summary: SynthesisSummary, programs: GradedProgram[] = []): Block[] {
  const { status, model, settings, seeds, rules, shortfall } = summary;
  const hasPrograms = summary.programs > 0;
  const discards = describeDiscards(rules);
  const leftOut = seeds.left_out.map(({ id, reason }) => [
    strong(id),
    `: ${shorten(reason.replace(/\s+/g, " "), 400)}`,
  ]);
  const report = runReport(summary, {
    title: "Assize synthesis",
    about: `Random seed ${settings.seed}`,
    body: [
      section("Graded programs", [
        list([describeSynthesis(summary)], { hasLead: true }),
        hasPrograms && balanceTable(summary),
        shortfall.map(({ score, made, wanted, reason }) =>
          notice(`Shortfall: Score ${score} has ${made} of ${wanted}. ${reason}`),
        ),
      ]),
      section("Rules", [
        hasPrograms && note(describeRules(summary)),
        discards && note(`Steps thrown away: ${discards}.`),
        only("page", rulesTable(rules)),
      ]),
      leftOut.length > 0 &&
        section(undefined, [
          list(leftOut, { title: `Left out ${count(leftOut.length, "seed")}:`, rest: REST_IN_SUMMARY }),
        ]),
      hasPrograms &&
        section("Programs", [note(describeCalibration(summary)), only("page", programFolds(programs))]),
    ],
    method: "The scale and the method follow AXIOM. The rules and the programs are not that paper's.",
  });
  // This follows the estimate of the cost, with which the report ends.
  const caution = "That is the least: leading steps, and steps that are thrown away, take more calls.";
  return blocks(report, status === "dry_run" && Boolean(model) && sentence(caution));
}

function describeSynthesis({ status, programs, size, tasks, seeds, rules }: SynthesisSummary): string {
  if (status === "dry_run")
    return `Dry run: would make up to ${count(size, "program")} from ${count(seeds.drawn - seeds.left_out.length, "seed")} with ${count(rules.length, "rule")}. No test was run.`;
  const asked = programs < size ? `, of ${formatCount(size)} asked for` : "";
  return `Made ${count(programs, "program")} from ${count(seeds.used, "seed")} of ${count(tasks, "task")}${asked}.`;
}

function balanceTable({ by_language, by_score }: SynthesisSummary): Table {
  const rows: [string, number[]][] = Object.entries(by_language);
  if (rows.length > 1) rows.push(["all", by_score]);
  return table(
    rows,
    [
      column("language", ([name]) => name),
      ...EFFORT_SCORES.map((score, at) =>
        column<[string, number[]]>(String(score), ([, counts]) => counts[at]),
      ),
      column("all", ([, counts]) => sum(counts)),
    ],
    {
      title: "Programs by effort score",
      note: "Tests confirm only that 3 to 5 work and 0 to 2 do not. Within each side, a score is its rule's ceiling until someone reviews it.",
    },
  );
}

function rulesTable(rules: RuleUse[]): Table {
  return table(rules, [
    column("rule", ({ name, description, by }) => [
      { text: name, hint: description },
      by === "model" && soft(" model"),
    ]),
    column("ceiling", ({ ceiling }) => ceiling),
    column("decided", ({ decided }) => decided),
    column("A step in", ({ steps }) => steps),
    column("thrown away", (rule) => describeDiscards([rule]), { holds: "words" }),
  ]);
}

function describeRules({ rules, model }: SynthesisSummary): string {
  const used = (by: string): string => {
    const own = rules.filter((rule) => rule.by === by && rule.ceiling > 0);
    const decided = count(sum(own.map((rule) => rule.decided)), "program");
    return `${own.filter(({ steps }) => steps > 0).length} of ${count(own.length, `${by} rule`)} were used, and decided ${decided}`;
  };
  return model
    ? `${used("tree")}. With ${model}, ${used("model")}.`
    : `${used("tree")}. The other rules need --model.`;
}

function describeDiscards(rules: RuleUse[]): string {
  const totals = Object.entries(DISCARDS).map(
    ([why, meaning]) => [meaning, sum(rules.map(({ discarded }) => discarded[why as Discard] ?? 0))] as const,
  );
  return totals
    .filter(([, n]) => n > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([meaning, n]) => `${meaning} (${n})`)
    .join("; ");
}

function describeCalibration({ calibration: { programs, critic } }: SynthesisSummary): string {
  const critique = critic
    ? ` and a critique by ${critic}, which should not also be the judge that you test`
    : "";
  return `Picked ${count(programs, "program")} for calibration, with the findings of static analysis${critique}.`;
}
