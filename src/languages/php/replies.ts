import type { Statement } from "../../syntax/statements/statements.js";
import type { ReplyRules } from "../parts/replies.js";

export const replies: ReplyRules = {
  codeLine:
    /^(?:<\?|\?>|\$\w|#\[|(?:if|elseif|else|while|for|foreach|switch)\b ?[(:]|(?:function|class|interface|trait|enum|namespace) \w.*[({;]$|(?:echo|print|use|return|require\w*|const) .*;$)/,
  usage: {
    reads: /\bSTDIN\b|\breadline\(|\$argv\b|\$argc\b|\$_(?:GET|POST)\b/,
    writes: /\b(?:echo|print|printf|print_r|var_dump|var_export)\b/,
    exits: /\bdie\b/,
    mainGuard: /^if\s*\(.*(?:__FILE__|debug_backtrace|PHP_SAPI|php_sapi_name)/,
    // A function's name in a string is a callable, as for `usort`.
    reflects:
      /\b(?:call_user_func\w*|u[ak]?sort|array_(?:map|filter|reduce|walk\w*|u\w+)|preg_replace_callback)\b/,
  },
  innerFunction: /\b(?:function|fn)\b/,
  addClass,
  mergeFiles: async (files) => (await import("./merge-files.js")).mergeFiles(files),
};

function addClass(statements: Statement[], entry: string, className: string): string | undefined {
  const isMethod = ({ kind, shape }: Statement): boolean =>
    kind === "function" && /^\s*(?:public|private|protected|static)\b/.test(shape);
  const method = statements.find((each) => isMethod(each) && each.names[0] === entry);
  if (!method) return undefined;
  const methods = statements.filter(isMethod).map(({ text }) => text);
  return statements
    .filter((each) => each === method || !isMethod(each))
    .map((each) => (each === method ? `\nclass ${className} {\n${methods.join("\n")}\n}` : each.text))
    .join("");
}
