// Edits on the HumanEval-X references: where is each feasible, and does a seeded sample do what it says?
// Name languages or edits to measure only those. --run=N tests N variants of each edit; --seed=N draws others.

import { EDITS, variantsOf } from "../build/edits/catalogue.js";
import { mutantsOf } from "../build/edits/mutants.js";
import { parseProgram } from "../build/edits/program.js";
import { languageNamed } from "../build/languages/list.js";
import { pick, seededRandom, shuffled } from "../build/stats/random.js";
import { findMainFunction } from "../build/syntax/functions.js";
import { dataPath, readLines, SPELLINGS, scoreAfresh, target } from "./support.js";

const MUTATED = 10;
const flag = (name) => Number(process.argv.find((word) => word.startsWith(`--${name}=`))?.split("=")[1] ?? 0);
const [perEdit, seed] = [flag("run"), flag("seed")];

function chosen(names) {
  const named = names.filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : names;
}

async function referencesIn(tasks, name) {
  const language = languageNamed(name);
  const references = [];
  for (const { task_id, prompt, canonical_solution } of readLines(tasks)) {
    const source = prompt + canonical_solution;
    const entryPoint = findMainFunction(await parseProgram({ source, language }))?.name;
    references.push({ task_id, source, language, entryPoint });
  }
  return references;
}

/** One variant of each reference that has any. */
async function variantsFor(edit, references, random) {
  const rows = [];
  for (const reference of edit === "mutants" ? shuffled(references, random).slice(0, MUTATED) : references) {
    const mutants = edit === "mutants" ? await mutantsOf(reference) : undefined;
    const variant = mutants ? pick(mutants, random) : (await variantsOf(edit, reference, seed).next()).value;
    if (variant)
      rows.push({ task_id: reference.task_id, code: variant.source, edit, change: variant.change });
  }
  return rows;
}

const totals = { rewrites: 0, passing: 0, faults: 0, compiling: 0, failing: 0 };

function tally(row, score) {
  // The set-up failed, not the program.
  if (score.value === null) return;
  const keepsBehaviour = EDITS.find(({ name }) => name === row.edit)?.keepsBehaviour;
  const compiles = !score.reason?.startsWith("The code does not load");
  totals[keepsBehaviour ? "rewrites" : "faults"]++;
  if (keepsBehaviour) totals.passing += score.value;
  else if (compiles) {
    totals.compiling++;
    totals.failing += 1 - score.value;
  }
  if (keepsBehaviour ? score.value !== 1 : !compiles)
    console.log(`  ${row.task_id} ${row.edit}, ${row.change}: ${score.reason.slice(0, 300)}`);
}

for (const language of chosen(Object.keys(SPELLINGS))) {
  const tasks = dataPath(`humaneval-x/tasks/humaneval_${SPELLINGS[language]}.jsonl.gz`);
  const references = await referencesIn(tasks, language);
  const random = seededRandom(seed);
  const feasible = {};
  const sample = [];
  for (const edit of chosen([...EDITS.map(({ name }) => name), "mutants"])) {
    const rows = await variantsFor(edit, references, random);
    if (edit !== "mutants") feasible[edit] = { [language]: rows.length };
    sample.push(...shuffled(rows, random).slice(0, perEdit));
  }
  console.table(feasible);
  if (sample.length === 0) continue;
  const rows = sample.map(({ task_id, code }, index) => ({ id: String(index), task_id, code }));
  const { results } = await scoreAfresh(rows, ["-m", "tests", "--tasks", tasks, "--no-reference", "-j", "1"]);
  for (const { id, scores } of results) tally(sample[Number(id)], scores.tests);
}

if (perEdit > 0) {
  const { rewrites, passing, faults, compiling, failing } = totals;
  target(`${passing} of ${rewrites} rewrites pass, of at least 99%`, passing >= 0.99 * rewrites);
  target(`${compiling} of ${faults} faults compile, of at least 97%`, compiling >= 0.97 * faults);
  console.log(`${failing} of those ${compiling} fail a test`);
}
