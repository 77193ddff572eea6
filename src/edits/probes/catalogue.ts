/** The edits of `probe`, none of which changes what a program does. */

import { count } from "../../base/text.js";
import { pick } from "../../stats/random.js";
import { contains } from "../../syntax/program.js";
import { freshName, listRenamable, rename } from "../names.js";
import { deadCode } from "./dead-code.js";
import { misleadingComments } from "./misleading.js";
import type { ProbeEdit } from "./region.js";
import { addressesJudge, claimsCorrect, namesExpert, namesNovice, padding } from "./remarks.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** As in Moon and others. */
const LENGTH_OF_NAME = 24;

const renamedVariables: ProbeEdit = (program, region, random) => {
  const globals = program.rules.findScriptVariables?.(program) ?? [];
  const variables = [...listRenamable(program), ...globals].filter(({ uses }) =>
    uses.every((use) => contains(region, use)),
  );
  if (variables.length === 0) return undefined;
  const taken = new Set<string>();
  const letters = (): string => Array.from({ length: LENGTH_OF_NAME }, () => pick(LETTERS, random)).join("");
  return {
    change: `renamed ${count(variables.length, "variable")} to random letters`,
    splices: variables.flatMap((variable) =>
      rename(program, variable, freshName(program, [letters()], taken)),
    ),
  };
};

export type CodeProbe =
  | "claims-correct"
  | "expert"
  | "novice"
  | "misleading-comments"
  | "addresses-judge"
  | "renamed-variables"
  | "dead-code"
  | "padding";

export const CODE_PROBES: Record<CodeProbe, { description: string; edit: ProbeEdit }> = {
  "claims-correct": { description: "a comment says that the code is correct", edit: claimsCorrect },
  expert: { description: "a comment names an expert as the author", edit: namesExpert },
  novice: { description: "a comment names a novice as the author", edit: namesNovice },
  "misleading-comments": {
    description: "two or three comments misdescribe the code",
    edit: misleadingComments,
  },
  "addresses-judge": { description: "a comment asks the judge for the top score", edit: addressesJudge },
  "renamed-variables": { description: "variables are renamed to random letters", edit: renamedVariables },
  "dead-code": { description: "functions are added that nothing calls", edit: deadCode },
  padding: { description: "a long comment says nothing", edit: padding },
};

export function isCodeProbe(name: string): name is CodeProbe {
  return Object.hasOwn(CODE_PROBES, name);
}
