// What an issue has because of its template, or because it is an issue.
import { tokenize } from "@amk/core/search";

const SECTION_WORDS = String.raw`describe|description|summary|behaviou?r|reproduc|expected|actual|environment|context|solution|version|screenshot|checklist|additional|alternative|problem|happened|steps|platform|system|link to`;

const BOILERPLATE = [
  /<!--(?:(?!<!--)[^])*?-->/g,
  // A form's question about the reporter's setup, with its answer.
  /^#{1,6} [\w .]{0,25}\b(?:version|browser|os|platform|operating system)s?\n+(?![#`]).{1,40}$/gim,
  // The prompts of GitHub's own templates, left as they were.
  /^(?:A clear and concise description of .*|(?:If applicable, a|A)dd (?:screenshots|any other context) .*|\d\. (?:(?:Go to|Click on|Scroll down to) '\.+'|See error))$/gim,
  /!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<img[^<>]*>|https?:\/\/\S+/g,
  new RegExp(String.raw`^ {0,3}(?:#{1,6} |__|\*\*)(?=.{0,80}$).*(?:${SECTION_WORDS}).*$`, "gim"),
  /^ {0,3}(?:_No response_|[-*] \[[ x]\] (?:I|I'm|I've|My|This)\b.*|steps to reproduce.*|please complete the following.*)$/gim,
  // The reporter's setup: "Browser: Chrome 78", or a list of installed packages.
  /^[ \t*-]{0,6}[\w .]{0,25}(?:version|browser|\bos|platform|operating system)s? ?: ?(?:\S+ ?){0,5}$/gim,
  /^[\w.@/-]{1,80}(?: +|==)v?\d+(?:\.\w+)+ *$/gm,
];

export function withoutBoilerplate(body: string): string {
  return BOILERPLATE.reduce((text, pattern) => text.replace(pattern, " "), body);
}

/** A line that only names a part of a report, as "### Bug Summary" does. */
const FORM_HEADING = new RegExp(
  String.raw`^(?:#{1,6} |__|\*\*)(?:[\s\p{P}]|(?<![a-z])(?:(?:${SECTION_WORDS})[a-z]*|bug|issue|report|feature|request|current|related|what|the|of|to|is|your|an?|there|existing|for|this|please)(?![a-z])){1,30}$`,
  "iu",
);

/** An issue that is pasted without its title opens with its template's words. Its first own line then stands for one. */
export function fromFirstOwnLine(text: string): string {
  const [first = ""] = text.split("\n", 1);
  const isTemplate =
    first.startsWith("<!--") || FORM_HEADING.test(first) || /^[-*] \[[ x]\] (I|This)\b/i.test(first);
  if (!isTemplate) return text;
  return withoutBoilerplate(FORM_HEADING.test(first) ? text.slice(first.length) : text).trim() || text;
}

/** Words with which people report anything. Code seldom has them, so they would seem to tell a lot. */
export const REPORTING_TERMS: ReadonlySet<string> = new Set(
  tokenize(`expect actual behavior behaviour reproduce reproducible step describe description bug issue problem work
    seem think thanks like want try see happen currently correct correctly wrong incorrect example following use get
    give make possible solution environment version latest however instead still even something way need fix anymore
    longer properly really know look sure maybe hi hello one two etc fine able cause result lead`),
);

/** A task opens with what to do, and the code is named for what it is done to: "Remove slug" is about slugs. */
export const TASK_VERB =
  /^\W*(?:\w+(?:\([\w-]*\))?!?: )?(?:please )?(add|remove|delete|drop|rename|update|change|implement|support|handle|allow|improve|refactor|move|replace|tidy|clean|create|show|stop|prevent|avoid|ensure)\s/i;
