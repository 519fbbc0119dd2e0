export const LEVELS = ["new", "some", "veteran"] as const;
export type Familiarity = (typeof LEVELS)[number];

export const RESULTS = ["understood", "partial", "confused"] as const;
export type QuizResult = (typeof RESULTS)[number];
