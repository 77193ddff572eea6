/** Edits that make names worse. */

import { capitalised } from "../../base/text.js";
import { type Random, shuffled } from "../../stats/random.js";
import type { Variable } from "../../syntax/scopes.js";
import { commentRemovals } from "../comments.js";
import type { Site } from "../edit.js";
import { camelCase, freshName, isFresh, listRenamable, rename, wordsOfName } from "../names.js";
import type { Program } from "../program.js";

const MEANINGLESS = ["foo", "tmp2", "thing", "stuff", "xx", "var1", "zz", "qq", "data2", "aaa"];
const FEWEST_CONFUSED = 5;

function renaming(program: Program, names: [Variable, string][]): Site {
  return {
    change: names.map(([{ name }, fresh]) => `\`${name}\` became \`${fresh}\``).join(", "),
    splices: names.flatMap(([variable, fresh]) => rename(program, variable, fresh)),
  };
}

export function meaninglessNames(program: Program, random: Random): Site[] {
  // A name of one letter has no meaning to lose.
  const locals = listRenamable(program).filter(
    ({ name, uses }) => name.length > 1 && uses.length > 1 && !MEANINGLESS.includes(name),
  );
  return locals.map((first, index) => {
    const second = locals[index + 1];
    const chosen = second && random() < 0.5 ? [first, second] : [first];
    const taken = new Set<string>();
    return renaming(
      program,
      chosen.map((variable) => [variable, freshName(program, shuffled(MEANINGLESS, random), taken)]),
    );
  });
}

export function mixedNamingStyle(program: Program): Site[] {
  const wantsCamelCase = program.rules.writing.nameStyle === "camelCase";
  return listRenamable(program).flatMap((variable) => {
    const words = wordsOfName(variable.name);
    if (variable.name.length < 3 || !/^[a-z]/.test(variable.name)) return [];
    const isSnakeCase = variable.name.includes("_");
    let name = capitalised(camelCase(words));
    // Moving a name into the language's usual style would be an improvement.
    if (words.length > 1 && isSnakeCase !== wantsCamelCase)
      name = isSnakeCase ? camelCase(words) : words.join("_");
    return isFresh(program, name) ? [renaming(program, [[variable, name]])] : [];
  });
}

export function confusableNames(program: Program, random: Random): Site[] {
  const locals = listRenamable(program);
  if (locals.length < FEWEST_CONFUSED) return [];
  const length = Math.max(3, Math.ceil(Math.log2(locals.length)));
  return ["lI1", "Oo0"].map((letters) => {
    const taken = new Set<string>();
    const draw = () => letters[0] + Array.from({ length }, () => letters[Math.floor(random() * 3)]).join("");
    const { splices } = renaming(
      program,
      locals.map((variable) => [variable, freshName(program, [draw(), draw(), draw()], taken)]),
    );
    return {
      change: `${locals.length} locals got names made of ${[...letters].join(", ")}, and all comments went`,
      splices: [...splices, ...commentRemovals(program)],
    };
  });
}
