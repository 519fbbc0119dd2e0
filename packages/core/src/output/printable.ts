// Control characters can drive a terminal, and bidirectional overrides can disguise what a line says.
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text from anywhere, made safe to print: well-formed, and with no control characters but tab and newline. */
export function printable(text: string): string {
  return text.toWellFormed().replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\ufffd");
}

export function oneLine(text: string): string {
  // Lone spaces are passed over, since each match costs memory.
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
