/** How a language declares functions and names types. */
export type SignatureRules = Record<string, never>;
