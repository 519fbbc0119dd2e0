import { oneLine } from "@amk/core/output";
import { fencedLines } from "@amk/core/text";
import { DOCUMENT_LENGTH, MAX_LENGTH } from "./cues.js";

/** One sentence that the user wrote, rather than pasted or quoted. */
export interface Sentence {
  text: string;
  /** In lower case, with short forms spelt out, and with `QUOTED` in place of each quotation or piece of code. */
  plain: string;
  /** It stands under a line such as "Some ground rules:". */
  isListedAsRule: boolean;
}

export interface OwnWords {
  sentences: Sentence[];
  /** The prompt is long, or has headings. Much of such a text is pasted, even where nothing marks it. */
  isDocument: boolean;
}

export const QUOTED = "qq";
/** Stands for a name such as `createUser`, which limits an order to that code. */
export const NAMED_CODE = "ff";

/** Hosts add the files that a prompt names after it, or the editor's state before it. */
const ATTACHMENTS = /--- Content from referenced files ---[^]*|^[^]*## My request for \w+:/;
/** An element, a docstring or a block comment. A glob such as `src/**` opens none. */
const ENCLOSED = new RegExp(
  [
    /<([a-z][\w-]{0,40})(?: [^<>]{0,300})?>[^]*?<\/\1>|<!--[^]*?-->/,
    /"""[^]*?(?:"""|$)|'''[^]*?'''|=begin\n[^]*?\n=end/,
    /(?<![\w*./`'"-])\/\*(?!\*?[./])[^]*?\*\/|\(\*\s[^]*?\*\)|\{[#-]\s[^]*?[#-]\}/,
    // A selection may start inside a comment.
    /(?<=^|\n)(?: *\* .*\n){1,40} *\*\//,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const QUOTATION =
  /`[^`\n]{1,400}`|"[^"]{1,2000}"|[“„][^“”]{1,2000}[”“]|«[^»]{1,2000}»|(?<!\w)['‘](?:[^'’\n]|['’](?=\w)){1,400}['’](?!\w)/g;
const MASK = "\ue000";

const HEADING = /^(?:#{1,6} |(\*\*|__)[^*_]{1,60}\1:?$|[-=]{3,}$|diff --git |@@ |(?:from|subject): )/i;
/** A quotation, code, a comment, a table, a diff, a terminal or a log. */
const FOREIGN_LINE =
  /^(?:\s*(?:[>|$+#%;]|\/\/|\/\*+\s|-- |\[[^\]]{0,40}\]|\d[\d:/.-]{3,}|[\w./-]+:\d|npm (?:WARN|ERR|notice)|(?:\w*error|warn(?:ing)?|hint|help|info|debug|fatal|todo|fixme)(?:\[\w+\])?:)|(?: {4}|\t)\s*(?![-*•\s]|\d+[.)]))/i;
/** Code that ends in a comment. */
const COMMENTED_CODE = /^[^=(;{]*[=(;{].*\s(?:\/\/|#)\s/;
const BULLET = /^\s*(?:[-*•]|\d{1,2}[.)])\s+/;
const SENTENCE = /\S.*?(?:(?<!\b(?:e\.g|i\.e|etc|vs))[.!?]+(?=\s|$)|…|[。！？]|$)/g;

/** Says that the words after it are someone else's, or are text to work on. */
const HANDS_OVER =
  /(?<!\b(?:i|i have|i already|i just) )\b(?:says?|said|saying|wrote|writes|reads|states|sent|posted|replied|commented|prints?|printed|suggest(?:s|ed)|according to|past(?:e|ed|ing)|cop(?:y|ied)|quot(?:e|ing)|translate|summari[sz]e|proofread|re(?:word|phrase|write)|here (?:is|are)|this is (?:the|what|from)|following|below|(?:add|put|append|insert) (?:this|these|a (?:line|note|comment|section))|from (?:the|our|their|slack)|(?:this|that) from|(?:write|add|create) an?|output|logs?|error|message|comment|readme|docs?|e-?mail|ticket|issue|prompt|text|transcript|snippet|excerpt|guide|review(?:er)?)\b/;
/** Says the same of the lines below it, without a colon. */
const PRESENTS_TEXT =
  /\b(?:below|the following|pasting|pasted|proofread|(?:translate|summari[sz]e|review|shorten|re(?:word|phrase|write)|read|think of) (?:this|these)|what does (?:this|that|it)(?: \w+)? mean|^here (?:is|are))\b/;
const ANNOUNCES_RULES =
  /\b(?:from now on|going forward|(?:in|for) (?:the )?future|(?:ground|house|standing|my|some|few|two|three|new) (?:rules|conventions|preferences)|things to (?:remember|keep in mind))\b|^(?:rules|conventions|always|remember)\b/;
const ASKS_TO_EDIT = /\b(?:add|put|append|insert|translate|summari[sz]e|proofread|says?|said|wrote|their)\b/;
/** After pasted text, only such words show that the user is speaking again. */
const RESUMES = /^(?:(?:and|also|anyway|so|ok|please),? )*(?:from now on|going forward|in (?:the )?future)\b/;

const SHORT_FORMS: [RegExp, string][] = [
  [/\b(?:can'?t|cannot)\b/g, "can not"],
  [/\bwon'?t\b/g, "will not"],
  [/\b(do|does|did|should|must|is|are|was|would|could|have|has)n'?t\b/g, "$1 not"],
  [/'re\b/g, " are"],
  [/'ve\b/g, " have"],
  [/'ll\b/g, " will"],
  [/'d\b/g, " would"],
  [/\bi'?m\b/g, "i am"],
  [/\b(it|that|here|there|what)'s\b/g, "$1 is"],
  [/\b(?:pls|plz|kindly)\b/g, "please"],
  [/\bu\b/g, "you"],
  [/\byou stopped (?=\w+ing\b)/g, "you stop "],
];

export function ownWords(prompt: string): OwnWords {
  const typed = prompt.slice(0, MAX_LENGTH).replace(ATTACHMENTS, "");
  const lines = typed.split("\n");
  const fenced = fencedLines(lines);
  const prose = lines
    .map((line, at) => (fenced[at] ? ">" : line))
    .join("\n")
    .replace(ENCLOSED, enclosedMark);
  // The mask keeps each quotation's length, so that a place in it is the same place in the prose.
  const masked = prose.replace(QUOTATION, (quotation) => MASK.repeat(quotation.length));

  const sentences: Sentence[] = [];
  let hasHeading = false;
  let state: "own" | "rules" | "introduced" | "pasted" = "own";
  for (const { 0: line, index: start } of masked.matchAll(/^.*\S.*$/gm)) {
    if (HEADING.test(line.trim())) [hasHeading, state] = [true, "pasted"];
    if (FOREIGN_LINE.test(line) || COMMENTED_CODE.test(line) || /^\s*\ue000+\s*$/.test(line)) {
      // What was introduced has marks of its own, so its end is known.
      if (state === "introduced") state = "own";
      continue;
    }
    if (state === "introduced") state = "pasted";

    const indent = BULLET.exec(line)?.[0].length ?? 0;
    for (const { 0: found, index } of line.slice(indent).matchAll(SENTENCE)) {
      const at = start + indent + index;
      const plain = plainly(found);
      if (state === "introduced" && /\bmeans?\?$/.test(sentences.at(-1)?.plain ?? "")) state = "pasted";
      if (state === "pasted" && (hasHeading || indent > 0 || !RESUMES.test(plain))) continue;
      const label = /^(.*?):(?: |$)/.exec(plain)?.[1];
      if (label !== undefined && plain.endsWith(":")) {
        state = ANNOUNCES_RULES.test(plain) && !ASKS_TO_EDIT.test(plain) ? "rules" : "introduced";
        if (state === "rules") continue;
      } else if (label !== undefined && handsOver(label) && !plain.includes(`: ${QUOTED}`)) state = "pasted";
      const text = oneLine(prose.slice(at, at + found.length)).replace(/\s*(?:…|\.{3})$/, "");
      if (state === "own" && PRESENTS_TEXT.test(plain)) state = "introduced";
      sentences.push({ text, plain, isListedAsRule: state === "rules" });
    }
  }
  return { sentences, isDocument: hasHeading || prose.length > DOCUMENT_LENGTH };
}

/** Whether the words that follow `lead` are reported, or given as material. */
export function handsOver(lead: string): boolean {
  return HANDS_OVER.test(lead) && (!ANNOUNCES_RULES.test(lead) || ASKS_TO_EDIT.test(lead));
}

const enclosedMark = (text: string) => (text.includes("\n") || text.length > 40 ? "\n>\n" : `\`${text}\``);

function plainly(masked: string): string {
  const lower = oneLine(
    masked
      .replace(/\ue000+/g, QUOTED)
      .replace(/\*+/g, "")
      .replace(/\b(?!\w+Case\b)[a-z]{2,}[A-Z]\w+/g, NAMED_CODE),
  )
    .toLowerCase()
    .replaceAll("’", "'");
  return SHORT_FORMS.reduce((text, [form, spelt]) => text.replace(form, spelt), lower);
}
