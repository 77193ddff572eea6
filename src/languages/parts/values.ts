/** How a language's own values stand to Assize's plain values. */
export type ValueRules = Record<string, never>;
