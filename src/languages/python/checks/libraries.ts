import { segmentsOf } from "../../../syntax/outline/outline.js";
import type { LibraryRules } from "../../parts/checks.js";
import { listImportedOrCalled, USUAL_BUILT_INS } from "../../shared/checks.js";

/** The packages that are imported under another name than they are installed or spoken of. */
const MODULES = new Map(
  Object.entries({
    scikit_learn: "sklearn",
    scikit_image: "skimage",
    pytorch: "torch",
    opencv: "cv2",
    opencv_python: "cv2",
    pillow: "pil",
    beautifulsoup: "bs4",
    beautifulsoup4: "bs4",
    pyyaml: "yaml",
    pyjwt: "jwt",
    pycrypto: "crypto",
    pycryptodome: "crypto",
    pycryptodomex: "cryptodome",
    pyserial: "serial",
    pymupdf: "fitz",
    pyopengl: "opengl",
    biopython: "bio",
    attrs: "attr",
    djangorestframework: "rest_framework",
    psycopg2_binary: "psycopg2",
  }),
);

export const libraries: LibraryRules = {
  readName(name) {
    const [head = "", ...rest] = segmentsOf(name.toLowerCase().replaceAll("-", "_"));
    return [MODULES.get(head) ?? head.replace(/^python_/, ""), ...rest];
  },
  builtIns: { names: USUAL_BUILT_INS, holder: "builtins" },
  nesting: "reachable",
  listTypeNames: listImportedOrCalled,
};
