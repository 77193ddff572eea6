/** A new language gets a folder, and a line here. */
export { bash } from "./bash/bash.js";
export { c } from "./c/c.js";
export { cpp } from "./cpp/cpp.js";
export { csharp } from "./csharp/csharp.js";
export { go } from "./go/go.js";
export { java } from "./java/java.js";
export { javascript } from "./javascript/javascript.js";
export { php } from "./php/php.js";
export { python } from "./python/python.js";
export { kotlin, lua, scala, swift, zsh } from "./recognised.js";
export { ruby } from "./ruby/ruby.js";
export { rust } from "./rust/rust.js";
export { sql } from "./sql/sql.js";
export { typescript } from "./typescript/typescript.js";
