// How many checks of teams' house rules are decided with no judge, and how many of those rightly.
// In house-rules/, `- [bc] rule` says that the samples b and c break the rule. The labels are model-labelled.
// A list with no samples has those of the development list. The later lists were written after the reader, in other
// voices, the fourth blind, and it was mended after each: docs/measurements.md has their first figures.
// node bench/house-rules.js [development|second|third|fourth]... [--misses]
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { score } from "../dist/index.js";
import { readText, scratch, target } from "./support.js";

const { values, positionals } = parseArgs({
  options: { misses: { type: "boolean" } },
  allowPositionals: true,
});
const folder = fileURLToPath(new URL("house-rules/", import.meta.url));
const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;

async function checksOf(file) {
  const text = readText(folder + file);
  const rules = [...text.matchAll(/^- \[(\w*)\] (.+)/gm)].map(([, breakers, text]) => ({ breakers, text }));
  const samples = [
    ...(text.includes("```") ? text : readText(folder + file.replace(/^\w+/, "development"))).matchAll(
      /^```(\w+) (\w)\n(.*?)^```/gms,
    ),
  ].map(([, language, id, code]) => ({
    id,
    language,
    code,
  }));
  const options = { rules: rules.map(({ text }) => text), judge: "none", cacheDir: scratch };
  const { results } = await score(samples, options);
  return results.flatMap(({ id, scores }) =>
    scores.instructions.checks.map((check, at) => ({
      ...check,
      id,
      label: !rules[at].breakers.includes(id),
    })),
  );
}

function describe(name, checks) {
  const decided = checks.filter(({ passed }) => passed !== null);
  const right = decided.filter(({ passed, label }) => passed === label);
  const text = `${name}: decided ${share(decided.length, checks.length)}, of which right ${share(right.length, decided.length)}`;
  return { text, isMet: decided.length >= 0.85 * checks.length };
}

for (const set of positionals.length > 0 ? positionals : ["development", "second", "third", "fourth"]) {
  const all = [];
  for (const file of readdirSync(folder).filter((name) => name.startsWith(set))) {
    const checks = await checksOf(file);
    all.push(...checks);
    console.log(describe(file, checks).text);
    for (const { passed, label, id, text, reason } of values.misses ? checks : [])
      if (passed !== label)
        console.log(`  ${passed === null ? "open " : "WRONG"} ${id}: ${text} | ${reason.slice(0, 110)}`);
  }
  const { text, isMet } = describe(set, all);
  target(`${text}; the target is 85% decided`, isMet);
}
