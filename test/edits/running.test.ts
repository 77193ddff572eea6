import { describe, expect, test } from "vitest";
import { EDITS } from "../../src/edits/catalogue.js";
import { runTests } from "../support/run-tests.js";
import { lacksToolchain } from "../support/toolchains.js";
import { INPUTS, PROGRAMS } from "./programs.js";
import { edited } from "./support.js";

const REWRITES = EDITS.filter(({ keepsBehaviour }) => keepsBehaviour).map(({ name }) => name);
const RESTRUCTURINGS = [
  "confusable-names",
  "locals-to-globals",
  "flatten-control-flow",
  "duplicate-into-branches",
];
/** The edits that find no site in a language's program. */
const INFEASIBLE = {
  java: ["repeat-condition"],
  cpp: ["repeat-condition", "swap-arguments"],
  go: ["swap-arguments", "exchange-opposites"],
};

describe.each(Object.entries(PROGRAMS))("%s", (language, reference) => {
  const runs = test.skipIf(lacksToolchain(language));
  const scoresOf = (programs) =>
    runTests(
      programs.map((code) => ({ task_id: "t", language, code, reference, entry_point: "f", tests: INPUTS })),
      { minTimeLimit: 4 },
    );

  test("edits find their sites, and give the same variants for the same seed", async () => {
    for (const { name } of EDITS) {
      const variants = await edited(name, language, reference, { seed: 5, most: 2 });
      expect(variants.length === 0, name).toBe(INFEASIBLE[language]?.includes(name) ?? false);
      expect(variants).not.toContain(reference);
      expect(await edited(name, language, reference, { seed: 5, most: 2 })).toEqual(variants);
    }
  });

  runs("rewrites keep behaviour, and a deleted block still compiles but fails", async () => {
    const programs: string[] = [];
    if (["java", "cpp", "go"].includes(language)) {
      // Compiling is slow, so each of these programs carries all the small rewrites and one restructuring.
      let rewritten = reference;
      for (const name of REWRITES.filter((each) => !RESTRUCTURINGS.includes(each)))
        [rewritten = rewritten] = await edited(name, language, rewritten, { most: 1 });
      for (const name of RESTRUCTURINGS)
        programs.push(...(await edited(name, language, rewritten, { most: 2 })));
    } else
      for (const name of REWRITES) programs.push(...(await edited(name, language, reference, { most: 5 })));
    const faulty = await edited("delete-block", language, reference, { most: 1 });
    const [fault, ...scores] = await scoresOf([...faulty, ...programs]);
    expect(fault.outcome).toBe("fail");
    expect(scores.length).toBeGreaterThan(4);
    for (const [index, { outcome, reason }] of scores.entries())
      expect(outcome, `${reason}\n${programs[index]}`).toBe("pass");
  });
});
