export const TYPESCRIPT = [
  [
    `import * as files from "node:fs";
import { join as glue } from "path";
namespace shop {
  export enum Level { Low }
  export interface Store { load(key: string): string; save: () => void }
  export class FileStore implements Store {
    static kind = "record";
    #size: number = 3;
    constructor(private root: string, depth = 1) { this.depth = depth; }
    @logged()
    load(key: string): string { return files.readFileSync(glue(key)); }
    save = () => {};
  }
  export const merge = async <K,>(left: Map<K, number>, ...rest: number[]): Promise<number[]> => {
    let found: number[] = [];
    const store = new FileStore("a", 2), { low, high: [top] } = left;
    for (const each of rest) if (each) found.push(each);
    do { switch (low) {} } while (top);
    return found;
  };
}
const MAX_SIZE = 1_000;
let calls = 0;`,
    `+ 1 TypeScript; - 1 Python; - 1 JavaScript; + 2 98; - 2 97 @14; + 3 @22; + 5 2; - 5 1; + 6 4; - 6 3 @14; + 7 1; - 7 0
    + 9 async @14; - 9 var; + 10 Map @14; + 10 array; - 10 set; + 12 @17; + 14 @18; + 16 @17; + 18 @18
    + 20 top; - 20 high; - 20 left; + 21 Level; - 21 Store; + 22 camelCase; - 22 PascalCase @7
    + 23 found | number[]; + 23 calls | number; - 23 calls | string; + 24 calls; - 24 found; + 25 'each'; - 25 calls
    + 26 MAX_SIZE | 1000; + 26 kind | record; + 26 found | an empty array; - 26 size | 4; + 27 store; - 27 calls; + 28 calls; - 28 MAX_SIZE
    + 29 merge @14; + 29 save @12; - 29 glue; + 30 camelCase; - 30 PascalCase; - 31 fs module @11; - 31 path.join; + 31 eval
    + 32 Store; - 32 FileStore; + 33 PascalCase; - 33 camelCase; + 34 FileStore; - 34 Store; + 35 PascalCase; - 35 snake_case
    + 36 shop; ? 36 billing; + 37 fs, path; - 37 lodash; + 39 lodash; - 39 fs @1; + 38 join | path; - 38 join | fs
    + 40 store | FileStore | root, depth; - 40 store | FileStore | a, b, c; + 41 Store | load, save; - 41 Store | drop; + 42 FileStore | Store; - 42 FileStore | Cache
    + 43 FileStore | kind, size, root, depth; - 43 FileStore | key; + 44 FileStore | load, save; - 44 FileStore | merge
    + 45 merge | left, rest; - 45 merge | left; + 46 merge | array; - 46 load | number
    + 47 shop | FileStore; - 47 shop | Cart; + 48 shop | merge; - 48 shop | glue; + 49 7; - 49 6 @14; + 50 23; - 50 22`,
  ],
  [
    `// for (;;) while (x) switch
function pick(a: number) {
  const text = \`if (var) new Map() \${typeof a}\`, pattern = /while/;
  return a ? helper(1) : 2;
}`,
    "- 3; - 9 var; + 9 typeof; - 10 map; - 12; - 14; - 16; - 18; - 29 helper",
  ],
];

export const JAVASCRIPT = [
  [
    `const { readFile: read } = require("fs/promises");
const lodash = require("lodash");
const Color = Object.freeze({ RED: 1 });
const total_count = function (items = [], { deep }) { return items.length > 0; };
class Cart extends Base { add(item) { this.last_item = lodash.clone(read(item)); } }
Cart.prototype.clear = function () { console.log(<p>while</p>); };
for (let i = 0; i < 1; i++) [1].forEach((x) => x);`,
    `+ 1 JavaScript; ? 1 TypeScript; + 21 Color; + 38 readFile | fs; + 38 clone | lodash; - 20 lodash; - 30 camelCase @4; + 22 snake_case
    + 44 Cart | add, clear; + 43 Cart | last_item; + 46 total_count | boolean; + 6 3; + 5 2; + 25 i; - 14; - 31 console.log @6; ? 45 total_count | items, options`,
  ],
];
