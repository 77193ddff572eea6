import { guessLanguage, knownLanguage } from "../../../languages/guess.js";
import type { Answer } from "./answer.js";
import { areRelated, isSubset } from "./find-code.js";
import { concluded, type Finding, open, type RuleOf } from "./finding.js";
import { hasChecks } from "./open-checks.js";

/** Prose, shell commands, output and build files are no other language. */
export function checkLanguage({ language }: RuleOf<"language">, answer: Answer): Finding {
  const wanted = knownLanguage(language) ?? language.toLowerCase();
  const { blocks, borderline, form, gap } = answer;
  const [aside] = borderline;
  if (form === "prose" && !aside && !answer.mayHideCode) return concluded(false, "The answer has no code.");

  const others = blocks.filter((block) => block.language && block.language !== wanted);
  const foreign = others.find(
    (block) => !block.isOld && !isSubset(block.language, wanted) && (block.tag || !block.problem),
  );
  if (foreign) return concluded(false, `This code is ${foreign.language}, not ${wanted}.`, foreign.line);
  const [own] = blocks.filter((block) => block.language === wanted);
  const unclear = others.find((block) => !own || !areRelated(block.language, wanted));
  if (unclear) return open(`This code is ${unclear.language}, which may be allowed.`, unclear.line);
  if (aside) return open(`This block is ${aside.tag}, which may count as another language.`, aside.line);
  if (!own) return open("The code's language cannot be told.");

  if (hasChecks(wanted))
    return gap
      ? open(`${gap}.`)
      : concluded(true, `All the code parses as ${wanted}.`, answer.program[0]?.line);
  const isSaid = blocks.every(({ tag, text }) => (tag || guessLanguage(text)) === wanted);
  return isSaid ? concluded(true, `All the code is marked as ${wanted}.`, own.line) : open(`${gap}.`);
}
