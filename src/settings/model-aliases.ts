/** What Tab offers for a model. */
export const MODEL_ALIASES = ["sonnet", "opus", "haiku"] as const;
