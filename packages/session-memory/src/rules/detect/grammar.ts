// The classes of words that an instruction is built from. Each pattern reads a sentence's plain form.

import { NAMED_CODE, QUOTED } from "./own-words.js";

/** Alternatives stand between " | ", or on lines of their own. */
const any = (words: string) =>
  `(?:${words
    .trim()
    .split(/ \| |\s*\n\s*/)
    .join("|")})`;
const anywhere = (words: string) => new RegExp(`\\b${any(words)}\\b`);
const atStart = (words: string) => new RegExp(`^${any(words)}(?![\\w-])[ ,:!]*`);
const verbs = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const PROJECT = "(?:repo|repository|project|codebase|code base|monorepo|team|company|shop)";
const GERUND = "(?!\\w*thing|str|dur|bring)\\w{2,}ing";
const EVERY_TIME = "whenever|(?:every|each|any) ?(?:single )?time";
/** What an agent does to a project again and again. */
const MAKING =
  "(?:add|chang|edit|touch|creat|writ|modif|updat|renam|delet|remov|mak|introduc|us|fix|commit|push|open|install|refactor|implement|review|debug|nam|work|import|generat|answer|repl|respond|explain|report|claim|tell|say|deploy)(?:e|y|ying|t?ing|ging)?\\b";
const FUTURE = `from (?:now|here|today|this point)(?: on(?:wards?| out)?| forward) | (?:going|moving) forwards?(?! with\\b)
  (?:now and )?in (?:the )?future(?! \\w+, the| (?:version|release|iteration|update|phase)s?\\b) | (?:note )?for (?:the future|future reference|next time) | (?:for|in|on|to) (?:all |any |every )?future (?:pr|pull request|commit|change|work|task|session|conversation|code|migration|test|edit|answer|repl\\w+|response|release|feature)s?(?! (?:this|it|we)\\b)
  henceforth | next time(?! (?:the|it|this|that|they|an?)\\b) | starting (?:now|today) | as a (?:general |matter of )?(?:rule|habit|policy|principle|convention)(?: of thumb)?
  now (?:or|and) (?:for ?)?ever | not now,? not ever | not (?:just|only) (?:now|today|this (?:time|once))
  at all times | no exceptions | without exception | permanently(?=\\W*$) | (?:in|for) (?:every|all) (?:session|conversation|task)s?`;
const HABIT = `in general | generally | by default | (?:in|for|on|across|throughout|anywhere in) (?:this|our|my) ${PROJECT}s?
  around here | (?:when|where)(?:ver|ever)? possible | (?:repo|project)[- ]wide`;

// How long it holds.

/** Says that an instruction outlasts the task. */
export const LASTS = anywhere(FUTURE);
/** Suggests so, but a task may use these words too. */
export const HABITUAL = anywhere(`${HABIT} | ${EVERY_TIME} | always`);
export const IN_PROJECT = anywhere(`in (?:this|our) ${PROJECT}`);
/** Adds "for good" to a prohibition. */
export const FOR_GOOD = anywhere(
  "ever | again | any ?more | any longer | no matter | under any circumstances | even (?:if|when|for)",
);
/** Limits an instruction to the task at hand. */
export const ONE_OFF =
  anywhere(`yet | (?<!from |starting )(?:now(?! and| or)|today) | tonight | tomorrow | temporarily | from now until
  (?:at|for) the (?:moment|time being) | for (?:a|the next) (?:\\w+ )?(?:sec|second|minute|moment|bit|while|hour|day)s?
  this (?:time|once|one|round|morning|afternoon|week|sprint|task|pr|pull request|mr|change|commit|branch|fix|ticket|session|conversation|chat|run|step|case|part|refactor|release|demo|spike|prototype|answer|reply|function|method|test|script|request)
  for (?:this|these|that)(?! ${PROJECT}) | just once | while (?:i am|you (?:do|are at)) | for once | ^until(?! (?:i say otherwise|further)) | until (?:the|monday|friday|next) | (?:in|inside|from) ${NAMED_CODE}
  (?:when|once) you are (?:done|finished)(?=\\W*$)`);
/** An occasion that comes again and again. */
export const RECURS =
  anywhere(`(?:before|after|when) (?:(?:you (?:are )?)?${MAKING}|merging|finishing|you finish|an? commit|commits) | (?:any|every) file you
  (?:every|each|any) (?:new |single )?(?:commit|pr|pull request|change|edit|push|reply|answer|response|task|bug ?fix|feature|release)
  unless (?:i|asked|told|\\w+ly) | (?:when|if) (?:in doubt|unsure) | (?:in|for) (?:all )?new (?:code|files) | all new \\w+ (?:ha|get|include|use)\\w*`);
export const EACH_TIME_YOU = new RegExp(
  `\\b(?:${EVERY_TIME}) (?:you|i ask)\\b|\\b(?:every|each) (?:single )?time\\W*$|, always\\W*$`,
);

// What opens a clause.

/** Adds nothing to the clause. */
export const FILLER =
  atStart(`please | ok(?:ay)? | no+(?=[,!]) | nope | yes | yeah | hey | oh | ah | ugh | argh | hmm+ | well | look(?=,)
  also | and | but | so | then | just so you know | for the love of god | just | btw | by the way | fyi | ps | seriously | honestly | actually | though
  anyway | wait(?=[,!]) | thanks | sorry | (?:good|great|nice|cool|fine)(?=[,!]) | one (?:more |other )?thing | for the record
  heads up | (?:note|important)(?=:) | really | instead(?! of) | try(?= not| to) | to | let'?s | let us | whatever you do`);

/** Says that what follows is to be kept. */
export const KEEP_THIS = atStart(`${FUTURE}
  it is (?:my|our|an?) (?:\\w+ )?(?:rule|convention|policy)(?: here)? (?:that|to) | let(?:'?s| us) agree (?:that|to)
  (?:(?:a|the|my|our|team's|new|house|ground|general|standing|permanent|hard|golden|team|project|repo|style|one|important|quick) )*(?:rule|convention|preference|(?<=\\w )policy|standing (?:instruction|order))(?: of thumb)?(?: (?:here|(?:we|to) \\w+|for \\w+(?: \\w+)?|in this \\w+))?(?:(?=:| -| ?—)|(?<=(?:my|our|the) .*) is(?: that| to)?)
  (?:remember|do not forget)(?: this)?(?=:) | make it a (?:habit|rule) (?:to|that) | get in(?:to)? the habit of`);

/** Says that what follows is the usual way. */
export const HABIT_LEAD = atStart(
  `${HABIT} | here(?= we) | (?:remember|keep in mind|bear in mind)(?: that|(?=,| we\\b)) | (?:an? )?(?:quick |friendly )?reminder(?: that)?`,
);

/** Says that the user has had to say it before. */
export const REPEATS =
  atStart(`(?:(?:as|like) )?i (?:have )?(?:already |just )?(?:told you|asked you|keep telling you|said)(?: (?:before|already|earlier|twice|this|that|\\w+ times(?: now)?))*
  how many times (?:do|must|have) i (?:have to |need to )?(?:tell you|told you|say(?: it| this)?) | for the (?:last|second|third|\\w+th) time
  (?:once )?again`);

/** Turns the verb after it into an order to the agent. */
export const ADDRESS =
  atStart(`(?:can|could|would|will) you(?: mind)? | i wish you would | i (?:want|need|expect|would like|would prefer|prefer) (?:for )?you
  i would (?:rather|(?:prefer|appreciate|like) (?:it )?(?:if|that)) you | you (?:should|must|shall|need to|have to|are to|ought to)
  you are (?:supposed|expected|required) to | (?:remember|do not forget|make sure|be sure) to | make sure (?:that )?you
  it is (?:\\w+ )?(?:important|crucial|essential|vital|critical) (?:that you|to) | i (?=always (?:want|expect) you)
  (?:want|expect) you | it would be \\w+ if you(?: could)?`);
/** What follows is a thing or an activity, and not a verb in its plain form. */
export const UNWANTED = atStart("i (?:never|do not(?: ever)?) want (?:to see|you(?= \\w+ing ))");
export const FORBIDS = atStart(`do not | avoid | refrain from | i do not want(?: you|(?= any(?! more)))
  you (?:are not (?:allowed|permitted|supposed|to)|may not|do not (?:need|have) to)`);
export const FORBIDS_ALWAYS =
  atStart(`never | i (?:never|do not ever) want(?: you| to see)? | you are never(?: allowed)?
  (?:under no circumstances?|at no (?:point|time)|on no account)(?: (?:should|must|may|are) you)?`);
export const ALWAYS = atStart("always | (?:only )?ever");

/** The user's own taste. */
export const PREFERS =
  atStart(`i (?:\\w+ly |much |always )?(?:prefer|(?:hate|dislike|can not stand|do not like)(?= (?:it )?when you|.* in general))
  i (?:always|only ever) (?:want|like|expect) | i (?:like|want|expect) (?=every |all (?:future|new) )\\w* | prefer | favou?r | default to | stick to`);

/** Opens a clause about the agent's own work, as "when you add a route" does and "when the user logs in" does not. */
export const AGENT_OCCASION =
  atStart(`(?:${EVERY_TIME}) (?:you|i (?:ask|say|tell|give|paste|report|request|mention)|we ${MAKING}|an? (?:test|build|check|lint\\w*|command|task))
  (?:when|if|before|after|while) (?:(?:you (?:ever )?(?:are |need to |have to )?|we )${MAKING}|(?=\\w+ing)${MAKING}|you (?:are (?:about to|unsure|in doubt)|finish an?)|in doubt|unsure)
  when i (?:ask|say|tell|give|paste|report|request|mention)
  (?:before|after|for|on|with|at the (?:start|end) of) (?:every|each|any|(?:all )?new) (?:new |single )?(?:\\w+ )?(?:commit|pr|pull request|change|edit|push|task|bug|fix|feature|release|session|conversation|reply|answer|component|endpoint|code|migration|module|function)s?`);
export const EACH_OCCASION = new RegExp(
  `^(?:${EVERY_TIME}|if you ever|(?:\\w+|at the \\w+ of) (?:every|each|any)\\b)`,
);
export const PROGRAM_OCCASION = new RegExp(
  `^(?:${EVERY_TIME}|when|if|once) (?:the|it|this|that|they|someone|(?:an? )?(?:user|customer|visitor|client|request)s?)\\b`,
);

// What it is about.

/** Sets one way against another. */
export const CONTRAST = /\b(?:instead of|rather than|over)\b|(?:,| and| -+| —) (?:not|never|no) (?!sure\b)/;

/** Points at something in the conversation. An instruction about it is usually for this task only. */
export const POINTS =
  anywhere(`this(?! ${PROJECT}) | these | those | that(?= \\w+$|$| (?:one|file|function|test|line|part|table)) | (?:for|with|on) it | other | existing | here | there
  above | below | line \\d+ | the (?:other|rest|same|old|first|second|last) | else | while you`);

export const QUESTION =
  /\?\W*$|^(?:why|how|what(?!ever)|where|which|who|is|are|does|did|should (?:i|we)|do (?:i|we|you)|can (?:i|we))\b/;

/** Verbs that say how to work. */
export const WORK_VERBS =
  verbs(`use prefer keep write put place name prefix run ask check answer reply respond explain
  follow format indent wrap include add update commit push rebase squash sign tell give let wait be talk speak read
  mention cite link store log throw import export declare define document test lint confirm verify leave treat
  stay stick make create open branch work start end call pass mock validate list summarize summarise show bump go do
  group sort order split limit tag label mark pin install handle annotate type spell address quote regenerate skip
  propose describe assume pull get look search review double-check flag note say colocate merge deploy`);

/** Only a person does these, so "we never edit it" is a custom, where "we never load it" may be a bug. */
export const DONE_BY_HAND = anywhere(
  "^(?:edit|touch|modify|commit|push|force-push|amend|rebase|squash|ship|hard-?code) | by hand | manually",
);

/** Verbs that ask for one piece of work. */
export const TASK_VERBS =
  verbs(`fix add make implement refactor rename move create build write update change remove delete
  replace convert migrate investigate debug find look check review explain show tell bump upgrade extract split merge
  revert rewrite clean port finish draft generate set run try list print figure read deploy speed optimize optimise
  simplify swap switch get give help analyze analyse take go push commit open install apply trace summarize do drop`);

/** What a program does of itself. "Never loads" may lose its "s" in haste. */
export const PROGRAM_VERBS =
  verbs(`load render appear happen crash hang finish resolve fire trigger complete arrive
  connect expire time seem come recover terminate reach receive`);

/** What a program is told to do, more often than an agent is. */
export const BEHAVIOUR =
  atStart(`(?:show|display|hide|redirect|render|scroll|highlight|retry|poll|refresh|round|disable|enable|allow|send|charge|cache)(?:ing)?(?! me\\b)
  return | fall back | default to`);

/** Follow "do not" or "never" in sayings, and in speech that has dropped its "I". */
export const IDIOMS =
  atStart(`mind | worry | bother | know | think(?! (?:through|about|before)) | care | understand | see | get(?! (?:my|approval|permission|confirmation|a review)) | (?:work|fail|end)(?= (?:for|when|with(?! an? ))|\\W*$) | run (?:out|into) | give up | (?:end|wind) up | forget
  remember | recall | panic | sweat | overthink | hesitate | be (?:afraid|shy|sorry) | have (?!an? |tests) ?\\w* | need | want | like | quite | feel
  stop(?! (?:the|an?) ) | pause(?! (?:the|an?) ) | hold back | believe | say never | ask (?:me )?(?:why|how) | you`);

/** Words after "always" or "never" that are not verbs in their plain form. */
export const NOT_A_VERB =
  atStart(`\\w+[^su]s | (?!embed)\\w+[^e]ed | ${GERUND} | \\d\\S* | an? | the | this | that | it | i | we | they | my
  in | on | at | of | for | with | when | after | before | and | or | is | was | has | had | been | seen | heard | got | gotten | did | done
  saw | knew | thought | said | made | went | came | ran | felt | told | meant | found | took | wrote | true | false | null | none | empty
  zero | undefined | same | good | nice | fun | so | too | once | again | enough | more | slow | red | green | visible | there | type in`);

/** What an agent makes or does, and so what a convention can be about. */
export const WORK_PRODUCT =
  anywhere(`(?:commit|pr|pull request|branch|test|spec|comment|docstring|function|method|component|file|filename|import|export|name|variable|constant|type|class|module|migration|endpoint|route|handler|error|exception|log|string|date|timestamp|answer|repl|response|explanation|summar|change|dependenc|package|secret|quer|script|helper|hook|style|id|amount|table|column|doc|feature|fix|api|enum|interface|config|env var|flag|service|call|line|message|title|todo|release|block|benchmark|emoji|semicolon|librar|lockfile|version)(?:e?s|y|ies)?
  code | sql | css | money | documentation | indentation | logic | ${QUOTED}`);

/** Those that are only ever code. A "comment", a "message" or a "file" may as well be a program's data. */
export const CODE_KIND =
  anywhere(`(?:commit|pr|pull request|branch|test|spec|docstring|function|method|component|import|export|variable|constant|type|class|module|migration|endpoint|route|handler|exception|dependenc|secret|quer|helper|hook|api|enum|interface|env var|flag|todo|block|benchmark|change|string|timestamp)(?:e?s|y|ies)?
  code | sql | css | money | logic | ${QUOTED}`);

/** What only a program's own users do or see. */
export const PRODUCT_PART =
  anywhere(`users?(?!-facing) | customers? | visitors? | admins? | guests? | click\\w* | hover\\w* | screen | page
  modal | dialog | button | spinner | tooltip | dropdown | banner | toast | sidebar | dashboard | form | displayed | shown | keystroke`);

export const COMPLAINT =
  anywhere(`bug | broken | crash\\w* | (?<!write (?:an?|the) )fail(?:s|ed|ing) | errors? out | throws | hangs | wrong(?! again) | (?:does|did|is) not
  i (?:get|got|can not) | expected | actual | repro\\w* | traceback | currently`);
