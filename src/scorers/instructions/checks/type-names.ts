/** What the words for types and data structures mean in each language. */
import type { Dialect } from "../../../languages/dialect.js";

/** "near": some readers would count it, and some would not. */
export type Relation = "same" | "near" | "other";

/** For each language, the types that are this kind of data, and after "~" those that are near. `*` is any start. */
type Kind = { words: string } & Partial<Record<Dialect, string>>;

const CONTAINERS: Kind[] = [
  {
    words: "list arraylist vector slice sequence",
    python: "list List ~ Sequence MutableSequence Iterable",
    java: "List ArrayList LinkedList CopyOnWriteArrayList ImmutableList Vector ~ array Collection Stack",
    cpp: "vector ~ list array deque",
    go: "slice list List ~ array",
    javascript: "Array ReadonlyArray",
  },
  {
    words: "array",
    python: "array ndarray NDArray ~ list List bytearray numpy",
    java: "array",
    cpp: "array",
    go: "array ~ slice",
    javascript: "Array *Array",
  },
  {
    words: "map dict dictionary hashmap hashtable mapping",
    python: "dict Dict defaultdict DefaultDict OrderedDict Mapping MutableMapping ~ Counter TypedDict",
    java: "Map *HashMap TreeMap SortedMap NavigableMap EnumMap ConcurrentMap ImmutableMap Hashtable Dictionary ~ Properties",
    cpp: "map *_map multimap QMap ~ QHash",
    go: "map Map",
    javascript: "Map WeakMap ~ object Record",
  },
  {
    words: "set hashset",
    python: "set Set frozenset FrozenSet",
    java: "HashSet Set TreeSet LinkedHashSet SortedSet NavigableSet EnumSet ConcurrentSkipListSet CopyOnWriteArraySet",
    cpp: "set unordered_set multiset unordered_multiset",
    go: "Set ~ map",
    javascript: "Set WeakSet",
  },
  {
    words: "tuple",
    python: "tuple Tuple namedtuple NamedTuple",
    java: "Tuple ~ Pair Entry array",
    cpp: "tuple ~ pair",
    go: "tuple ~ struct",
    javascript: "tuple ~ Array",
  },
  {
    words: "pair",
    python: "~ tuple Tuple",
    java: "Pair ~ Entry SimpleEntry",
    cpp: "pair",
    go: "Pair ~ struct tuple",
    javascript: "~ tuple Array",
  },
  {
    words: "stack",
    python: "Stack LifoQueue ~ list deque",
    java: "Stack ~ Deque *Deque",
    cpp: "stack Stack",
    go: "Stack ~ slice list",
    javascript: "Stack ~ Array",
  },
  {
    words: "queue",
    python: "queue Queue *Queue deque ~ list",
    java: "Queue *Queue ~ Deque *Deque LinkedList",
    cpp: "queue Queue ~ priority_queue deque",
    go: "Queue ~ slice list chan",
    javascript: "Queue ~ Array",
  },
  { words: "deque", python: "deque Deque", java: "Deque *Deque", cpp: "deque" },
  {
    words: "heap heapq priorityqueue",
    python: "heapq PriorityQueue",
    java: "PriorityQueue",
    cpp: "priority_queue",
    go: "heap",
  },
  { words: "collections", python: "collections", java: "Collections ~ *List *Map *Set" },
  { words: "bitset", cpp: "bitset", java: "BitSet" },
  { words: "struct structure", cpp: "struct ~ class", go: "struct" },
  { words: "interface", go: "interface ~ any" },
  { words: "channel chan", go: "chan" },
  { words: "object", javascript: "object Record" },
];

const SCALARS: Kind[] = [
  {
    words: "string str text",
    python: "str",
    java: "String ~ CharSequence",
    cpp: "string wstring ~ string_view char* char[] QString",
    go: "string",
    javascript: "string String",
  },
  {
    words: "int integer",
    python: "int",
    java: "int Integer ~ long Long short",
    cpp: "int int32_t ~ long short unsigned size_t *_t",
    go: "int ~ *int8 *int16 *int32 *int64 uint",
    javascript: "~ number bigint",
  },
  {
    words: "float double real decimal",
    python: "float ~ float32 float64 Decimal",
    java: "double Double float Float",
    cpp: "double float",
    go: "float64 float32",
    javascript: "number",
  },
  {
    words: "number numeric",
    python: "int float",
    java: "int long double float Integer Long Double Float Number",
    cpp: "int long double float size_t",
    go: "int int64 float64 float32",
    javascript: "number",
  },
  {
    words: "bool boolean",
    python: "bool",
    java: "boolean Boolean",
    cpp: "bool",
    go: "bool",
    javascript: "boolean",
  },
  {
    words: "char character",
    python: "~ str",
    java: "char Character",
    cpp: "char",
    go: "rune byte",
    javascript: "~ string",
  },
  {
    words: "void none nothing",
    python: "None NoReturn",
    java: "void Void",
    cpp: "void",
    go: "void",
    javascript: "void undefined",
  },
];

/** A language's own name for one type means that type, and not all of its kind. Written as `Kind`'s lists. */
const EXACT: Partial<Record<Dialect, Record<string, string>>> = {
  java: {
    ArrayList: "ArrayList",
    Vector: "Vector",
    HashMap: "HashMap ~ LinkedHashMap ConcurrentHashMap",
    HashSet: "HashSet ~ LinkedHashSet",
    Hashtable: "Hashtable",
    int: "int ~ Integer",
    float: "float ~ Float",
    double: "double ~ Double",
    Float: "Float ~ float",
    Double: "Double ~ double",
    Long: "Long ~ long",
    long: "long ~ Long",
  },
  cpp: {
    vector: "vector",
    list: "list forward_list ~ vector",
    int: "int int32_t",
    float: "float",
    double: "double",
    "std::list": "list",
    "std::map": "map",
    "std::set": "set",
    "std::array": "array",
  },
  go: { int: "int", slice: "slice", array: "array" },
};

const KIND_OF_WORD = new Map(
  [...CONTAINERS, ...SCALARS].flatMap((kind) => kind.words.split(" ").map((word) => [word, kind] as const)),
);

/** `java.util.List<String>` is List, and "hash maps" is hashmap. */
function bareName(word: string): string {
  const name = (word.replace(/<.*/s, "").split(/\.|::/).at(-1) ?? "").replace(/ /g, "");
  const singular = name.replace(/ies$/, "y").replace(/s$/, "");
  return !KIND_OF_WORD.has(name.toLowerCase()) && KIND_OF_WORD.has(singular.toLowerCase()) ? singular : name;
}

function typesMeantBy(word: string, dialect: Dialect): string | undefined {
  const exact = EXACT[dialect] ?? {};
  const name = bareName(word);
  const own = [word, name].find((each) => Object.hasOwn(exact, each));
  return own ? exact[own] : KIND_OF_WORD.get(name.toLowerCase())?.[dialect];
}

export function isKindOfData(word: string, dialect: Dialect): boolean {
  return typesMeantBy(word, dialect) !== undefined;
}

/** A string or a number can be used without its type ever being named. */
export function isScalar(word: string): boolean {
  return SCALARS.some((kind) => kind === KIND_OF_WORD.get(bareName(word).toLowerCase()));
}

/** How the type called `name` stands to the word of a rule. */
export function relationOf(word: string, name: string, dialect: Dialect): Relation {
  const meant = typesMeantBy(word, dialect);
  const wanted = bareName(word);
  if (name.replaceAll(" ", "") === wanted) return "same";
  if (meant === undefined) {
    if (name.toLowerCase() === wanted.toLowerCase()) return "same";
    // A ReentrantLock is a Lock.
    return /^[A-Z]/.test(wanted) && name.endsWith(wanted) ? "near" : "other";
  }
  const fits = (list = ""): boolean =>
    list
      .split(" ")
      .some((each) => (each.startsWith("*") ? name.endsWith(each.slice(1)) : each && each === name));
  const [same, near] = meant.split("~");
  return fits(same) ? "same" : fits(near) ? "near" : "other";
}
