// Do the corrected pass rates' 95% intervals cover the truth 95% of the time? CoderEval's samples stand for the
// population. Each round draws as many tasks with replacement, labels a random few samples, and hides the other labels.
import { readFileSync } from "node:fs";
import { audit } from "assize";
import { parse } from "csv-parse/sync";
import { seededRandom } from "../build/stats/random.js";
import { dataPath, median, target } from "./support.js";

const ROUNDS = Number(process.argv[2] ?? 250);
const METHODS = ["estimate", "ppi", "rogan_gladen", "labels_only"];
const all = parse(readFileSync(dataPath("judge-replies/codereval/python.csv")), { columns: true });
const random = seededRandom(0);

// The real judges are near chance, so a simulated good one shows the other end.
const judges = Object.keys(all[0]).filter((name) => name.endsWith("_rating"));
for (const row of all) row.simulated = random() < 0.9 ? row.is_pass : String(1 - row.is_pass);

for (const [title, names, rounds] of [
  ["8 recorded judges", judges, ROUNDS],
  ["a simulated judge, 90% right", ["simulated"], 4 * ROUNDS],
]) {
  for (const labels of [50, 200]) {
    const results = Object.fromEntries(METHODS.map((method) => [method, []]));
    for (const judge of names) {
      const rows = all.filter((row) => row[judge] !== "-");
      const truth = rows.filter((row) => row.is_pass === "1").length / rows.length;
      const tasks = [...new Set(rows.map((row) => row.target_id))].map((id) =>
        rows.filter((row) => row.target_id === id),
      );
      for (let round = 0; round < rounds; round++) {
        const drawn = tasks.flatMap((_, task_id) =>
          tasks[Math.floor(random() * tasks.length)].map((row) => ({
            task_id,
            score: Number(row[judge]),
            label: Number(row.is_pass),
            lot: random(),
          })),
        );
        const hidden = drawn
          .sort((a, b) => a.lot - b.lot)
          .map((row, at) => (at < labels ? row : { ...row, label: null }));
        const { corrected } = (await audit(hidden, { draws: 0 })).summary.scores.score;
        for (const method of METHODS) {
          const { value, low, high } = corrected[method];
          if (value !== null)
            results[method].push({ covers: low <= truth && truth <= high, width: high - low });
        }
      }
    }
    for (const [method, given] of Object.entries(results)) {
      const coverage = given.filter(({ covers }) => covers).length / given.length;
      const details = `median width ${median(given.map(({ width }) => width)).toFixed(3)}, given in ${given.length} of ${names.length * rounds}`;
      target(
        `${title}, ${labels} labels, ${method}: covers ${(100 * coverage).toFixed(1)}% (93 to 97); ${details}`,
        coverage >= 0.93 && coverage <= 0.97,
      );
    }
  }
}
