import { BUILT_IN } from "../../../src/languages/list.js";

/** The wording of each language that has checks, by its name. */
export const WORDINGS = {};
for (const language of BUILT_IN) WORDINGS[language.name] = (await language.checks?.())?.wording;
