import type { Library } from "../../syntax/library.js";
import { words } from "../../syntax/syntax.js";

export const library: Library = {
  needs: {
    "another file of its project": { modules: /^\./ },
    "the network": { modules: /^(?:net\/\w+|open-uri|socket|httparty|faraday)$/ },
    "a database": { modules: /^(?:pg|mysql2|sqlite3|redis|sequel|active_record)$/ },
    "a framework that calls it": { modules: /^(?:rails|sinatra)\b/ },
    "environment variables": { expressions: /^ENV$/ },
    "arguments on its command line": { expressions: /^ARGV$/ },
    "other programs": { calls: /^(?:system|Open3\.\w+|IO\.popen)$/ },
  },
  varies: {
    chance: /\bSecureRandom\.\w+$/,
    "the clock": /^Time\.new\(\)$/,
    "the machine": /\b(?:Dir\.pwd|expand_path)$/,
  },
  files: {
    reads: /^(?:File|CSV|Dir)\.(?:open|read|readlines|foreach|exist\?|glob|entries)$/,
    writes: /^(?:File\.write|Tempfile\.\w+)$/,
  },
  constants: words("Array Hash Set String new"),
  givesUp: /^(?:raise|fail)\b(?![\s\S]*\b(?:if|unless|rescue|while|until)\b)/,
  readsParameters: /^(?:super|yield|binding|eval)$/,
  calledUnnamed: /^(?:initialize|to_s|each|hash|eql\?|method_missing)$/,
  effects: {
    acts: /\b(?:puts|print)\b|\w!|<<|\.(?:push|pop|shift|unshift|insert|clear)\b/,
    usesFiles: /\b(?:File|FileUtils|Dir)\./,
  },
  errors: { syntax: /\bSyntaxError\b/, noFile: /\bENOENT\b/, wrongType: /^(?:TypeError|NoMethodError)\b/ },
};
