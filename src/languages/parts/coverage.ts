/** How the branches that a program takes are counted. */
export type Coverage = Record<string, never>;
