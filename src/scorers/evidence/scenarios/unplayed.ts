/** What can be told of a program before it is run. */
import { maskIn } from "../../../languages/mask.js";
import type { Callable } from "../../../languages/parts/scenarios.js";
import { namesCaptured, namesIn } from "../../../syntax/names.js";
import { findStatements } from "../../../syntax/statements/statements.js";
import { inspect } from "../inspect/inspect.js";
import type { Run } from "./seen.js";
import type { ScenarioTask } from "./task.js";

const RAISES = /\b(?:raise|throw|reject\(|(?=new \w*Error\b)) ?(?:new )?(?:\w+\.)*(\w+)/g;

/** `ownName` is what it calls the function that is asked for. Unless it `failsToLoad`, its syntax is taken to be sound. */
export async function unplayedRun(
  code: string,
  task: ScenarioTask,
  { ownName, failsToLoad = false }: { ownName?: string; failsToLoad?: boolean } = {},
): Promise<Run> {
  const { language, surface, names, specification, shown } = task;
  // The methods of what a factory gives are called from outside, and would look like dead code.
  const isFactory = ({ returns }: Callable): boolean =>
    JSON.stringify(returns.kind === "named" ? (surface.types[returns.name] ?? "") : returns).includes(
      '"kind":"callback"',
    );
  const [only] = names.length === 1 ? surface.functions.filter((each) => !isFactory(each)) : [];
  const signature = {
    name: ownName ?? only?.name ?? "",
    parameters: [],
    returns: { kind: "unknown" as const },
  };
  const { conventions } = specification;
  const examples = specification.form === "calls" ? specification.examples : [];
  const subject = only
    ? { conventions, form: "calls" as const, signature, examples }
    : { conventions, form: "none" as const };
  const inspection = await inspect(code, language, subject, { compiles: !failsToLoad });
  const shape = maskIn(code, language);
  const given = new Set(shown.statements.flatMap((each) => each.names));
  const offered = shown.hasStarter ? shown.statements.filter(({ kind }) => kind === "import") : [];
  const used = new Set(
    findStatements(code, language.syntax).flatMap((each) =>
      each.kind === "import" ? [] : namesIn(each.shape),
    ),
  );
  return {
    inspection: {
      ...inspection,
      undefinedNames: inspection.undefinedNames.filter(
        ({ name }) =>
          !given.has(name) && !inspection.outsideNeeds.some((need) => need.includes(`\`${name}\``)),
      ),
    },
    lines: [],
    raises: [...new Set(namesCaptured(shape, RAISES))],
    usesFiles: (await language.grammar?.())?.library.effects?.usesFiles?.test(shape) ?? false,
    unusedImports:
      offered.filter((each) => !each.names.some((name) => used.has(name))).length /
      Math.max(1, offered.length),
  };
}
