import type { Library } from "../../syntax/library.js";
import { words } from "../../syntax/syntax.js";

export const library: Library = {
  needs: {
    "another file of its project": { modules: /\.rs$/ },
    "the network": { calls: /\b(?:TcpStream::connect|TcpListener::bind|UdpSocket::bind)$/ },
    "environment variables": { calls: /\benv::vars?$/ },
    "arguments on its command line": { calls: /\benv::args$/ },
    "other programs": { calls: /\bprocess::Command::new$/ },
  },
  varies: {
    chance: /\b(?:thread_rng|gen_range)$/,
    "the clock": /::now$/,
    "the machine": /\b(?:current_dir|home_dir)$/,
  },
  files: { reads: /\b(?:File::open|fs::read\w*)$/, writes: /\b(?:File::create|fs::write|OpenOptions::new)$/ },
  constants: words("vec Vec String HashMap HashSet Default new default from to_string into None Some Ok"),
  givesUp: /^(?:panic|todo|unimplemented)!/,
  // As in `format!("{name}")`.
  readsParameters: /\{[a-z_]\w*[:}]|\w\$[^{}]*\}/i,
  calledUnnamed: /^(?:fmt|eq|cmp|partial_cmp|hash|next|drop|from|from_str|default|add|sub|mul|index)$/,
  effects: { acts: /\bprint(?:ln)?!|&mut\b/, usesFiles: /\b(?:fs|File)::/ },
  errors: { noFile: /kind: NotFound/ },
};
