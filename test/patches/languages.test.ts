import { expect, test, vi } from "vitest";
import { languageNamed } from "../../src/languages/list.js";
import { chooseLanguage } from "../../src/scorers/patches/language-of-changes.js";
import { rulesInUse } from "../../src/scorers/patches/test-rules.js";
import { treeOf } from "../support/repositories.js";

const FILES = { "app/a.py": "", "app/b.py": "", "tool/main.go": "" };

test("each language of one base gets its own rules for tests", async () => {
  const base = treeOf(FILES);
  for (const language of ["python", "go"].map((name) => languageNamed(name)))
    expect((await rulesInUse({ base, language }))[0]).toBe(await language.projectTests());
});

test("a base's paths are read once, and each patch still chooses its own language", async () => {
  const base = treeOf(FILES);
  const paths = vi.spyOn(base, "paths");
  expect((await chooseLanguage(base, [])).name).toBe("python");
  expect((await chooseLanguage(base, ["tool/main.go"])).name).toBe("go");
  expect(paths).toHaveBeenCalledTimes(1);
});
