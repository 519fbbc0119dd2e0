/** Words in one line mean the same. */
const SENSES = [
  "faster speed latency p95 quick",
  "login signin authenticate password credentials",
  "money invoice billing payment charge",
  "duplicate twice idempotent deduplicate",
  "picture image thumbnail photo",
].map((line) => line.split(" "));

/** Stands in for a model: one dimension for each sense. It records what it was asked to embed. */
export function toyEmbedder(id = "toy") {
  const seen: string[] = [];
  return {
    id,
    seen,
    async embed(texts: readonly string[]) {
      seen.push(...texts);
      return texts.map((text) => {
        const words = text.toLowerCase().split(/[^a-z\d]+/);
        return SENSES.map((sense) => words.filter((word) => sense.includes(word)).length);
      });
    },
  };
}

/** Fails before there is an embedder at all, as a broken install does. */
export const brokenSource = () => Promise.reject(new Error("The model is gone."));

export const brokenEmbedder = {
  id: "broken",
  embed: () => Promise.reject(new Error("The model is gone.")),
};
