import { statSync } from "node:fs";
import { AssizeError } from "../../base/errors.js";
import { readSettingsFile } from "../../records/read/decode.js";
import { recordTrust } from "../../store/trusted-files.js";
import type { TrustOptions } from "./options.js";

/** The command takes the first of these that the working directory has. */
export const CONFIG_FILES = ["assize.config.yaml", "assize.config.yml"];
export const DOT_ENV = ".env";

/**
 * Lets the command follow every setting of these files when it finds them, for as long as they stay as they are. The
 * default is the configuration file and the `.env` of the working directory.
 */
export async function trust(
  files: string | string[] = [],
  { revoke = false }: TrustOptions = {},
): Promise<{ files: string[] }> {
  const named = [files].flat();
  const paths =
    named.length > 0 ? named : [CONFIG_FILES, [DOT_ENV]].flatMap((names) => foundFile(names) ?? []);
  if (paths.length === 0)
    throw new AssizeError(`There is no ${CONFIG_FILES[0]} and no ${DOT_ENV} here. Name the file to trust.`);
  const texts = await Promise.all(paths.map((path) => (revoke ? undefined : readSettingsFile(path))));
  for (const [at, path] of paths.entries()) recordTrust(path, texts[at]);
  return { files: paths };
}

/** Some people call their Python environment's folder `.env`. */
export function foundFile(names: string[]): string | undefined {
  return names.find((name) => statSync(name, { throwIfNoEntry: false })?.isFile());
}
