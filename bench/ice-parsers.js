// The two ways of reading replies behind ICE-Score's reference tables. Assize itself uses neither.

/** The authors' library, faults included: it gives 0 for a reply that it cannot read, and accepts any number. */
export function authorsReading(reply, aspect) {
  if (/^\s*[-+]?\d+\s*$/.test(reply)) return Number(reply);
  const cues = ["score", ...aspect.split(" ")];
  const numbers = reply
    .toLowerCase()
    .replace(/[()]/g, "")
    .split("\n")
    .flatMap((line) => line.replace(/^[\d. ]+/, "").split(". "))
    .filter((piece) => cues.some((cue) => piece.includes(cue)))
    .flatMap((piece) =>
      piece
        .replace(/^\.+|\.+$/g, "")
        .replaceAll("out of ", "/")
        .replaceAll("/4", "")
        .split(/\s+/),
    )
    .filter((word) => /^\d+$/.test(word));
  const timesOf = (word) => numbers.filter((other) => other === word).length;
  return Number(
    numbers.reduce((best, word) => (timesOf(word) > timesOf(best) ? word : best), numbers[0] ?? 0),
  );
}

/** The digit that opens a reply, with or without a label; `null` for any other reply. */
export function openingDigit(reply) {
  const digit = /^(?:(?:Score|Functional Correctness): )?([0-4])(?!-4)(?:$| ?[-(]|\n)/.exec(reply)?.[1];
  return digit === undefined ? null : Number(digit);
}
