import type { Library } from "../../syntax/library.js";
import { words } from "../../syntax/syntax.js";

export const library: Library = {
  needs: {
    "the network": { modules: /^(?:java\.net\.(?:http|\w*Socket|\w*Connection)|okhttp3)(?:$|\.)/ },
    "a database": { modules: /^(?:redis|java\.sql\.(?:Connection|DriverManager|\*))(?:$|\.)/ },
    "a screen": { modules: /^(?:javax\.swing|javafx\.(?:application|scene|stage))(?:$|\.)/ },
  },
  varies: { "the clock": /\.currentTimeMillis$|^new Date\(\)$/, "the machine": /\bgetHours$/ },
  files: {
    reads: /\b(?:open|FileReader|FileInputStream|readAllLines|readString|exists)$/,
    writes: /\b(?:FileWriter|FileOutputStream|writeString)$/,
    streams: /FileDescriptor/,
  },
  constants: words(
    "Optional empty emptyList emptyMap emptySet of Arrays asList List Map Set Pair with Collections",
  ),
  calledUnnamed: /^(?:toString|compare(?:To)?|equals|hashCode|run)$/,
  effects: {
    acts: /\bprint\(|\.(?:sort|reverse|push|pop|append|insert|remove|clear)\(/,
    usesFiles: /\b(?:open|mkdirs?|renameTo)\(/,
  },
  errors: { noFile: /NoSuchFileException|FileNotFoundException/ },
};
