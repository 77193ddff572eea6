import type { Library } from "../../syntax/library.js";
import { words } from "../../syntax/syntax.js";

export const library: Library = {
  needs: {
    "the network": { calls: /^new (?:Http|Web|Tcp|Udp)Client$/ },
    "a database": { calls: /^new \w*(?:Sql|Npgsql)Connection$/ },
    "a screen": { modules: /^(?:System\.Windows|UnityEngine)\b/ },
    "environment variables": { calls: /\bEnvironment\.GetEnvironmentVariables?$/ },
    "other programs": { calls: /\bProcess\.Start$/ },
  },
  varies: {
    chance: /\b(?:NewGuid|Random\.Shared\.\w+)$/,
    "the clock": /\bDateTime(?:Offset)?\.(?:Now|UtcNow|Today)\b/,
  },
  files: {
    reads: /\b(?:File\.(?:Read\w+|Open(?:Read|Text)|Exists)|Directory\.(?:Get|Enumerate)\w+)$/,
    writes: /\bFile\.(?:Write|Append|Create)\w*$/,
  },
  constants: words("List Dictionary HashSet Array Empty Tuple Create"),
  calledUnnamed: /^(?:ToString|Compare(?:To)?|Equals|GetHashCode|GetEnumerator|Dispose)$/,
  effects: {
    acts: /\bConsole\.Write|\.(?:Sort|Reverse|Add|Insert|Remove\w*|Clear)\(/,
    usesFiles: /\b(?:File|Directory)\./,
  },
  errors: { noFile: /(?:File|Directory)NotFoundException/ },
};
