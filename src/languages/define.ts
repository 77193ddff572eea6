/** Makes languages of a user's definitions. */
import { AssizeError } from "../base/errors.js";
import { sha256 } from "../base/text.js";
import type { LanguageDefinition, LanguageDefinitions } from "./definition.js";
import type { Language } from "./language.js";
import { BUILT_IN, listSpellings } from "./list.js";
import type { Toolchain } from "./parts/runner.js";

/** By their definitions. A server gives the same ones for each request, and keeps a toolchain warm by its object. */
const toolchains = new Map<string, Promise<Toolchain>>();

/** The built-in languages with these added. One may take the place of a language that is only recognised. */
export function withDefinitions(definitions: LanguageDefinitions): Language[] {
  let languages = BUILT_IN;
  for (const [written, definition] of Object.entries(definitions)) {
    const findOwner = (spelling: string): Language | undefined =>
      languages.find((each) => listSpellings(each).includes(spelling));
    const recognised = findOwner(written.toLowerCase());
    if (recognised?.runner)
      throw new AssizeError(
        `languages.${written}: ${recognised.title} can be run already. Give yours another name.`,
      );
    languages = languages.filter((each) => each !== recognised);

    const aliases = (definition.aliases ?? []).map((alias) => alias.toLowerCase());
    const taken = aliases.find(findOwner);
    if (taken)
      throw new AssizeError(
        `languages.${written}.aliases: "${taken}" means ${findOwner(taken)?.title}. Leave it out.`,
      );
    const extension = definition.extension.replace(/^\./, "");
    if (!findOwner(extension.toLowerCase())) aliases.push(extension.toLowerCase());

    const known = recognised ?? { name: written.toLowerCase(), title: written, aliases: [] };
    const runnable = makeRunnable(known.title, { ...definition, extension });
    languages = [...languages, { ...known, aliases: [...known.aliases, ...aliases], extension, ...runnable }];
  }
  return languages;
}

function makeRunnable(
  title: string,
  definition: LanguageDefinition,
): Pick<Language, "runner" | "definitionHash"> {
  // Paths and variables may differ from machine to machine.
  const { extension, build, run, print } = definition;
  const key = JSON.stringify([title, definition]);
  return {
    definitionHash: sha256(JSON.stringify([extension, build, run, print])),
    runner() {
      const toolchain =
        toolchains.get(key) ??
        import("./defined/toolchain.js").then(({ makeToolchain }) => makeToolchain(title, definition));
      toolchains.set(key, toolchain);
      return toolchain;
    },
  };
}
