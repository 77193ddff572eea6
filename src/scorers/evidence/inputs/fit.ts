/** How well a value fits a domain. */
import type { Value } from "../../../values/value.js";
import { isKind, itemsOf, sequenceOf } from "../../../values/value-parts.js";
import { type Domain, type Fit, fitIn, type TextDomain, TRAITS, worst } from "./domain.js";
import { pairsUp } from "./infer-text.js";
import { hasTrait } from "./traits.js";

export function fitOf(value: Value, domain: Domain): Fit {
  switch (domain.kind) {
    case "number":
      return typeof value === (domain.isWhole ? "bigint" : "number")
        ? fitIn(domain.extent, Number(value))
        : "invalid";
    case "text":
      return typeof value === "string" ? fitOfText(value, domain) : "invalid";
    case "choice":
      return domain.choices.includes(value) ? "near" : "invalid";
    case "union": {
      const fits = domain.options.map((option) => fitOf(value, option));
      return (["near", "edge", "far"] as const).find((fit) => fits.includes(fit)) ?? "invalid";
    }
    case "record": {
      const items = sequenceOf(value);
      if (items?.length !== domain.items.length) return "invalid";
      return worst(domain.items.map((each, index) => fitOf(items[index] as Value, each)));
    }
    case "map":
      if (!isKind(value, "dict")) return "invalid";
      return worst([
        fitIn(domain.size, value.entries.length),
        ...value.entries.flatMap(([key, item]) => [fitOf(key, domain.key), fitOf(item, domain.item)]),
      ]);
    case "list": {
      const isRight = domain.container === "list" ? Array.isArray(value) : isKind(value, domain.container);
      const items = itemsOf(value);
      if (!isRight || !items) return "invalid";
      return worst([
        fitIn(domain.size, items.length),
        ...items.map((item) => fitOf(item, domain.item)),
        ...TRAITS.map((trait) =>
          domain.traits[trait] && !hasTrait(items, trait) ? domain.traits[trait] : "near",
        ),
      ]);
    }
  }
}

function fitOfText(text: string, domain: TextDomain): Fit {
  if (domain.seen.includes(text)) return "near";
  const ofSize = fitIn(domain.size, [...text].length);
  return text === "" ? ofSize : worst([ofSize, fitOfForm(text, domain)]);
}

function fitOfForm(text: string, domain: TextDomain): Fit {
  switch (domain.form) {
    case "letters": {
      const letters = [...text];
      while (domain.endings?.includes(letters.at(-1) ?? "\n")) letters.pop();
      const isIn = (alphabet: string): boolean => letters.every((char) => alphabet.includes(char));
      return (["near", "edge", "far"] as const).find((fit) => isIn(domain.alphabet[fit])) ?? "invalid";
    }
    case "choice":
      return domain.choices.includes(text) ? "near" : "far";
    case "words": {
      return worst(
        text
          .split(domain.separator)
          .map((word) => (word === "" ? domain.gaps : fitOfText(word, domain.word))),
      );
    }
    case "fields": {
      const numbers = text.match(/\d+/g) ?? [];
      const fits = domain.fields.map((field, index) => fitIn(field.domain.extent, Number(numbers[index])));
      const fit = text.replace(/\d+/g, "0") === domain.pieces.join("0") ? worst(fits) : "invalid";
      return fit === "invalid" && domain.isLoose ? "edge" : fit;
    }
    case "brackets": {
      const alphabet = domain.pairs.join("") + domain.separator;
      if (![...text].every((char) => alphabet.includes(char))) return "invalid";
      const groups = domain.separator ? text.split(domain.separator) : [text];
      return !domain.isBalanced || groups.every((group) => group && pairsUp(group, domain.pairs))
        ? "near"
        : "invalid";
    }
  }
}
