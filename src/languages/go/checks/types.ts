import type { TypeRules } from "../../parts/checks.js";
import { byName } from "../../shared/checks.js";
import { writtenTypeReader } from "../../shared/read-type.js";

export const types: TypeRules = {
  read: writtenTypeReader({
    forms: [
      [/^\[(?<length>[^\]]*)\](?<item>.+)/, ({ length, item = "" }) => [length ? "array" : "slice", item]],
      [/^map\[(?<key>[^\]]+)\](?<item>.+)/, ({ key = "", item = "" }) => ["map", key, item]],
      [/^(?:<- ?)?(?<keyword>struct|interface|chan|func)\b./, ({ keyword = "" }) => [keyword]],
    ],
  }),
  kinds: {
    list: "slice list List ~ array",
    array: "array ~ slice",
    map: "map Map",
    set: "Set ~ map",
    tuple: "tuple ~ struct",
    pair: "Pair ~ struct tuple",
    stack: "Stack ~ slice list",
    queue: "Queue ~ slice list chan",
    heap: "heap",
    struct: "struct",
    interface: "interface ~ any",
    channel: "chan",
    string: "string",
    int: "int ~ *int8 *int16 *int32 *int64 uint",
    float: "float64 float32",
    number: "int int64 float64 float32",
    bool: "bool",
    char: "rune byte",
    void: "void",
  },
  exact: { int: "int", slice: "slice", array: "array" },
  nothing: "void",
  results: byName({
    int: "int len cap strconv.Atoi",
    int64: "int64",
    float64: "float64 strconv.ParseFloat math.Sqrt math.Pow math.Abs",
    string:
      "string fmt.Sprintf fmt.Sprint strconv.Itoa strings.Join strings.TrimSpace strings.ToLower strings.ToUpper",
    "[]string": "strings.Split strings.Fields",
    bool: "strings.Contains strings.HasPrefix strings.HasSuffix",
    error: "errors.New fmt.Errorf",
  }),
  pointersAreTransparent: true,
  failure: { error: "error", signals: /^\((?<result>.+), (?:error|bool)\)$/ },
  // `type ID int` is a new type, though `type IDs []int` is still a slice.
  makesNewType: (target) => !/^(?:map)?\[/.test(target),
};
