import { BUILT_IN } from "../../../src/languages/list.js";

/** The wording of each language that has checks, by its name. */
export const WORDINGS = Object.fromEntries(
  await Promise.all(BUILT_IN.map(async ({ name, checks }) => [name, (await checks?.())?.wording])),
);
