/** What a tile can do in a cycle. Each is also a CSS class, and a variable with its colour. */
export const activities = ["compute", "sync", "exchange"] as const;
