// What a feature is set beside: the plainest program that does its unavoidable work. Each has a `name`, and a function
// of the input and the judge that gives its seconds. `warm` is its CPU time without its own start, for the
// doors that stay open. None runs a sample, so none needs the sandbox.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "../support.js";
import { metered, outputOf } from "./meter.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const timed = (line, cwd) => metered(() => outputOf(line, { cwd }));

async function node(script, ...args) {
  const { result, cpu, wall } = await timed([process.execPath, here(script), ...args]);
  const { user, system } = JSON.parse(result);
  return { cpu, wall, warm: (user + system) / 1e6 };
}

/** The headers that HumanEval-X's own harness puts before each program. */
const HEADERS = "stdlib.h algorithm math.h stdio.h vector string climits cstring iostream".split(" ");
const DOTNET =
  'root=$(dirname "$(readlink -f "$(command -v dotnet)")"); [ -d "$root/sdk" ] || root=$root/../lib/dotnet';
const RUNTIME =
  '{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}';

/** A program that does nothing, and the line that builds and runs it. */
// biome-ignore format: one row to a line
const EMPTY = {
  python: ["a.py", "", "python3 -I -S a.py"],
  javascript: ["a.js", "", "node a.js"],
  typescript: ["a.js", "", "node a.js"],
  php: ["a.php", "<?php", "php a.php"],
  ruby: ["a.rb", "", "ruby a.rb"],
  bash: ["a.sh", "", "bash a.sh"],
  c: ["a.c", "#include <stdio.h>\nint main() {}", "cc a.c && ./a.out"],
  cpp: ["a.cpp", `${HEADERS.map((name) => `#include <${name}>\n`).join("")}int main() {}`, "c++ a.cpp && ./a.out"],
  go: ["a.go", 'package main\nimport _ "testing"\nfunc main() {}', "rm -f a && go build -o a a.go && ./a"],
  rust: ["a.rs", "fn main() {}", "rustc a.rs && ./a"],
  java: ["A.java", "class A { public static void main(String[] a) {} }", "javac A.java && java -cp . A"],
  csharp: ["a.cs", "class A { static void Main() {} }", `${DOTNET}; echo '${RUNTIME}' >a.runtimeconfig.json
    dotnet "$root"/sdk/*/Roslyn/bincore/csc.dll -out:a.dll $(printf -- '-r:%s ' "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/*/System.Runtime.dll) a.cs && dotnet a.dll`],
};

/** The cost of one run of a shell line: the first is left out, and then it runs for about half a second. */
async function costOfOne(line, cwd) {
  const times = Math.ceil(0.5 / (await timed(["bash", "-c", line], cwd)).wall);
  const { cpu, wall } = await timed(["bash", "-ec", `for _ in {1..${times}}; do ${line}; done`], cwd);
  return { cpu: cpu / times, wall: wall / times };
}

const scaled = ({ cpu, wall }, times) => ({ cpu: cpu * times, wall: wall * times });
const costs = new Map();

/** One start for each sample, or for each of the `programs` that a sample leads to. */
export const starts = (language, programs = 1) => ({
  name: `${programs > 1 ? `${programs} empty ${language} programs` : `an empty ${language} program`} a row`,
  async measure({ size }) {
    if (!costs.has(language)) {
      const [[file, code, line], folder] = [EMPTY[language], mkdtempSync(join(scratch, "floor-"))];
      writeFileSync(join(folder, file), code);
      costs.set(language, await costOfOne(line, folder));
    }
    return scaled(costs.get(language), size * programs);
  },
});

export const reading = {
  name: "reading and writing the rows",
  measure: ({ file }) => node("bare-read.js", file),
};
export const parsing = {
  name: "tree-sitter's parse",
  measure: ({ file, rows }) => node("bare-read.js", file, ...new Set(rows.map(({ language }) => language))),
};

export const ENCODER = "Xenova/all-MiniLM-L6-v2";
export const encoding = {
  name: "the encoder on each text",
  measure: ({ file }) => node("bare-encode.js", file, ENCODER),
};

export const fetching = {
  name: "a bare fetch loop",
  measure({ folder }, { url, requests }) {
    writeFileSync(join(folder, "bodies.json"), `[${requests.join(",")}]`);
    return node("bare-fetch.js", url, join(folder, "bodies.json"));
  },
};

const QUERY = `import json, sqlite3, sys
databases = {}
for row in map(json.loads, open(sys.argv[1])):
    if row["database"] not in databases:
        databases[row["database"]] = sqlite3.connect(":memory:").executescript(open(row["database"]).read())
    databases[row["database"]].execute(row["reference"]).fetchall()`;
export const querying = {
  name: "SQLite on the reference, once a row",
  measure: ({ file }) => timed(["python3", "-I", "-S", "-c", QUERY, file]),
};

export const relatedTests = {
  name: "the related tests, once a change",
  measure: async ({ repository, changes }) =>
    scaled(await timed(repository.related, repository.folder), changes),
};

/** The sum of several floors. */
export const both = (first, second) => ({
  name: `${first.name}, and ${second.name}`,
  async measure(...given) {
    const [one, other] = [await first.measure(...given), await second.measure(...given)];
    return {
      cpu: one.cpu + other.cpu,
      wall: one.wall + other.wall,
      warm: (one.warm ?? one.cpu) + (other.warm ?? other.cpu),
    };
  },
});
