import type { CheckRules } from "../../parts/checks.js";
import { STANDARD_MODULES } from "../standard-modules.js";
import { fragments } from "./fragments.js";
import { libraries } from "./libraries.js";
import { outline } from "./outline.js";
import { places, subjects, topics } from "./topics/topics.js";
import { types } from "./types.js";

const LIBRARIES =
  /^(?:requests|httpx|aiohttp|urllib3?|pydantic|attrs|sqlalchemy|fastapi|polars|pytz|dateutil|six|pytest|unittest|nose|structlog|loguru|argparse|optparse|click|typer|marshal|shelve|ctypes|asyncio|multiprocessing|simplejson|telnetlib)$/i;

export const checks: CheckRules = {
  outline,
  fragments,
  wording: {
    topics,
    functions: /^(?:map|filter|compile|input|open|exit|quit|sum|min|max|all|id|format|round|hash|range|zip)$/,
    subjects,
    places,
    modules: STANDARD_MODULES,
    libraries: LIBRARIES,
    rewordings: [
      [/\bprint (?:statement|call)s?\b/gi, "print()"],
      [/\blambda(?:s| functions?| expressions?)?\b/gi, "`lambda`"],
      [/\bmatch(?= statement)/gi, "switch"],
    ],
    keywords: {
      for: "for",
      while: "while",
      if: "if",
      switch: "match",
      class: "class",
      function: "def",
      import: "import",
    },
  },
  variables: {
    hasConstantsByCustom: true,
    bracketsTellType: true,
    standsForType: ({ role, value }) =>
      role === "global" &&
      /^(?:\w+\.)?(?:TypeVar|NewType|namedtuple|NamedTuple|ParamSpec|declarative_base)\(|^\w+\[/.test(
        value?.text ?? "",
      ),
  },
  definitions: {
    imposedMethods: /^(?:(?:setUp|tearDown)(?:Class)?|do_[A-Z]+|visit_[A-Z]\w*)$/,
    interfacesAreClasses: true,
    bareBases: /^(?:object|ABC|ABCMeta|Protocol|Generic)$/,
    basesNeedImports: true,
    structuralBase: "Protocol",
    packageDoubt: "A Python package is a folder, which the code does not show.",
  },
  types,
  libraries,
};
