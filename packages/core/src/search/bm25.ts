/** How much a term tells when `matching` of all `documents` hold it. Always above zero. */
export function inverseDocumentFrequency(documents: number, matching: number): number {
  return Math.log(1 + (Math.max(documents - matching, 0) + 0.5) / (matching + 0.5));
}

export interface TermWeightOptions {
  /** How slowly repeats stop counting. Defaults to 1.2. */
  k1?: number;
  /** How much a long document is marked down, from 0 to 1. Defaults to 0.75. */
  b?: number;
}

/** BM25's weight for a term that occurs `frequency` times in a document: 1 for once at average length. */
export function termWeight(
  frequency: number,
  length: number,
  averageLength: number,
  options?: TermWeightOptions,
): number {
  if (frequency <= 0) return 0;
  const k1 = options?.k1 ?? 1.2;
  const b = options?.b ?? 0.75;
  const relativeLength = averageLength > 0 ? length / averageLength : 1;
  return (frequency * (k1 + 1)) / (frequency + k1 * (1 - b + b * relativeLength));
}
