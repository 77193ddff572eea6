import type { Coverage } from "../parts/coverage.js";

export const coverage: Coverage = {};
