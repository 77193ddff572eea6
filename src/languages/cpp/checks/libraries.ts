import { type Import, segmentsOf } from "../../../syntax/outline/outline.js";
import type { Doubt, LibraryRules } from "../../parts/checks.js";
import { byName } from "../../shared/checks.js";

/** Where well-known names come from, since includes do not say. */
const HEADERS = {
  algorithm: `sort stable_sort partial_sort nth_element reverse find find_if count count_if min max minmax min_element
    max_element minmax_element binary_search lower_bound upper_bound equal_range unique remove remove_if replace replace_if
    fill fill_n copy copy_if transform for_each all_of any_of none_of next_permutation prev_permutation rotate shuffle
    partition merge clamp equal is_sorted generate set_union set_intersection set_difference make_heap push_heap pop_heap`,
  numeric: "accumulate iota gcd lcm partial_sum inner_product reduce",
  cmath: `sqrt cbrt pow exp log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh floor ceil round trunc fabs
    fmod fmin fmax hypot isnan isinf`,
  cstdlib:
    "malloc calloc realloc free rand srand exit abort atoi atol atof strtol strtod qsort bsearch system getenv",
  cstdio: "printf fprintf sprintf snprintf scanf sscanf puts putchar getchar fopen fclose fgets fread fwrite",
  cstring: "strlen strcpy strncpy strcmp strncmp strcat strchr strstr strtok memcpy memset memcmp memmove",
  cctype: "isdigit isalpha isalnum isspace isupper islower toupper tolower",
  ctime: "time clock localtime gmtime mktime strftime difftime ctime",
  iostream: "cout cin cerr clog",
  fstream: "ifstream ofstream fstream",
  sstream: "stringstream istringstream ostringstream",
  iomanip: "setw setprecision setfill",
  string: "string wstring to_string stoi stol stoll stod stof getline",
  memory: "make_shared make_unique shared_ptr unique_ptr weak_ptr",
  regex: "regex smatch regex_match regex_search regex_replace",
  vector: "vector",
  list: "list",
  array: "array",
  deque: "deque",
  stack: "stack",
  queue: "queue priority_queue",
  map: "map multimap",
  set: "set multiset",
  unordered_map: "unordered_map",
  unordered_set: "unordered_set",
  bitset: "bitset",
  thread: "thread this_thread",
  mutex: "mutex lock_guard unique_lock",
  atomic: "atomic atomic_flag",
  chrono: "chrono",
};

const HEADER_OF_NAME = byName(HEADERS);

function isKnownHeader(name: string): boolean {
  return Object.hasOwn(HEADERS, name);
}

/** `stdlib.h`, "stdlib" and `cstdlib` are one library. */
function headerName(name: string): string {
  return /^(?:stdlib|stdio|math|time|ctype|assert|limits|stdint)$/.test(name) ? `c${name}` : name;
}

/** Without its extension. `string.h` is not `string`. */
export function headerPath(header: string): string[] {
  return header === "string.h" ? ["cstring"] : segmentsOf(header.replace(/\.h(?:pp|xx|h)?$/, ""));
}

function readName(name: string): string[] {
  return headerPath(name).map(headerName);
}

function findCatchAll(imports: Import[]): Import | undefined {
  return imports.find(({ path }) => path[0] === "bits");
}

function doubtImported(name: string, imports: Import[]): Doubt | undefined {
  const everything = findCatchAll(imports);
  if (everything) return { reason: `<bits/stdc++.h> may count as including ${name}.`, line: everything.line };
  // OpenGL's header is <GL/gl.h>: a product's name need not be its header's.
  const unknown = /^[A-Z]/.test(name) ? imports.find(({ path }) => path.length > 1) : undefined;
  return unknown && { reason: `This header may be that of ${name}.`, line: unknown.line };
}

function doubtUsed(name: string, imports: Import[]): Doubt | undefined {
  const mayBeStandard = /^[a-z_]+$/.test(name) && name !== "boost" && !isKnownHeader(headerName(name));
  const everything = mayBeStandard ? findCatchAll(imports) : undefined;
  return everything && { reason: `<bits/stdc++.h> may bring in ${name}.`, line: everything.line };
}

export const libraries: LibraryRules = {
  readName,
  respell: headerName,
  isNamedByAnyPart: true,
  isStandard: isKnownHeader,
  standardNamespace: { name: "std", separator: "::", nickname: "STL" },
  traceStandard: () => (path, role) => {
    const [head = "", ...rest] = path;
    // A bare `count` or `time` that is not called is a variable, perhaps an inherited one.
    if (role === "name" && !/^(?:std|cout|cin|cerr|chrono)$/.test(head)) return undefined;
    const inside = head === "std" ? rest.filter((name) => name !== "ranges") : path;
    const header = HEADER_OF_NAME.get(inside[0] ?? "");
    if (header)
      return [
        ["std", ...inside],
        [header, ...inside],
      ];
    return head === "std" ? [["std", ...inside]] : undefined;
  },
  isImplicit: (library) => isKnownHeader(library[0] ?? "") || library.join() === "std",
  fullNamesNeedNoImport: true,
  mayBeUntraced: () => true,
  importsHideNames: true,
  callsMethodsBare: true,
  listTypeNames({ path, role, kind }) {
    const name = path[0] === "std" ? path[1] : path[0];
    return role === "call" && name && kind !== "own" ? [name.replace(/^make_/, "")] : [];
  },
  doubtImported,
  doubtUsed,
  importDoubt: "An #include may count as an import.",
};
