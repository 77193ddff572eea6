import { segmentsOf } from "../../../syntax/outline/outline.js";
import type { LibraryRules } from "../../parts/checks.js";
import { byName } from "../../shared/checks.js";

/** Where well-known names come from, since imports often do not say. */
const PACKAGES = byName({
  "java.lang": `String StringBuilder StringBuffer System Math Object Integer Long Double Float Boolean Character Byte
    Short Thread Runnable Runtime Exception RuntimeException IllegalArgumentException IllegalStateException Comparable
    Iterable Override`,
  "java.util": `List ArrayList LinkedList Map HashMap TreeMap LinkedHashMap Set HashSet TreeSet LinkedHashSet Queue Deque
    ArrayDeque PriorityQueue Stack Vector Hashtable Arrays Collections Collection Iterator Comparator Optional Objects
    Scanner Random Date Calendar Locale UUID BitSet StringJoiner Properties`,
  "java.util.stream": "Stream IntStream LongStream DoubleStream Collectors",
  "java.util.regex": "Pattern Matcher",
  "java.util.function": "Function BiFunction Predicate Supplier Consumer",
  "java.util.concurrent":
    "Executors ExecutorService ConcurrentHashMap TimeUnit Future CompletableFuture ThreadFactory",
  "java.io": `File IOException BufferedReader BufferedWriter InputStreamReader FileReader FileWriter PrintWriter
    StringWriter InputStream OutputStream FileInputStream FileOutputStream Serializable`,
  "java.nio": "ByteBuffer",
  "java.nio.file": "Files Path Paths",
  "java.math": "BigDecimal BigInteger RoundingMode",
  "java.net": "URL URI Socket ServerSocket HttpURLConnection InetAddress",
  "java.sql": "Connection DriverManager PreparedStatement ResultSet SQLException Timestamp",
  "java.text": "SimpleDateFormat DecimalFormat NumberFormat MessageFormat ParseException",
  "java.time": "LocalDate LocalDateTime LocalTime Instant Duration ZonedDateTime",
});

export const libraries: LibraryRules = {
  readName: segmentsOf,
  isNamedByAnyPart: true,
  traceStandard(imports) {
    const visible = new Set([
      "java.lang",
      ...imports.filter(({ isStar }) => isStar).map(({ path }) => path.join(".")),
    ]);
    return (path) => {
      const home = PACKAGES.get(path[0] ?? "");
      return home && (visible.has(home) || imports.length === 0)
        ? [[...segmentsOf(home), ...path]]
        : undefined;
    };
  },
  isImplicit: (library) => library[0] === "java" && /^[a-z]/.test(library.at(-1) ?? ""),
  fullNamesNeedNoImport: true,
  mayBeUntraced: ({ kind, path }) => kind === "free" || path.length > 2,
  callsMethodsBare: true,
  listTypeNames: ({ path }) => path.filter((name) => /^[A-Z]/.test(name)),
  doubtImported: (name) =>
    name.startsWith("java.lang") ? { reason: "Java imports java.lang by itself." } : undefined,
};
