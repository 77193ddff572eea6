/** A user's own language, as YAML or the library's options give it. The help loads this, so zod is only a type. */
import type { ZodType } from "zod";
import type { Zod } from "../options/option.js";

export interface LanguageDefinition {
  /** Of its source files. The program is `solution.EXTENSION`, which `{file}` stands for in the commands. */
  extension: string;
  /** A shell line that compiles the program. What it leaves in the folder is there for `run`. */
  build?: string;
  /** A shell line that starts the program. */
  run: string;
  /** Its other names and fence tags. */
  aliases?: string[];
  /** A line of code that prints `{text}`. It is put after test code, to prove that the tests came to their end. */
  print?: string;
  /** Any right program that needs no input. It runs first, to prove that the toolchain works in the sandbox. */
  example?: string;
  /** Folders that the toolchain reads, beside the system's and its own installation. */
  readable?: string[];
  /** Variables that the commands need. */
  env?: Record<string, string>;
}

/** By their names. */
export type LanguageDefinitions = Record<string, LanguageDefinition>;

export function definitionsSchema(z: Zod): ZodType<LanguageDefinitions> {
  const text = (what: string) => z.string(`must be ${what}`).regex(/\S/, `must be ${what}`);
  const name = text("a name").regex(/^[\w+#.-]+$/, "must be one word, as after a fence");
  const definition = z.strictObject(
    {
      extension: text('the extension of its files, such as "lua"').regex(
        /^\.?[\w+]+$/,
        'must be one word, such as "lua"',
      ),
      build: text("a shell line").optional(),
      run: text('the shell line that starts a program, such as "lua {file}"'),
      aliases: z.array(name, "must be a list of names").optional(),
      print: text("a line of code").includes("{text}", 'must print {text}, as in print("{text}")').optional(),
      example: text("a program").optional(),
      readable: z
        .array(text("a path").regex(/^~?\//, "must start with / or ~/"), "must be a list of paths")
        .optional(),
      env: z.record(z.string(), z.string("must be a text; put it in quotes")).optional(),
    },
    { error: ({ code }) => (code === "invalid_type" ? "must hold at least extension and run" : undefined) },
  );
  return z.record(name, definition, {
    error: ({ code }) =>
      code === "invalid_key"
        ? "a language's name must be one word"
        : "must be languages by their names, each with extension and run",
  });
}
