/** A part of the page. Each comes from one skill. */
export type Section = "code" | "change" | "notes" | "specs" | "conversations" | "usage";
