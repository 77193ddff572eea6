import { missingToolchains } from "../../scripts/test-tools.js";
import { allLanguages } from "../../src/languages/list.js";
import { lacks } from "./files.js";

const MISSING = (await missingToolchains(allLanguages())).map(({ name }) => name);

/** For `skipIf`: whether any of these languages cannot be run here. */
export function lacksToolchain(...names) {
  const missing = names.filter((name) => MISSING.includes(name));
  return lacks(`the toolchain of ${missing.join(", ")}`, missing.length === 0);
}
