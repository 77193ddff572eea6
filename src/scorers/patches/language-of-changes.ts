/** A repository may have several languages. Its patches are tested in the one whose source they change most. */
import { countsOf } from "../../base/lists.js";
import type { Language } from "../../languages/language.js";
import { languageOfFile } from "../../languages/list.js";
import type { Tree } from "../../patches/tree.js";

const NOT_OWN_CODE = /(?:^|\/)(?:vendor|third_party|node_modules)\//;
const DOCUMENTATION = /^docs?\//;

/** Nothing for a file that is not the project's own program. A query is run by the code around it. */
export function languageOfCode(path: string): Language | undefined {
  const language = languageOfFile(path);
  return language?.isAuxiliary || NOT_OWN_CODE.test(path) || DOCUMENTATION.test(path) ? undefined : language;
}

type FileCounts = [language: Language, files: number][];

/** A base may have a hundred thousand paths, and is asked about for each patch. */
const counted = new WeakMap<Tree, FileCounts>();

function countFiles(base: Tree): FileCounts {
  const languages = base
    .paths()
    .filter((path) => !NOT_OWN_CODE.test(path))
    .flatMap((path) => languageOfFile(path) ?? []);
  return [...countsOf(languages)].filter(([{ projectTests }]) => projectTests);
}

/** Of the base's languages whose tests are known. If the paths do not decide, it is that of most files. */
export async function chooseLanguage(base: Tree, changed: string[]): Promise<Language | undefined> {
  const known = counted.get(base) ?? countFiles(base);
  counted.set(base, known);
  const ranked = await Promise.all(
    known.map(async ([language, files]) => {
      const own = changed.filter((path) => languageOfCode(path)?.projectTests === language.projectTests);
      const rules = own.length > 0 ? await language.projectTests?.() : undefined;
      // A new file at the root is often a scratch script.
      const source = own.filter(
        (path) => !rules?.isOfTests(path) && (path.includes("/") || base.entry(path)),
      );
      return { language, source: source.length, changed: own.length, files };
    }),
  );
  return ranked.sort((a, b) => b.source - a.source || b.changed - a.changed || b.files - a.files)[0]
    ?.language;
}
