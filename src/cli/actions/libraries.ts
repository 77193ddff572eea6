import { EXIT } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { libraries } from "../../commands/libraries.js";
import { loadDotEnv } from "../config.js";
import { Console } from "../console.js";

export async function librariesCommand(languages: string[], { json }: { json?: boolean }): Promise<number> {
  await loadDotEnv();
  const messages = new Console();
  const fetched = await libraries({
    languages,
    onProgress: (progress) => messages.progress(progress),
  }).finally(() => messages.endBar());
  const lines = fetched.map(({ language, present, missing, problem = "" }) =>
    missing.length === 0
      ? `ok  ${language.padEnd(12)} ${present.join(", ")}`
      : `!!  ${language.padEnd(12)} ${missing.join(", ")} missing. ${problem}`,
  );
  console.log(json ? JSON.stringify(fetched, null, 2) : printable(lines.join("\n")));
  return fetched.every(({ missing }) => missing.length === 0) ? EXIT.done : EXIT.usage;
}
