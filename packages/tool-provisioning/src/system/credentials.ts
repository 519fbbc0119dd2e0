import { redact } from "@amk/core/redact";

/** Also hides a URL's user and query, where registries put tokens that `redact` could not tell from names. */
export function hideCredentials(text: string): string {
  return redact(text.replace(/(:\/\/)[^\s/]*@/g, "$1***@").replace(/(:\/\/[^\s?]*)\?\S+/g, "$1?***"));
}
