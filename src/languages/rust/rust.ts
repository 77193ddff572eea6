import type { Language } from "../language.js";

export const rust: Language = {
  name: "rust",
  title: "Rust",
  aliases: ["rs"],
  extension: "rs",
  signs: {
    telling: [
      /\bfn \w+[(<]/,
      /\blet mut \w/,
      /^use \w+::/m,
      /\b(?:println|vec)![([]/,
      /^#\[derive\(|^impl\b.*\{$/m,
    ],
    rank: 3,
  },
};
