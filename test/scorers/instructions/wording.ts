import { BUILT_IN } from "../../../src/languages/list.js";

/** The wording of each language that has checks, by its name. */
export const WORDING_IN = {};
for (const language of BUILT_IN) WORDING_IN[language.name] = (await language.checks?.())?.wording;
