/** Code whose results may differ from one call, or one computer, to the next. */

import { childOf } from "../../../syntax/nodes.js";
import { is } from "../../../syntax/program.js";
import { preorder } from "../../../syntax/tree.js";
import type { LiveCode } from "./live-code.js";

export type Variation = "chance" | "the clock" | "the machine";

const CHANCE =
  /\b(?:(?:random|secrets|rand|faker)\.\w+|[rR]andom\w*|urandom|getrandbits|uniform|gauss|randint|randrange|rand|shuffle|sample(?:Size)?|choices?|uuid(?:v?[147])?|v4|nanoid|getRandomValues|token_\w+|gen[sS]alt\w*|mkstemp|mt19937\w*) ?\($/;
const CLOCK =
  /(?:\.(?:now|utcnow|today|Now|Since|currentTimeMillis)|\btime\.time\w*|\b(?:monotonic|perf_counter)) ?\($/;
/** Its time zone, its user or its folders. */
const MACHINE =
  /\b(?:toLocale\w*String|DateTimeFormat|getHours|getTimezoneOffset|fromtimestamp|astimezone|localtime|expanduser|home(?:dir)?|(?:get)?cwd|abspath|resolve|(?:get)?hostname|getuser|platform|cpu_count)\($/;
const NOW = /^(?:new Date|dayjs|moment|time) ?(?:\((?:NULL|nullptr|0)?\))?$/;

export function variationIn({ nodes, program, functionNames }: LiveCode): Variation[] {
  const imported = new Set(
    preorder(nodes.filter((node) => is(node, "import")))
      .filter((node) => is(node, "name"))
      .map((node) => node.text),
  );
  const calls = nodes.filter((node) => is(node, "call", "construction"));
  // A function of the program's own is no source of chance, whatever it is called.
  const heads = calls
    .map((call) => {
      const end = childOf(call, "arguments")?.start ?? call.end;
      return program.source.slice(Math.max(call.start, end - 60), end);
    })
    .filter((callee) => !functionNames.has(callee) || imported.has(callee))
    .map((callee) => `${callee}(`);
  return [
    ...(heads.some((head) => CHANCE.test(head)) ? ["chance" as const] : []),
    ...(heads.some((head) => CLOCK.test(head)) ||
    calls.some((call) => call.end - call.start < 20 && NOW.test(call.text))
      ? ["the clock" as const]
      : []),
    ...(heads.some((head) => MACHINE.test(head)) ? ["the machine" as const] : []),
  ];
}
