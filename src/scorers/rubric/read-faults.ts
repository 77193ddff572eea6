import { isRecord } from "../../base/text.js";
import type { Fault } from "../../records/score.js";
import { memberOf } from "../../replies/chat/loose-json.js";
import { JSON_MARK, type ReplyParts, reasonIn } from "./reply-parts.js";

const NO_FAULTS = `no (?:faults?|issues?|errors?|problems?|inconsistenc(?:y|ies))(?: (?:were |was )?(?:found|detected))?`;
const NONE = new RegExp(String.raw`^\W*(?:(?:none|n/a)(?: found)?|${NO_FAULTS})?\W*$`, "i");
const BULLET = /^\s*(?:[-•]|\d+[.)])\s+/;

type Listed = { fault: string; severity?: string };

/** The faults that a reply lists. `undefined` unless every one has a known severity: a partial list would flatter the code. */
export function readFaults(
  parts: ReplyParts,
  severities: string[],
  cutOff: boolean,
): { faults: Fault[]; reason?: string } | undefined {
  const { prose, values, unclosed } = parts;
  if (unclosed && cutOff) return undefined;
  const listIn = (value: unknown): unknown =>
    isRecord(value) ? memberOf(value, ["faults", "issues", "errors", "inconsistencies"]) : undefined;
  const object = values.findLast((value) => Array.isArray(listIn(value))) as
    | Record<string, unknown>
    | undefined;
  // An empty list elsewhere is about the code, as in "it fails for []".
  const isOnlyList = new RegExp(`(^|faults\\W*)${JSON_MARK}`, "i").test(prose.trim());
  const list = object
    ? listIn(object)
    : values.findLast((value) => Array.isArray(value) && (value.length > 0 || isOnlyList));
  const listed = Array.isArray(list)
    ? list.map(inJson)
    : cutOff || unclosed
      ? undefined
      : inLines(prose.replaceAll("*", ""), severities);

  const faults = listed
    ?.filter(({ fault }) => !NONE.test(fault))
    .map(({ fault, severity }) => ({
      fault,
      severity: severities.find((name) => name.toLowerCase() === severity?.trim().toLowerCase()),
    }));
  return faults?.every(({ severity }) => severity)
    ? { faults: faults as Fault[], reason: object && reasonIn(object) }
    : undefined;
}

function inJson(item: unknown): Listed {
  if (!isRecord(item)) return { fault: String(item) };
  const text = memberOf(item, ["fault", "description", "issue", "inconsistency", "reason"]);
  return {
    fault: typeof text === "string" && /\w/.test(text) ? text : JSON.stringify(item),
    severity: String(memberOf(item, ["severity"])),
  };
}

/** Lines such as "- major: wrong order" and "Wrong order (severity: major)", or bullets under a severity's heading. */
function inLines(prose: string, severities: string[]): Listed[] | undefined {
  const any = `(${severities.join("|")})`;
  const leading = new RegExp(`^[\\W\\d]{0,8}${any}(?: faults?)?(?: ?[:\\]–—-]|$)(.*)`, "iu");
  const within = new RegExp(`severity\\W{1,4}(\\p{L}+)|[([]${any}[)\\]]`, "iu");
  const listed: Listed[] = [];
  let heading: string | undefined;
  for (const line of prose
    .split("\n")
    .map((text) => text.trim())
    .filter(Boolean)) {
    const [, severity, rest = ""] = leading.exec(line) ?? [];
    const [, named, bracketed] = within.exec(line) ?? [];
    const fault = line.replace(BULLET, "");
    const previous = listed.at(-1);
    if (severity) listed.push({ fault: rest.trim(), severity });
    else if (/^severity\W+\p{L}+\W*$/iu.test(fault) && previous && !previous.severity)
      previous.severity = named;
    else if (named ?? bracketed) listed.push({ fault, severity: named ?? bracketed });
    else if (BULLET.test(line) || /^(minor|critical|moderate|severe|high|medium|low):/i.test(line))
      listed.push({ fault, severity: BULLET.test(line) ? heading : undefined });
    if (severity || !BULLET.test(line)) heading = rest.trim() === "" ? severity : undefined;
  }
  if (listed.length > 0) return listed;
  return new RegExp(String.raw`^\W*(?:none|${NO_FAULTS})(?:\.|\W*$)`, "i").test(prose) ? [] : undefined;
}
