/** One small change to a value, of a kind that suits its type. */

import type { Chance } from "../../../stats/chance.js";
import type { Value } from "../../../values/value.js";
import { isKind, isNumber, itemsOf } from "../../../values/value-parts.js";
import type { Distance, Domain, NumberDomain, TextDomain } from "./domain.js";
import { contained, draw, inOrder, mapOf, numberValue } from "./draw.js";
import { drawLetter, drawNumber, drawText } from "./draw-text.js";
import { fitOf } from "./fit.js";

/** The result has the domain's type, but may be invalid or unchanged. */
export function mutate(value: Value, domain: Domain, distance: Distance, chance: Chance): Value {
  const fresh = (of: Domain): Value => draw(of, distance, chance);
  const changed = (item: Value, of: Domain): Value => mutate(item, of, distance, chance);
  const items = typeof value === "string" ? undefined : itemsOf(value);
  if (domain.kind === "number" && isNumber(value) && Number.isFinite(Number(value)))
    return numberValue(domain, mutateNumber(Number(value), domain, distance, chance));
  if (domain.kind === "text" && typeof value === "string") return mutateText(value, domain, distance, chance);
  if (domain.kind === "union")
    return changed(
      value,
      domain.options.find((option) => fitOf(value, option) !== "invalid") ?? chance.pick(domain.options),
    );
  if (domain.kind === "record" && items?.length === domain.items.length) {
    const at = chance.between(0, items.length - 1);
    return contained(
      domain.container,
      domain.items.map((each, index) =>
        index === at ? changed(items[index] as Value, each) : (items[index] as Value),
      ),
    );
  }
  if (domain.kind === "list" && items) {
    const edited = edit(
      items,
      () => fresh(domain.item),
      (item) => changed(item, domain.item),
      chance,
    );
    return contained(domain.container, inOrder(edited, domain));
  }
  if (domain.kind === "map" && isKind(value, "dict")) {
    const change = ([key, item]: [Value, Value]): [Value, Value] =>
      chance.odds(0.5) ? [changed(key, domain.key), item] : [key, changed(item, domain.item)];
    return mapOf(
      edit(value.entries, (): [Value, Value] => [fresh(domain.key), fresh(domain.item)], change, chance),
    );
  }
  return fresh(domain);
}

function mutateNumber(number: number, domain: NumberDomain, distance: Distance, chance: Chance): number {
  const step = domain.isWhole ? 1 : 0.5;
  const close = [
    number + step,
    number - step,
    number + step,
    number - step,
    number + 2 * step,
    number - 2 * step,
  ];
  const wide = [-number, number * 2, Math.trunc(number / 2), 0, drawNumber(domain, distance, chance)];
  const chosen = chance.pick([...close, ...wide]);
  return Number.isFinite(chosen) ? chosen : 0;
}

function mutateText(text: string, domain: TextDomain, distance: Distance, chance: Chance): string {
  if (domain.form === "choice" && distance !== "far") return chance.pick(domain.choices);
  if (domain.form === "words" && chance.odds(0.8)) {
    const { word, separator } = domain;
    const change = (each: string): string => mutateText(each, word, distance, chance);
    return edit(text.split(separator), () => drawText(word, distance, chance), change, chance).join(
      separator,
    );
  }
  if (domain.form === "fields" && (!domain.isLoose || chance.odds(0.85))) {
    const at = chance.between(0, domain.fields.length - 1);
    let index = 0;
    return text.replace(/\d+/g, (digits) => {
      const field = domain.fields[index];
      if (index++ !== at || !field) return digits;
      return String(Math.abs(mutateNumber(Number(digits), field.domain, distance, chance))).padStart(
        field.width,
        "0",
      );
    });
  }
  const letter = (): string => drawLetter(domain, distance, chance);
  const piece = (): string => {
    if (domain.form === "brackets") return chance.pick(domain.pairs);
    return domain.form === "letters" && domain.notable.length > 0 && chance.odds(0.3)
      ? chance.pick(domain.notable)
      : letter();
  };
  const otherCase = (char: string): string =>
    char === char.toLowerCase() ? char.toUpperCase() : char.toLowerCase();
  return edit([...text], piece, (char) => (chance.odds(0.3) ? otherCase(char) : letter()), chance).join("");
}

function edit<T>(items: T[], fresh: () => T, change: (item: T) => T, chance: Chance): T[] {
  if (items.length === 0) return [fresh()];
  const last = items.length - 1;
  // Mistakes gather at the two ends.
  const at = chance.pick([0, last, chance.between(0, last), chance.between(0, last)]);
  const other = chance.between(0, last);
  const [item, otherItem] = [items[at] as T, items[other] as T];
  const changeOne = (): T[] => items.with(at, change(item));
  return chance.pick([
    changeOne,
    changeOne,
    changeOne,
    () => items.toSpliced(at, 1),
    () => items.toSpliced(at + chance.between(0, 1), 0, fresh()),
    () => items.toSpliced(at + chance.between(0, 1), 0, fresh()),
    () => items.toSpliced(chance.pick([at, other]), 0, item),
    () => items.with(at, otherItem).with(other, item),
    () => items.slice(Math.min(at, other), Math.max(at, other) + 1),
    () => items.toReversed(),
  ])();
}
