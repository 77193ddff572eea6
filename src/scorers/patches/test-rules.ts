import type { Language } from "../../languages/language.js";
import { allLanguages } from "../../languages/list.js";
import type { TestRules } from "../../languages/parts/projects.js";
import type { Tree } from "../../patches/tree.js";
import type { Workspace } from "./workspace.js";

/** Those of every language, since a repository may have tests in several. Its own language comes first. */
export async function allTestRules(own: Language | undefined): Promise<TestRules[]> {
  const found = await Promise.all([own, ...allLanguages()].map((language) => language?.projectTests?.()));
  return [...new Set(found)].filter((rules) => rules !== undefined);
}

const inUse = new WeakMap<Tree, Map<Language | undefined, Promise<TestRules[]>>>();

/** Those of its own language, and of each whose runner it uses. What one language keeps tests in, another may keep source in. */
export function rulesInUse({ base, language }: Pick<Workspace, "base" | "language">): Promise<TestRules[]> {
  const find = async (): Promise<TestRules[]> => {
    const [own, all] = await Promise.all([language?.projectTests?.(), allTestRules(language)]);
    const used = all.filter(
      (rules) => rules === own || rules.runners.some((runner) => runner.isUsedBy(base)),
    );
    return used.length > 0 ? used : all;
  };
  const byLanguage = inUse.get(base) ?? new Map<Language | undefined, Promise<TestRules[]>>();
  const found = byLanguage.get(language) ?? find();
  inUse.set(base, byLanguage.set(language, found));
  return found;
}
