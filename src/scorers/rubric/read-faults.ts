import { isRecord } from "../../base/text.js";
import type { Fault } from "../../records/score.js";
import { JSON_MARK, memberOf, type ReplyParts, reasonIn } from "./reply-parts.js";

const NONE =
  /^\W*(?:none|no (?:faults?|issues?|errors?|problems?|inconsistenc(?:y|ies))(?: (?:were |was )?(?:found|detected))?)\W*$/i;

/** The faults that a reply lists. `undefined` unless every one has a known severity: a partial list would flatter the code. */
export function readFaults(
  { prose, values, unclosed }: ReplyParts,
  severities: string[],
  cutOff: boolean,
): { faults: Fault[]; reason?: string } | undefined {
  if (unclosed && cutOff) return undefined;
  const severityOf = (text: unknown): string | undefined =>
    severities.find((name) => name.toLowerCase() === String(text).trim().toLowerCase());
  const standsAlone = [...prose.matchAll(new RegExp(JSON_MARK, "g"))].map(({ index }) =>
    /(^|\n|faults\W*) *$/i.test(prose.slice(Math.max(0, index - 12), index)),
  );
  for (const [at, value] of [...values.entries()].reverse()) {
    const list = isRecord(value) ? memberOf(value, ["faults", "issues", "errors", "inconsistencies"]) : value;
    // An empty list in the middle of a sentence is about the code, as in "it fails for []".
    if (!Array.isArray(list) || (list === value && list.length === 0 && !standsAlone[at])) continue;
    const faults = list.map((item) =>
      isRecord(item)
        ? { fault: describe(item), severity: severityOf(memberOf(item, ["severity"])) }
        : { fault: String(item) },
    );
    const real = faults.filter(({ fault }) => !NONE.test(fault));
    return real.every(({ severity }) => severity)
      ? { faults: real as Fault[], reason: isRecord(value) ? reasonIn(value) : undefined }
      : undefined;
  }
  if (cutOff || unclosed) return undefined;
  if (NONE.test(prose)) return { faults: [] };
  return inLines(prose, severities, severityOf);
}

function describe(item: Record<string, unknown>): string {
  const text = memberOf(item, ["fault", "description", "issue", "inconsistency", "reason"]);
  return typeof text === "string" ? text : JSON.stringify(item);
}

/** Lines such as "- major: wrong order" or "Wrong order (severity: major)". */
function inLines(
  prose: string,
  severities: string[],
  severityOf: (text: unknown) => string | undefined,
): { faults: Fault[] } | undefined {
  const any = `(${severities.join("|")})`;
  const marked = new RegExp(
    `^[\\W\\d]{0,8}${any} ?[:\\]–—-]|severity\\W{1,4}(\\p{L}+)|[([]${any}[)\\]]`,
    "iu",
  );
  const faults = prose
    .replaceAll("*", "")
    .split("\n")
    .flatMap((line) => {
      const [whole, ...groups] = marked.exec(line) ?? [];
      if (whole === undefined || NONE.test(line.replace(whole, ""))) return [];
      return [{ fault: line.replace(/^[-•\d.) ]+/, "").trim(), severity: severityOf(groups.find(Boolean)) }];
    });
  return faults.length > 0 && faults.every(({ severity }) => severity)
    ? { faults: faults as Fault[] }
    : undefined;
}
