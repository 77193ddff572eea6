/** Finds PHP and its extensions. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import {
  findProgram,
  installCommand,
  missingToolchain,
  type Packages,
  runTool,
} from "../../../execution/sandbox/tools.js";

export const PACKAGES: Packages = { apt: "php-cli php-mbstring php-bcmath php-gmp", brew: "php" };

export interface PhpInstall {
  executable: string;
  version: string;
  /** The names of all that php.ini loads, in lower case. */
  extensions: string[];
  /** The files of those that are not built in, in the order in which they load. */
  extensionFiles: string[];
}

const QUESTION = `echo "\\n", json_encode([PHP_BINARY, PHP_VERSION, ini_get("extension_dir"), get_loaded_extensions(), get_loaded_extensions(true)]);`;
const OLDEST = 8.1;

/** The parts of PHP that are installed one by one, by the names that they define. */
const EXTENSIONS = Object.entries({
  mbstring: /^mb_/,
  bcmath: /^bc(?:add|sub|mul|div|mod|pow|powmod|sqrt|comp|scale)$/,
  gmp: /^gmp_|^GMP$/,
  ctype: /^ctype_/,
  iconv: /^iconv/,
  intl: /^(?:grapheme|transliterator|normalizer|collator|numfmt)_|^(?:Intl\w+|Collator|Normalizer|NumberFormatter|Transliterator)$/,
  curl: /^curl_/,
  dom: /^DOM[A-Z]/,
  simplexml: /^simplexml_|^SimpleXML/,
  readline: /^readline$/,
  calendar: /^cal_|^easter_/,
  sqlite3: /^SQLite3$/,
  mysqli: /^mysqli/,
  pdo: /^PDO$/,
  gd: /^imagecreate/,
  zip: /^ZipArchive$/,
  openssl: /^openssl_/,
});
/** What PHP has gained since the oldest version that Assize runs on. */
const RECENT: [version: number, defines: RegExp][] = [
  [8.3, /^(?:json_validate|mb_str_pad|str_(?:in|de)crement)$/],
  [
    8.4,
    /^(?:array_(?:find|find_key|any|all)|mb_(?:[lr]?trim|[ul]cfirst)|bc(?:round|floor|ceil|divmod)|fpow)$/,
  ],
  [8.5, /^array_(?:first|last)$/],
];
const UNDEFINED = /(?:Call to undefined function |Class ")(?:\w+\\)*(?<name>\w+)/;

export async function findPhp(signal: AbortSignal): Promise<PhpInstall> {
  const program = findProgram("php");
  if (!program) throw missingToolchain("PHP", PACKAGES);
  // A warning about php.ini may come first.
  const answer = (await runTool(program, ["-r", QUESTION], { signal })).split("\n").at(-1) as string;
  const [executable, version, folder, loaded, ofEngine] = JSON.parse(answer);
  if (Number.parseFloat(version) < OLDEST)
    throw new AssizeError(`${program} is PHP ${version}. Put ${OLDEST} or later first on the PATH.`);
  const engine = (ofEngine as string[]).map((name) => name.toLowerCase());
  const extensions = (loaded as string[])
    .map((name) => name.toLowerCase())
    .filter((name) => !engine.includes(name));
  const extensionFiles = extensions.map((name) => join(folder, `${name}.so`)).filter(existsSync);
  return { executable, version, extensions, extensionFiles };
}

/** What to do, if this failure comes from an extension that is not installed, or a function of a newer PHP. */
export function findLack(message: string, { version, extensions }: PhpInstall): string | undefined {
  const name = UNDEFINED.exec(message)?.groups?.name ?? "";
  const [needed = 0] = RECENT.find(([, defines]) => defines.test(name)) ?? [];
  if (needed > Number.parseFloat(version))
    return `The code needs PHP ${needed} for ${name}, and ${version} is installed.`;
  const [extension] = EXTENSIONS.find(([, defines]) => defines.test(name)) ?? [];
  if (!extension || extensions.includes(extension)) return undefined;
  const command = installCommand({ apt: `php-${extension}`, brew: "php" });
  return `The code needs PHP's extension ${extension}, which is not installed. Install it, for example with: ${command}`;
}
