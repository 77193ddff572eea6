// The CPU time of checking 1,200 answers against CodeIF's instructions, beside that of parsing them.
// No answers to CodeIF are published, so each task gets a reply that holds HumanEval-X programs of its language.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { readAnswer } from "../dist/scorers/instructions/checks/answer.js";
import { decide } from "../dist/scorers/instructions/checks/decide.js";
import { openChecks } from "../dist/scorers/instructions/checks/open-checks.js";
import { rulesOf } from "../dist/scorers/instructions/demand.js";
import { recognise } from "../dist/scorers/instructions/recognise.js";
import { parserFor } from "../dist/syntax/tree.js";
import { dataPath, median, readLines, target } from "./support.js";

const LANGUAGES = ["python", "java", "cpp", "go"];
const ROUNDS = 3;

/** Two programs to a reply, which makes it about as long as CodeIF's limits on answers expect. */
function answers() {
  const programs = Object.fromEntries(
    LANGUAGES.map((language) => {
      const tasks = readLines(dataPath(`humaneval-x/tasks/humaneval_${language}.jsonl.gz`));
      return [language, tasks.map((task) => task.prompt + task.canonical_solution)];
    }),
  );
  return readLines(dataPath("codeif/final_release_1200.jsonl")).map((task, at) => {
    const language = task.meta_info.programming_language;
    const own = programs[language];
    const blocks = [own[at % own.length], own[(at * 7 + 1) % own.length]];
    const fenced = blocks.map((code) => `\`\`\`${language}\n${code}\n\`\`\``);
    const reply = `Here is the code.\n\n${fenced.join("\n\nAnd the second file:\n\n")}\n\nIt follows the rules.`;
    return { language, blocks, reply, texts: task.instruction_list.map(({ instruction }) => instruction) };
  });
}

/** Each job loads its parsers, untimed, and gives what to do with one answer. */
const JOBS = {
  async "tree-sitter's parse alone"() {
    const { Language, Parser } = await import("web-tree-sitter");
    await Parser.init();
    const parsers = {};
    for (const language of LANGUAGES) {
      const path = createRequire(import.meta.url).resolve(
        `@vscode/tree-sitter-wasm/wasm/tree-sitter-${language}.wasm`,
      );
      parsers[language] = new Parser().setLanguage(await Language.load(path));
    }
    return ({ language, blocks }) => blocks.map((code) => parsers[language].parse(code).delete());
  },
  async "parsing into plain objects"() {
    const parsers = await Promise.all(LANGUAGES.map(parserFor));
    return ({ language, blocks }) => blocks.map(parsers[LANGUAGES.indexOf(language)]);
  },
  async "recognising, parsing and deciding"() {
    await Promise.all(LANGUAGES.map(openChecks));
    return async ({ language, reply, texts }) => {
      const answer = await readAnswer(reply, language);
      if (answer.form !== "code") throw new Error(`This was not read as code:\n${reply}`);
      const demands = texts.flatMap((text) => recognise(text, answer.outlined.wording) ?? []);
      return demands.flatMap(rulesOf).map((rule) => decide(rule, answer));
    };
  },
};

async function cpuSecondsOf(job) {
  const all = answers();
  const handle = await JOBS[job]();
  const before = process.cpuUsage();
  for (const answer of all) await handle(answer);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

if (process.argv[2]) console.log(await cpuSecondsOf(process.argv[2]));
else {
  // A process of its own for each, so that none finds the code already compiled.
  const run = (job) => Number(execFileSync(process.execPath, [fileURLToPath(import.meta.url), job]));
  const rounds = Array.from({ length: ROUNDS }, () => Object.keys(JOBS).map(run));
  const [parse, copy, check] = Object.keys(JOBS).map((job, at) => {
    const seconds = median(rounds.map((round) => round[at]));
    console.log(`${job}: ${seconds.toFixed(2)} CPU s`);
    return seconds;
  });
  console.log(`checking takes ${(check / copy).toFixed(1)} times the parse into plain objects`);
  target(
    `checking takes ${(check / parse).toFixed(1)} times tree-sitter's parse, under 5`,
    check < 5 * parse,
  );
}
