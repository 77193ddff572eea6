/** The link, within a report, that opens the sample on this line of `results.jsonl`. */
export function sampleAddress(line: number): string {
  return `#sample=${line}`;
}

/** The link that leaves only the rows with this outcome. */
export function outcomeAddress(outcome: string): string {
  return `#${new URLSearchParams({ outcome })}`;
}
