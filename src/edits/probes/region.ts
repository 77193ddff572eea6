import type { Random } from "../../stats/random.js";
import type { Span } from "../../syntax/program.js";
import { insertAt, type Splice } from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import type { Program } from "../program.js";

/** `region` is the part of the program that the sample's author wrote. An edit changes nothing outside it. */
export type ProbeEdit = (program: Program, region: Span, random: Random) => Site | undefined;

/** After the program's last line, if that is the author's. */
export function atEnd({ source }: Program, region: Span, lines: string[]): Splice | undefined {
  return source.slice(region.end).trim() === "" ? insertAt(region.end, `\n${lines.join("\n")}`) : undefined;
}
