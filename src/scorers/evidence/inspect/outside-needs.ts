/** Signs that running the code alone says nothing about it. */
import { shorten } from "../../../base/text.js";
import { childOf, isCall, isName, namedChildren, textOf } from "../../../syntax/nodes.js";
import { preorder, type SyntaxNode } from "../../../syntax/tree.js";
import type { LiveCode } from "./live-code.js";

const MODULES: [need: string, pattern: RegExp][] = [
  [
    "the network",
    /^(?:requests|httpx|aiohttp|urllib3|urllib\.request|http\.client|socket|smtplib|ftplib|paramiko|boto3|websockets?|https?|net|net\/(?:http|smtp|rpc)|dgram|axios|node-fetch|ws|java\.net\.(?:http|\w*Socket|\w*Connection)|okhttp3|sys\/socket|curl)(?![\w/]*url)(?:$|\.|\/curl)/,
  ],
  [
    "a database",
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
  const { nodes, source } = live;
  const needs = nodes
    .flatMap((node) => importsAt(node, source))
    .flatMap(({ module, names }) => {
      const shown = `\`${shorten(module, 60)}\``;
      if (/^(?:[."#]|[@~]\/)/.test(module))
        return `another file of its project (${shown.replaceAll('"', "")})`;
      const [need] = MODULES.find(([, pattern]) => pattern.test(module)) ?? [];
      return need && isUsed(names, live) ? `${need} (${shown})` : [];
    });
  for (const name of unbound) if (OF_A_BROWSER.test(name)) needs.push(`a browser (\`${name}\`)`);
  for (const node of nodes) {
    const isMember = /^(?:attribute|(?:member|selector|unary)_expression)$/.test(node.type);
    const text = isMember && node.end - node.start < 40 ? textOf(node, source) : "";
    const [need] = SETTINGS.find(([, pattern]) => pattern.test(text)) ?? [];
    if (need) needs.push(`${need} (\`${text}\`)`);
  }

  const calls = nodes.flatMap((node) => callAt(node, source));
  const defines = (name: string): boolean => live.functionNames.has(name);
  if (calls.some(({ name, isBare }) => name === "fetch" && isBare) && !defines("fetch"))
    needs.push("the network (`fetch`)");
  const writes = ({ name, args }: Call): boolean =>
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

/** An import that only dead code uses is no need. With no names, as in a C++ include, there is no telling. */
function isUsed(names: SyntaxNode[], live: LiveCode): boolean {
  let used = usedNames.get(live);
  if (!used) {
    const inImports = new Set(
      preorder(live.nodes.filter(({ type }) => /^import_(?:from_)?(?:statement|declaration)$/.test(type))),
    );
    used = new Set(
      live.nodes
        .filter((node) => isName(node) && !inImports.has(node))
        .map((node) => textOf(node, live.source)),
    );
    usedNames.set(live, used);
  }
  return names.length === 0 || names.some((node) => used.has(textOf(node, live.source)));
}

function importsAt(node: SyntaxNode, source: string): { module: string; names: SyntaxNode[] }[] {
  const bare = (part: SyntaxNode | undefined): string =>
    textOf(part, source).replace(/^["'`<](?:node:)?|["'`>]$/g, "");
  const namesIn = (part: SyntaxNode): SyntaxNode[] =>
    textOf(part, source).includes("*") ? [] : preorder([part]).filter(isName);
  switch (node.type) {
    case "import_from_statement":
      return [{ module: textOf(childOf(node, "module_name"), source), names: namesIn(node) }];
    case "import_statement":
      if (childOf(node, "source")) return [{ module: bare(childOf(node, "source")), names: namesIn(node) }];
      return namedChildren(node).map((each) => ({
        module: textOf(childOf(each, "name") ?? each, source),
        names: namesIn(each),
      }));
    case "import_declaration":
      return [
        {
          module: textOf(node, source).replace(/^import\s+(?:static\s+)?(?![\s"(])|;$/g, ""),
          names: namesIn(node).slice(-1),
        },
      ];
    case "import_spec":
      return [{ module: bare(childOf(node, "path")), names: [] }];
    case "preproc_include": {
      const path = childOf(node, "path");
      const isOwn = /^"(?!bits\/|std|math|string|assert|ctype|limits).*\.h(?:pp)?"$/.test(
        textOf(path, source),
      );
      return [{ module: isOwn ? textOf(path, source) : bare(path), names: [] }];
    }
    default:
      return callAt(node, source).flatMap(({ name }) =>
        name === "require" ? { module: bare(namedChildren(childOf(node, "arguments"))[0]), names: [] } : [],
      );
  }
}

interface Call {
  name: string;
  isBare: boolean;
  /** The start of each. */
  args: string[];
}

/** In C++, `ifstream in("a")` is a call too. */
function callAt(node: SyntaxNode, source: string): Call[] {
  const holder = node.type === "declaration" ? childOf(node, "declarator") : isCall(node) ? node : undefined;
  const list = childOf(holder, "arguments", "value", "parameters");
  const target = childOf(node, "function", "name", "constructor", "type");
  if (!list || !target) return [];
  const callee = childOf(target, "attribute", "property", "field", "name") ?? target;
  const args = namedChildren(list)
    .slice(0, 3)
    .map(({ start, end }) => source.slice(start, Math.min(end, start + 80)));
  return isName(callee)
    ? [{ name: textOf(callee, source), isBare: callee === target && !childOf(node, "object"), args }]
    : [];
}
