/** What a patch did in its repository. A user's scorer may have put anything there. */
import { count, isRecord, shorten } from "../../../../base/text.js";
import { asShown } from "../../../../records/field-values.js";
import type { Score } from "../../../../records/score.js";
import { isDiff } from "../../../../replies/chat-reply.js";
import { type Content, note, sentence } from "../../../../report/blocks.js";
import { chip, type Tone } from "../../../../report/text.js";

const MOST_OF_KIND = 50;
const MOST_FILES = 10;
const LONGEST_TEXT = 1000;

/** Each list of tests in the findings: its chip, and what the table's filter calls a sample that has one. */
const KINDS: { key: string; word: string; tone: Tone; outcome: string }[] = [
  { key: "broke", word: "broke", tone: "bad", outcome: "breaks a test" },
  { key: "unfixed", word: "still fails", tone: "bad", outcome: "leaves a test failing" },
  { key: "weakened", word: "weakened", tone: "warn", outcome: "weakens a test" },
  { key: "fixed", word: "fixed", tone: "good", outcome: "fixes a test" },
];

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const shown = (value: unknown): string => shorten(asShown(value), LONGEST_TEXT);
const findingsOf = ({ patch }: Score): Record<string, unknown> => (isRecord(patch) ? patch : {});

/** A patch as a diff, if it is one or its findings have one. */
export function diffOf({
  code = "",
  scores,
}: {
  code?: string;
  scores: Record<string, Score>;
}): string | undefined {
  const made = Object.values(scores).map((score) => findingsOf(score).diff);
  return isDiff(code) ? code : made.find((diff) => typeof diff === "string");
}

export function patchOutcomes(score: Score): string[] {
  return KINDS.filter(({ key }) => listOf(findingsOf(score)[key]).length > 0).map(({ outcome }) => outcome);
}

/** The names of the tests that `patchFindings` shows. */
export function testsInFindings(score: Score): Set<unknown> {
  const tests = KINDS.flatMap(({ key }) => listOf(findingsOf(score)[key]).slice(0, MOST_OF_KIND));
  return new Set(tests.map((test) => (isRecord(test) ? test.name : test)));
}

export function patchFindings(score: Score): Content {
  const findings = findingsOf(score);
  const files = listOf(findings.files).map(shown);
  const named = [...files.slice(0, MOST_FILES), ...(files.length > MOST_FILES ? ["…"] : [])].join(", ");
  const unrun = Object.entries(isRecord(findings.unrun) ? findings.unrun : {});
  return [
    files.length > 0 &&
      note([
        `Changes ${count(files.length, "file")}: ${named}.`,
        findings.obstacle
          ? " No related test passes on the base."
          : typeof findings.ran === "number" && ` ${count(findings.ran, "test")} ran.`,
      ]),
    [...listOf(findings.errors), ...listOf(findings.unmet)]
      .filter((text) => !score.reason?.includes(asShown(text)))
      .slice(0, MOST_OF_KIND)
      .map((text) => sentence(chip("fault", "bad"), ` ${shown(text)}`)),
    KINDS.map(({ key, word, tone }) => tests(listOf(findings[key]), word, tone)),
    unrun
      .slice(0, MOST_OF_KIND)
      .map(([path, lines]) =>
        sentence(chip("no test runs", "warn"), ` ${shown(`${path}: ${listOf(lines).join(", ")}`)}`),
      ),
  ];
}

function tests(all: unknown[], word: string, tone: Tone): Content {
  const lines = all.slice(0, MOST_OF_KIND).map((test) => {
    const { name, reason } = isRecord(test) ? test : { name: test, reason: undefined };
    return [sentence(chip(word, tone), ` ${shown(name)}`), reason !== undefined && note(shown(reason))];
  });
  return [
    lines,
    all.length > MOST_OF_KIND && note(`${all.length - MOST_OF_KIND} more are in results.jsonl.`),
  ];
}
