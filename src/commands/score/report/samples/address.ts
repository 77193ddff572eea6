/** The link, within a report, that opens the sample on this line of `results.jsonl`. */
export function sampleAddress(line: number): string {
  return `#sample=${line}`;
}
