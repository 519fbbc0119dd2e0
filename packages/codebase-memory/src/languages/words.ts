/** A set written as words between white space, which keeps long lists of names readable. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
