import { blank } from "../blank.js";

/** What is left of the word `match` where its last letter had to become a colon. */
export const MATCH = "matc";

/** Valid Scala that the grammar cannot read, each with a spelling of the same length that it can. */
const GAPS: [written: RegExp, repair: (text: string) => string][] = [
  // `value.match` is read as a call whose argument is the cases.
  [/\.match(?= *\{)/g, () => `.${MATCH}_`],
  [/\.match(?=[ \t]*(?:\/\/.*)?\r?$)/gm, () => `.${MATCH}:`],
  // After a colon, the grammar allows only plain names as a lambda's parameters.
  [/(?<=[\w\])]: )\([^\n]{0,300}\)(?= =>[ \t]*(?:\/\/.*)?\r?$)/gm, plainParameters],
  // A condition can go on in the next line.
  [/\n(?:(?<=(?:&&|\|\|)\r?\n)|(?=[ \t]*(?:&&|\|\|) )(?<!\/\/.*\r?\n))/g, () => " "],
  [/ with (?<=\bgiven [^\n=]{0,200})[A-Z][^\n=]{0,200}(?= with\r?$)/gm, blank],
  // These soft keywords can also be names.
  [
    /\b(?:extension|export|given|end|using)(?= =>|[).,}:]| = )(?<![{,.] ?given)/g,
    (word) => `${word.slice(0, -1)}_`,
  ],
  [/\b(?:private|protected)(?:\[\w+\])? enum\b/g, (text) => "enum".padEnd(text.length)],
];

export function repairScala(source: string): string {
  return GAPS.reduce((text, [written, repair]) => text.replace(written, repair), source);
}

/** Blanks the types in `(a: A, _: B)`, and gives each parameter a name. */
function plainParameters(list: string): string {
  const flat = list.slice(1, -1).replace(/\[(?:[^[\]]|\[[^[\]]*\])*\]|\([^()]*\)/g, blank);
  return `(${flat.replace(/:[^,]*/g, blank).replace(/\b_\b/g, "u")})`;
}
