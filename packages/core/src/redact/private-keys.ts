import { REDACTED, type Rule } from "./rule.js";

const LABEL = "[A-Z\\d ]{0,30}PRIVATE KEY(?: BLOCK)?";
// The body stops at the next run of dashes, so no text is read twice.
const BLOCK = new RegExp(
  `(-{4,5} ?BEGIN ${LABEL} ?-{4,5})([^]*?)(?:(-{4,5} ?END ${LABEL} ?-{4,5})|(?=-{4,5} ?BEGIN )|$)`,
  "g",
);
const KEY_MATERIAL = /[A-Za-z\d+/]{20}/;

// Lines of base64, however they are wrapped, quoted or escaped, after any headers such as `Proc-Type: 4`.
const GAP = String.raw`(?:\\[rn]|[\s"'+,>#*]){0,40}`;
const CUT_OFF_BODY = new RegExp(
  String.raw`^(?:${GAP}[A-Z][\w-]{2,20}: [^\n\\]{0,100}){0,4}(?:${GAP}[A-Za-z\d+/=]{16,}){1,2000}(?:(?:\\n|\r?\n)[A-Za-z\d+/=]+$)?`,
);

/** PEM, OpenSSH and PGP private keys, whole or cut off. Code that only names the markers is left alone. */
export const privateKeys: Rule = {
  cue: /PRIVATE KEY/,
  apply: (text) =>
    text.replace(BLOCK, (block, begin: string, body: string, end: string | undefined) => {
      if (end !== undefined) return KEY_MATERIAL.test(body) ? REDACTED : block;
      const material = CUT_OFF_BODY.exec(body)?.[0];
      return material ? REDACTED + block.slice(begin.length + material.length) : block;
    }),
};
