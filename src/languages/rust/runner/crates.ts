/** Crates beside the standard library: those that `--library` gives, and those that are missing. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDirectory } from "../../../base/paths.js";
import { words } from "../../../syntax/syntax.js";

/** What may start a path without being an outside crate. A module of `std` does where its `use` was forgotten. */
export const OWN_ROOTS =
  words(`std core alloc crate self super assize clippy rustfmt bool char str f32 f64 i8 i16 i32 i64 i128
  isize u8 u16 u32 u64 u128 usize any array ascii atomic borrow boxed btree_map cell cmp collections consts convert env error ffi
  fmt fs hash hash_map hint io iter marker mem mpsc net num ops option panic path process ptr rc result slice string sync
  thread time vec`);

/** Tests that name one of these mean the published crate, and not the sample. */
export const WELL_KNOWN =
  words(`anyhow approx assert_approx_eq assert_cmd assert_matches async_std bitflags bytes chrono clap
  criterion crossbeam csv float_cmp float_eq futures hex indexmap indoc insta itertools lazy_static libc log maplit mockall
  nalgebra ndarray num_bigint num_traits once_cell predicates proptest quickcheck quickcheck_macros rand rayon regex reqwest
  rstest serde serde_json serial_test sha2 tempfile test_case thiserror tokio unicode_segmentation url uuid`);

const CRATE_FILE = /^lib(?<name>\w+)-[\da-f]{16}\.(?:rlib|so|dylib)$/;
const MISSING =
  /(?:unresolved imports?|can't find crate for|undeclared crate or module|unlinked crate) `(?<name>[a-z]\w*)`/g;

/** The compiled crates in a folder such as Cargo's `target/release/deps`, by name. The newest of a name wins. */
export function cratesIn(folder: string): [name: string, path: string][] {
  if (!isDirectory(folder)) return [];
  const crates = readdirSync(folder).flatMap((file): [string, string][] => {
    const name = CRATE_FILE.exec(file)?.groups?.name;
    return name ? [[name, join(folder, file)]] : [];
  });
  return crates.sort(([, a], [, b]) => statSync(a).mtimeMs - statSync(b).mtimeMs);
}

export function missingCrate(message: string): string | undefined {
  const names = [...message.matchAll(MISSING)].map(({ groups }) => groups?.name ?? "");
  // `num` is also a module of `std`, but nobody imports that by its bare name.
  return names.find((name) => !OWN_ROOTS.has(name) || message.includes(`import \`num\``));
}
