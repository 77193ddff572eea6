import type { EditRules } from "../parts/edits.js";

export const edits: EditRules = {};
