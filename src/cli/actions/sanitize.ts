import { AssizeError, EXIT } from "../../base/errors.js";
import { without } from "../../base/objects.js";
import { printable } from "../../base/printable.js";
import { count } from "../../base/text.js";
import type { SampleFileOptions } from "../../commands/sanitize/input.js";
import { type SanitizeOptions, sanitize } from "../../commands/sanitize/sanitize.js";
import { Console } from "../console.js";

export interface SampleFileFlags {
  samples?: string;
  column?: Record<string, string>;
  json?: boolean;
}

export async function sanitizeCommand(
  path: string | undefined,
  flags: SanitizeOptions & SampleFileFlags,
): Promise<number> {
  const result = await withSampleFile(path, flags, sanitize);
  const text = `Changed ${result.changed.toLocaleString("en-US")} of ${count(result.samples, "sample")}. Wrote ${result.output}`;
  console.log(flags.json ? JSON.stringify(result, null, 2) : printable(text));
  return EXIT.done;
}

/** Calls a library function with the flags that `sanitize` and `syncheck` share. */
export async function withSampleFile<Options extends SampleFileOptions, Result>(
  path: string | undefined,
  flags: Options & SampleFileFlags,
  run: (samples: string, options: Options) => Promise<Result>,
): Promise<Result> {
  if (path !== undefined && flags.samples !== undefined)
    throw new AssizeError(`Both ${path} and --samples name the samples. Give one.`);
  const terminal = new Console();
  try {
    return await run(path ?? flags.samples ?? "", {
      ...(without(flags, ["samples", "column", "json", "verbose"]) as Options),
      columns: flags.column,
      onWarning: (message: string) => terminal.say(`warning: ${message}`),
      onProgress: terminal.progress.bind(terminal),
    });
  } finally {
    terminal.endBar();
  }
}
