/** Whether a text that has `matched` of a query's terms is about it. One word in common is chance, unless the query has hardly any other. */
export function isTellingOverlap(matched: number, terms: number): boolean {
  return matched >= 3 || (matched === 2 && terms <= 8) || (matched === 1 && terms <= 2);
}
