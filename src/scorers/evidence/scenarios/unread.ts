import { plainText } from "../statement/plain-text.js";
import { findPlaces, holds, type Place, showPlaces } from "../statement/unread.js";
import type { Seen } from "./seen.js";
import type { ScenarioTask } from "./task.js";

/** The statement's examples that are in no scenario. A request for a change also shows results that are not wanted. */
export function unreadExamples(task: ScenarioTask, { probes, callables }: Seen): string[] | undefined {
  const { statement, specification, demands, original } = task;
  if (demands.change === "fix" || original !== undefined) return undefined;
  const checked = probes.flatMap(({ lines, expected = [] }) => lines.filter((_, at) => expected[at]));
  const isRead = ({ name, given, shown }: Place): boolean => {
    if (name !== undefined && checked.some((line) => holds(line, given))) return true;
    if (specification.form !== "calls") return name === undefined && checked.length > 0;
    return [undefined, specification.signature.name].includes(name) && !specification.unread?.includes(shown);
  };
  return showPlaces(
    findPlaces(plainText(statement), Object.keys(callables)).filter((place) => !isRead(place)),
  );
}
