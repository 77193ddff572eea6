/** Signs that running the code alone says nothing about it. */

import { shorten } from "../../../base/text.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, namedChildren } from "../../../syntax/nodes.js";
import { is } from "../../../syntax/program.js";
import { preorder } from "../../../syntax/tree.js";
import type { LiveCode } from "./live-code.js";

const MODULES: [need: string, pattern: RegExp][] = [
  [
    "the network",
    /^(?:requests|httpx|aiohttp|urllib3|urllib\.request|http\.client|socket|smtplib|ftplib|paramiko|boto3|websockets?|https?|net|net\/(?:http|smtp|rpc)|dgram|axios|node-fetch|ws|java\.net\.(?:http|\w*Socket|\w*Connection)|okhttp3|sys\/socket|curl)(?![\w/]*url)(?:$|\.|\/curl)/,
  ],
  [
    "a database",
    // Here "java" and "sql" are parts of a module's name, and not a language.
    /^(?:psycopg2?|pymysql|mysql2?|pymongo|redis|ioredis|sqlalchemy|django\.db|pg|mongodb|mongoose|java\.sql\.(?:Connection|DriverManager|\*)|database\/sql|pqxx)(?:$|[./])/,
  ],
  [
    "a screen",
    /^(?:tkinter|turtle|pygame|PyQt\d|PySide\d|wx|kivy|pyautogui|selenium|electron|react-dom|javax\.swing|javafx\.(?:application|scene|stage)|Q[A-Z]\w+|SDL2?|GLFW)(?:$|[./])/,
  ],
  ["a framework that calls it", /^(?:react|preact|vue|svelte|solid-js|next|@angular|streamlit)(?:$|[./])/],
];
const READS =
  /^(?:open|fopen|freopen|read_(?:csv|excel|json|parquet)|loadtxt|readFile(?:Sync)?|createReadStream|FileReader|FileInputStream|readAllLines|readString|ifstream|Open|ReadFile|read_text|read_bytes|listdir|scandir|iterdir|r?glob|getsize|getmtime|isfile|isdir|is_file|is_dir|readdir(?:Sync)?|l?statSync|exists(?:Sync)?|ReadDir)$/;
const WRITES =
  /^(?:to_csv|savetxt|write_text|writeFile(?:Sync)?|createWriteStream|FileWriter|FileOutputStream|writeString|ofstream|Create|WriteFile|NamedTemporaryFile|mkstemp)$/;
const OF_A_BROWSER =
  /^(?:document|window|(?:local|session)Storage|navigator|location|history|XMLHttpRequest|DOMParser|FileReader|indexedDB|HTML\w*Element|\w+Observer|requestAnimationFrame|matchMedia|getComputedStyle|chrome)$/;
const SETTINGS: [need: string, pattern: RegExp][] = [
  ["environment variables", /^(?:os\.(?:environ|getenv|Getenv)|process\.env|import\.meta\.env)$/],
  ["arguments on its command line", /^(?:(?:sys|process)\.argv|os\.Args|\w+\.parse_args)$/],
  ["files to look at", /^os\.(?:walk|stat|path\.exists)$/],
  ["a browser", /^(?:typeof (?:window|document)|(?:(?:local|session)Storage|navigator)\.\w+)$/],
  ["a database", /^sqlite3\.connect$/],
  ["other programs", /^subprocess\.\w+$/],
];
const MOST_NEEDS = 5;

/** Each completes "It needs …". `unbound` are the names that the code uses and does not define. */
export function outsideNeeds(live: LiveCode, unbound: string[]): string[] {
  const { nodes, program } = live;
  const needs = nodes
    .flatMap((node) => program.grammar.readImports(node))
    .flatMap(({ module, names }) => {
      const shown = `\`${shorten(module, 60)}\``;
      if (/^(?:[."#]|[@~]\/)/.test(module))
        return `another file of its project (${shown.replaceAll('"', "")})`;
      const [need] = MODULES.find(([, pattern]) => pattern.test(module)) ?? [];
      return need && isUsed(names, live) ? `${need} (${shown})` : [];
    });
  for (const name of unbound) if (OF_A_BROWSER.test(name)) needs.push(`a browser (\`${name}\`)`);
  for (const node of nodes) {
    const isMember = is(node, "member", "unary");
    const text = isMember && node.end - node.start < 40 ? node.text : "";
    const [need] = SETTINGS.find(([, pattern]) => pattern.test(text)) ?? [];
    if (need) needs.push(`${need} (\`${text}\`)`);
  }

  const calls = nodes.flatMap((node) => callAt(node));
  const defines = (name: string): boolean => live.functionNames.has(name);
  if (calls.some(({ name, isBare }) => name === "fetch" && isBare) && !defines("fetch"))
    needs.push("the network (`fetch`)");
  const writes = ({ name, args }: NamedCall): boolean =>
    WRITES.test(name) || (READS.test(name) && /["'][wax][bt+]*["']/.test(args.slice(1).join()));
  const read = calls.find(
    ({ name, args }) =>
      READS.test(name) &&
      (args.length > 0 || /_|dir$|exists/.test(name)) &&
      !/^0$|stdin|FileDescriptor/.test(args[0] ?? "") &&
      args[2] !== "stdin",
  );
  if (read && !calls.some(writes) && !defines(read.name))
    needs.push(`a file that it does not make (\`${shorten(read.args[0] ?? read.name, 60)}\`)`);
  return [...new Set(needs)].slice(0, MOST_NEEDS);
}

const usedNames = new WeakMap<LiveCode, Set<string>>();

/** An import that only dead code uses is no need. With no names, there is no telling. */
function isUsed(names: Node[], live: LiveCode): boolean {
  let used = usedNames.get(live);
  if (!used) {
    const inImports = new Set(preorder(live.nodes.filter((node) => is(node, "import"))));
    used = new Set(
      live.nodes.filter((node) => is(node, "name") && !inImports.has(node)).map((node) => node.text),
    );
    usedNames.set(live, used);
  }
  return names.length === 0 || names.some((node) => used.has(node.text));
}

interface NamedCall {
  name: string;
  isBare: boolean;
  /** The start of each. */
  args: string[];
}

/** A declaration such as `ifstream in("a")` is a call too. */
function callAt(node: Node): NamedCall[] {
  const declarator = is(node, "declaration") ? childOf(node, "declarator") : undefined;
  const holder = is(node, "call", "construction") ? node : declarator;
  if (!holder || childOfType(holder, "=")) return [];
  const list = childOf(holder, "arguments", "value", "parameters");
  const target = childOf(node, "function", "name", "constructor", "type");
  if (!list || !target) return [];
  const callee = childOf(target, "attribute", "property", "field", "name") ?? target;
  const args = namedChildren(list)
    .slice(0, 3)
    .map(({ text }) => text.slice(0, 80));
  return is(callee, "name")
    ? [{ name: callee.text, isBare: callee === target && !childOf(node, "object"), args }]
    : [];
}
