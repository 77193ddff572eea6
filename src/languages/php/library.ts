import type { Library } from "../../syntax/library.js";

export const library: Library = {
  needs: {
    "another file of its project": { modules: /\.php$/ },
    "the network": { calls: /^(?:curl_init|fsockopen|stream_socket_client)$/ },
    "a database": { calls: /^(?:new \\?(?:PDO|mysqli)|(?:mysqli|pg)_connect)$/ },
    "a framework that calls it": { expressions: /^\$_(?:GET|POST|REQUEST|SESSION|COOKIE|FILES)$/ },
    "environment variables": { calls: /^getenv$/, expressions: /^\$_ENV$/ },
    "arguments on its command line": { expressions: /^\$argv$/ },
    "other programs": { calls: /^(?:exec|shell_exec|system|passthru|proc_open)$/ },
  },
  varies: {
    chance: /^(?:mt_rand|array_rand|str_shuffle|uniqid|password_hash)$/,
    "the clock": /^(?:time|microtime|date)$|^new DateTime(?:Immutable)?\(\)$/,
  },
  files: {
    reads: /^(?:fopen|file|file_get_contents|file_exists|scandir|glob)$/,
    writes: /^(?:file_put_contents|tempnam|tmpfile)$/,
    streams: /php:\/\//,
  },
  readsParameters: /^(?:func_get_args?|func_num_args|get_defined_vars|compact|eval)$/,
  calledUnnamed: /^(?:__\w+|compare)$/,
  effects: {
    acts: /\b(?:echo|print\w*)\b|&\$/,
    usesFiles: /\b(?:fopen|file_put_contents|mkdir|rename|unlink)\(/,
    prompts: /\breadline\("/,
  },
  errors: {
    syntax: /\bParseError\b|\bsyntax error\b/,
    noFile: /Failed to open stream: No such file/i,
    wrongType: /^TypeError\b/,
  },
};
