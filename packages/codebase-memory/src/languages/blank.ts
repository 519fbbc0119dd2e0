/** Replaces text with spaces, so that preprocessing keeps every position. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
