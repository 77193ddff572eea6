import { statSync } from "node:fs";
import { parseEnv } from "node:util";

/** A variable that is already set wins over the file. */
export async function loadDotEnv(): Promise<void> {
  // Some people call their Python environment's folder `.env`.
  if (!statSync(".env", { throwIfNoEntry: false })?.isFile()) return;
  const { readSettingsFile } = await import("../records/read/decode.js");
  for (const [name, value] of Object.entries(parseEnv(await readSettingsFile(".env"))))
    process.env[name] ??= value as string;
}
