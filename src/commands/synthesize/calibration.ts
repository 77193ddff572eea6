/** The programs whose scores a person is asked to settle. */
import { groupBy } from "../../base/group-by.js";
import { interleaved } from "../../base/lists.js";
import { chanceFrom } from "../../stats/chance.js";
import { EFFORT_SCORES, type GradedProgram } from "./item.js";
import { farthestFirst } from "./trigrams.js";

/** As evenly as can be over the scores and then the languages, and as unlike one another as can be within each. */
export function calibrationSubset(programs: GradedProgram[], size: number, seed: number): GradedProgram[] {
  const chance = chanceFrom(`${seed} calibration`);
  const programAt = (at: number): GradedProgram => programs[at] as GradedProgram;
  const turnsOfScores = EFFORT_SCORES.map((score) => {
    const own = [...programs.keys()].filter((at) => programAt(at).label === score);
    const cells = chance.shuffled([...groupBy(own, (at) => programAt(at).language).values()]);
    // A cell has a turn for each of its programs.
    return interleaved(cells.map((cell) => cell.map(() => cell))).flat();
  });
  const turns = interleaved(turnsOfScores).flat().slice(0, size);
  return [...groupBy(turns.keys(), (at) => turns[at] as number[])].flatMap(([cell, { length }]) => {
    const members = cell.map(programAt);
    const texts = members.map(({ code }) => code);
    return farthestFirst(texts, chance.between(0, texts.length - 1), length).map(
      (at) => members[at] as GradedProgram,
    );
  });
}
