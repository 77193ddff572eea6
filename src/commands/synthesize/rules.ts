/** The built-in catalogue and users' rules, which have one form. */
import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { packagePath } from "../../base/paths.js";
import { isRecord } from "../../base/text.js";
import { EDITS, type EditName } from "../../edits/catalogue.js";

import { knownLanguage } from "../../languages/guess.js";
import { allLanguages } from "../../languages/list.js";
import { FORMAT_VERSION_FIELD, readYaml } from "../../records/read-yaml.js";
import { LOWEST_WORKING, type Maker } from "./item.js";

export interface EffortRule {
  name: string;
  /** The highest score that a program can have after it. */
  ceiling: number;
  by: Maker;
  /** For a model's rule, this is its instruction. */
  description: string;
  edit?: EditName;
  /** All, if absent. */
  languages?: string[];
  /** Its fault may be one that the compiler finds. */
  mayNotCompile?: boolean;
}

/** No rule has a ceiling of 0, so this stands in for one. */
export const UNRELATED: EffortRule = {
  name: "unrelated-solution",
  ceiling: 0,
  by: "tree",
  description: "Use the solution of an unrelated task, under this task's name and documentation.",
  mayNotCompile: true,
};

const CEILING = "must be a whole number from 1 to 5";
const NAME = "must be a name without spaces or commas, such as long-parameter-list";
const EDITED_LANGUAGES = allLanguages().flatMap(({ name, edits }) => (edits ? name : []));

const LANGUAGE = z
  .string()
  .transform((name) => knownLanguage(name) ?? name)
  .refine((name) => EDITED_LANGUAGES.includes(name), `must be one of ${EDITED_LANGUAGES.join(", ")}`);

const RULE = z
  .strictObject({
    name: z.string(NAME).regex(/^[^\s,]{1,80}$/, NAME),
    ceiling: z.int(CEILING).min(1, CEILING).max(5, CEILING),
    edit: z
      .enum(
        EDITS.map(({ name }) => name),
        `must be one of ${EDITS.map(({ name }) => name).join(", ")}`,
      )
      .optional(),
    instruction: z.string().trim().min(1, "must not be empty").optional(),
    languages: z.preprocess((given) => [given].flat(), z.array(LANGUAGE).min(1)).optional(),
    may_not_compile: z.boolean().optional(),
  })
  .superRefine(({ name, edit, instruction, ceiling }, context) => {
    const complain = (key: string, message: string): void =>
      context.addIssue({ code: "custom", path: [key], message });
    if (name === UNRELATED.name) complain("name", "is taken by the programs that score 0");
    if ((edit === undefined) === (instruction === undefined))
      complain("name", 'needs either an "instruction" for a model or an "edit" of the tree, and not both');
    const traits = EDITS.find((each) => each.name === edit);
    if (traits?.keepsBehaviour === true && ceiling < LOWEST_WORKING)
      complain("ceiling", `must be 3, 4 or 5, since a program still works after ${edit}`);
    if (traits?.keepsBehaviour === false && ceiling >= LOWEST_WORKING)
      complain("ceiling", `must be 1 or 2, since ${edit} plants a fault`);
  });

const FILE = z.preprocess(
  (given) =>
    Array.isArray(given) || (isRecord(given) && "name" in given && !given.rules)
      ? { rules: [given].flat() }
      : given,
  z.strictObject({
    format_version: FORMAT_VERSION_FIELD,
    rules: z
      .array(RULE, "must be a list of rules, each with a name, a ceiling, and an instruction or an edit")
      .min(1, "must hold at least one rule")
      .superRefine((rules, context) => {
        const seen = new Set<string>();
        for (const [at, { name }] of rules.entries()) {
          if (seen.has(name))
            context.addIssue({ code: "custom", path: [at, "name"], message: "is used twice. Rename one" });
          seen.add(name);
        }
      }),
  }),
);

async function readRules(path: string): Promise<EffortRule[]> {
  const { rules } = await readYaml(path, FILE);
  return rules.map(({ instruction, may_not_compile: mayNotCompile, ...rule }) => ({
    ...rule,
    by: rule.edit ? "tree" : "model",
    description: instruction ?? (EDITS.find(({ name }) => name === rule.edit)?.description as string),
    mayNotCompile,
  }));
}

export interface RuleChoice {
  files: string[];
  only: string[];
  without: string[];
  hasModel: boolean;
  warn(message: string): void;
}

/** The rules of a run, from the highest ceiling down. */
export async function loadRules({ files, only, without, hasModel, warn }: RuleChoice): Promise<EffortRule[]> {
  const builtIn = [...(await readRules(packagePath("rules", "effort.yaml"))), UNRELATED];
  let all = builtIn;
  for (const file of files) {
    const own = await readRules(file);
    // One edit under two ceilings would give like programs unlike scores.
    const taken = new Set(
      own.flatMap(({ name, edit }) => [`name ${name}`, ...(edit ? [`edit ${edit}`] : [])]),
    );
    all = [
      ...all.filter(({ name, edit }) => !taken.has(`name ${name}`) && !taken.has(`edit ${edit}`)),
      ...own,
    ];
  }
  const names = all.map(({ name }) => name);
  for (const [flag, listed] of Object.entries({ "--only": only, "--without": without })) {
    const unknown = listed.find((name) => !names.includes(name));
    if (unknown)
      throw new AssizeError(`${flag}: there is no rule "${unknown}". Choose from ${names.join(", ")}.`);
  }
  const chosen = all.filter(
    ({ name }) => (only.length === 0 || only.includes(name)) && !without.includes(name),
  );
  const usable = chosen.filter(({ by }) => hasModel || by === "tree");
  const missed = chosen.filter(
    (rule) => !usable.includes(rule) && (only.length > 0 || !builtIn.includes(rule)),
  );
  if (usable.length === 0)
    throw new AssizeError("No rule is left. Name a model with --model, or change --only and --without.");
  if (missed.length > 0)
    warn(`These rules need --model, and are not used: ${missed.map(({ name }) => name).join(", ")}.`);
  return usable.sort((a, b) => b.ceiling - a.ceiling);
}

export function appliesTo({ languages }: EffortRule, language: string): boolean {
  return languages?.includes(language) ?? true;
}
