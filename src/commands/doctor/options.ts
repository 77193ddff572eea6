import type { Values } from "../../options/option.js";
import { RUNNING } from "../../scorers/tests/options.js";
import { CONFIG, OUTPUT } from "../shared/options.js";

export const DOCTOR_OPTIONS = { ...CONFIG, languages: RUNNING.languages, json: OUTPUT.json };

export interface DoctorOptions extends Values<typeof DOCTOR_OPTIONS> {}
