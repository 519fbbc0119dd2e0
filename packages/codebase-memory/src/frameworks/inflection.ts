const SINGULARS: [RegExp, string][] = [
  [/people$/, "person"],
  [/children$/, "child"],
  [/(series|species|news|ss|status|alias|bus)$/, "$1"],
  [/(movie|cookie|cache|database)s$/, "$1"],
  [/(analy|diagno|synop|the)ses$/, "$1sis"],
  [/(ind|vert)ices$/, "$1ex"],
  [/matrices$/, "matrix"],
  [/quizzes$/, "quiz"],
  [/media$/, "medium"],
  [/([lr])ves$/, "$1f"],
  [/ies$/, "y"],
  [/(ss|x|ch|sh|status|alias|bus)es$/, "$1"],
  [/s$/, ""],
];

/** Rails and Laravel inflect the names of resources. Only the commonest irregular words are listed here. */
export function singular(word: string): string {
  const rule = SINGULARS.find(([ending]) => ending.test(word));
  return rule ? word.replace(...rule) : word;
}

export function plural(word: string): string {
  if (/(ss|us|x|ch|sh)$/.test(word)) return `${word}es`;
  return word.endsWith("s") ? word : `${word.replace(/([^aeiou])y$/, "$1ie")}s`;
}
