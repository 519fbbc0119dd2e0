// Clauses in the imperative, and those that are put to the agent with "you must" or the like.
import {
  DECLARED,
  firstWord,
  headOf,
  IMPLIED,
  isDefinite,
  NONE,
  readClause,
  STATED,
  type Clause,
} from "./clause.js";
import * as grammar from "./grammar.js";
import { QUOTED } from "./own-words.js";

const STOP = /^(?:stop|quit) (?:with the |(?!\w*thing|str)\w+ing\b)|^(?:no more|enough with) /;
/** Where an order starts after an occasion that no comma ends. */
const ORDER_START =
  /^\S+ \S+(?: \S+)*? (?=(?:always|never|please|do not|make sure|you (?:must|should)|use|run|ask|add|update) )/;
/** "Fix it so that this never happens in future" asks for one change. */
const ASKS_FOR_EFFECT = /^(?:make (?!sure)|ensure|fix|implement)|\bso (?:that )?(?:it|we|this|they|the)\b/;

/** `occasion` is what the sentence says before the clause. */
export function orderStrength(clause: Clause, occasion: string): number {
  const { isDeclared, isForbidden, isAbsolute } = clause;
  const inner =
    grammar.AGENT_OCCASION.test(clause.rest) &&
    !clause.rest.includes(",") &&
    ORDER_START.exec(clause.rest)?.[0];
  if (inner) return orderStrength({ ...readClause(clause.rest.slice(inner.length)), isDeclared }, inner);

  const rest = clause.rest.replace(/^(?:only|\w+(?<!app|rep|re|supp)ly) /, "");
  const verb = firstWord(rest);
  const object = rest.slice(verb.length).replace(/^\W+$|^ /, "");
  if (clause.isUnwanted) return unwantedStrength(clause);
  if (STOP.test(rest)) return isDeclared ? DECLARED : stopStrength(rest);
  if (verb === "no") return isDeclared ? DECLARED : banStrength(clause);
  // After "whenever you open a PR," an order is expected, so its verb need not be a known one.
  const isExpected =
    /^\w+ (?:an?|the|me|my|it|them|all|any|for|to) /.test(rest) && grammar.AGENT_OCCASION.test(occasion);
  if (!isOrder({ ...clause, isAddressed: clause.isAddressed || isExpected }, rest, verb, object)) return NONE;

  // At the end of an order, "in the future" may belong to its object.
  if (isDeclared)
    return grammar.LASTS.test(rest) &&
      (grammar.BEHAVIOUR.test(rest) || (!isForbidden && ASKS_FOR_EFFECT.test(rest)))
      ? NONE
      : DECLARED;
  const isOnProgram =
    grammar.BEHAVIOUR.test(rest) &&
    (grammar.PRODUCT_PART.test(rest) || /^\w+ the\b|\b(?:when|if|even)\b/.test(rest));
  if (isOnProgram && !clause.isHabit && !grammar.AGENT_OCCASION.test(occasion)) return NONE;
  if (isAbsolute)
    return object === "" && !verb.includes("-") && !grammar.WORK_VERBS.has(verb) ? NONE : STATED;
  if (
    isForbidden &&
    grammar.FOR_GOOD.test(rest) &&
    !/^(?:run|try|change|check) (?:it|them|that|the \w+) again/.test(rest)
  )
    return STATED;
  if (grammar.EACH_TIME_YOU.test(rest) && !grammar.PRODUCT_PART.test(rest) && !ASKS_FOR_EFFECT.test(rest))
    return STATED;
  if (grammar.AGENT_OCCASION.test(occasion)) return occasionStrength(occasion);

  // After a correction, "here" is the project.
  const head = clause.isCorrection ? headOf(rest).replace(" here", "") : headOf(rest);
  if (grammar.POINTS.test(head.replace(/ unless i .*/, ""))) return NONE;
  const isUsual = clause.isHabit || grammar.HABITUAL.test(head);
  if (isForbidden) return prohibitionStrength(head, verb, object, isUsual || clause.isCorrection);
  if (
    clause.rest.startsWith("only ") &&
    /^(?:commit|push|merge|deploy|use) .*\b(?:when|after|if|for \w+s)\b/.test(head)
  )
    return IMPLIED;
  return isGeneralOrder(rest, head, verb, object, isUsual) ? IMPLIED : NONE;
}

/** After "always" or "never", any word in a verb's plain form is one. With no such opener, only a known verb is. */
function isOrder(
  { isForbidden, isAbsolute, isAddressed, isDeclared }: Clause,
  rest: string,
  verb: string,
  object: string,
): boolean {
  if (verb === "" || (grammar.IDIOMS.test(rest) && !(isDeclared && verb === "bother"))) return false;
  if (grammar.PROGRAM_VERBS.has(verb) && !isDeclared && (object.split(" ").length < 3 || isDefinite(object)))
    return false;
  const takesNoun = (isForbidden && (isDeclared || !isAbsolute)) || verb === QUOTED;
  // "I would rather you never touched it" has a past form.
  const isWish = isAddressed && isForbidden && verb.endsWith("ed");
  if (grammar.NOT_A_VERB.test(rest) && !takesNoun && !isWish) return false;
  if (grammar.WORK_VERBS.has(verb) || grammar.TASK_VERBS.has(verb)) return true;
  // "Always happy to help" has no verb, and no object after its first word.
  return isForbidden || isAddressed || (isAbsolute && !/^(?:to|for|of|and)\b|^[,.!]/.test(object));
}

/** "When you add a route" comes again, and "after you fix it" does not. */
function occasionStrength(occasion: string): number {
  if (grammar.EACH_OCCASION.test(occasion))
    return grammar.PRODUCT_PART.test(occasion) ||
      /^\w+ (?:time )?you (?:need|click|refresh|open the|are ready|get a|can)\b/.test(occasion)
      ? NONE
      : STATED;
  const object = occasion.replace(/^\w+ (?:you (?:are )?|i |we )?\w+ ?/, "");
  if (grammar.POINTS.test(occasion) || /^(?:it|them|that)\b/.test(object)) return NONE;
  if (!isDefinite(object)) return STATED;
  return /^(?:if|when) you (?:change|touch|edit|modify)/.test(occasion) ? IMPLIED : NONE;
}

function prohibitionStrength(head: string, verb: string, object: string, isUsual: boolean): number {
  // In "don't wait, push the changes", what follows the comma is no object.
  if (/^(?:(?:it|them|that)\b|[,;:]|$)/.test(object)) return NONE;
  if (isUsual || /\b(?:unless|without) (?:i|my|me|ask|being|check|tell|permission|approval|\w+ly)/.test(head))
    return STATED;
  if (/\buntil\b/.test(head) || isDefinite(object) || /^code\W*$/.test(object)) return NONE;
  // "Any" and "touch" draw the bounds of a task.
  if (verb !== "use" && object.startsWith("any")) return NONE;
  if (
    /^(?:touch|touching|change|modify|break)$/.test(verb) &&
    !/\b(?:generated|vendor\w*|by hand|manually)\b/.test(head)
  )
    return NONE;
  // Without "never", only a kind of work product or a tool makes it general.
  const isOnKind =
    /^(?:use|using|commit|push)$/.test(verb) || verb.endsWith("s") || grammar.WORK_PRODUCT.test(object);
  return isOnKind && !grammar.PRODUCT_PART.test(head) && !/\b(?:in|on|of|for|from) the\b/.test(head)
    ? IMPLIED
    : NONE;
}

/** An order with no "always" is general when it is about a kind of thing or a kind of occasion. */
function isGeneralOrder(rest: string, head: string, verb: string, object: string, isUsual: boolean): boolean {
  if (!grammar.WORK_VERBS.has(verb) || grammar.PRODUCT_PART.test(head)) return false;
  const isSingle = /^(?:an?|the|some|it|them|me (?:an?|the|what|how|why))\b/.test(object);
  if (/^(?:ask|check with|confirm|wait for)\b.*\b(?:before|first)\b/.test(head))
    return !/\b(?:the|it)\b/.test(head);
  if (grammar.RECURS.test(head)) {
    if (/\b(?:every|each|any|all new)\b/.test(head)) return true;
    const isOnOneThing = /(?:ing|you \w+) (?:it|the)\b(?! is)/.test(head) || /^(?:it|them)\b/.test(object);
    return (
      !isOnOneThing &&
      (verb === "run" || !grammar.TASK_VERBS.has(verb) || (!isSingle && /\byou\b/.test(head)))
    );
  }
  if (/^(?:answer|reply|respond|talk|speak|be) /.test(head))
    return /^\w+ (?:to me )?(?:in(?! (?:one|an?|the|\d))|more|less|brief|concise|terse|direct)/.test(head);
  if (verb === "use") {
    if (/\b(?:for|in) (?:all|every\w*|any\w*)\b/.test(head) || (isUsual && !/\d.* by default/.test(head)))
      return true;
    const isOnOneThing = isSingle || /\d/.test(object) || /\b(?:in|for|to|of|on|from) the\b/.test(rest);
    return !isOnOneThing && (grammar.CONTRAST.test(head) || isOnStyle(head));
  }
  if (isSingle) return false;
  if (
    isUsual &&
    !/\bby default\b/.test(head) &&
    (!grammar.TASK_VERBS.has(verb) || grammar.CONTRAST.test(head))
  )
    return true;

  const isKind =
    /^(?:(?:all|your|every) )?(?:[\w-]+ ){0,2}(?:\w+s|code|logic) \S/.test(object) &&
    grammar.WORK_PRODUCT.test(object.split(" ").slice(0, 3).join(" "));
  const saysHow =
    /^(?:keep|put|place|name|prefix|store|indent)$/.test(verb) ||
    (verb === "write" && /^(?:\S+ ){1,3}(?:in|as|first)\b/.test(object));
  return isKind && saysHow && !/\b(?:intact|unchanged|passing|green|as (?:is|they are))\b/.test(head);
}

/** "Use tabs for indentation" settles a matter of style, and "use Redis for caching" a design. */
const isOnStyle = (head: string) =>
  /\bfor (?:indent|styl|format|nam|log|test|import|commit|string|date|variable|file)\w*/.test(head);

/** "Stop adding comments" corrects the agent, and "stop retrying after a timeout" changes the program. */
function stopStrength(rest: string): number {
  const action = rest.replace(/^\w+ /, "");
  const object = action.replace(/^\w+ ?/, "");
  if (grammar.PRODUCT_PART.test(rest) || grammar.BEHAVIOUR.test(action) || object.startsWith("and "))
    return NONE;
  if (
    /^(?:working|looking|investigating|debugging|listening|watching|waiting|digging|processing)\b/.test(
      action,
    )
  )
    return NONE;
  if (action.startsWith("more "))
    return /\b(?:errors|failures|crashes|warnings|changes|questions|leaks?|flaky|thanks|after)\b/.test(action)
      ? NONE
      : STATED;
  if (/^(?:so|too) much .* in the\b/.test(object)) return NONE;
  if (!isDefinite(object) || /\b(?:after|before|on|in) (?:every|each)\b/.test(object)) return STATED;
  return action.startsWith("running ") || /\b(?:in|on|from) /.test(headOf(object)) ? NONE : IMPLIED;
}

/** "I never want to see a bare except" is about a kind of thing, and "I never want to see this error" about one. */
function unwantedStrength({ rest, isDeclared, isAbsolute, isHabit }: Clause): number {
  const head = headOf(rest);
  if (isDefinite(head) || grammar.POINTS.test(head) || grammar.PRODUCT_PART.test(head)) return NONE;
  if (isDeclared) return DECLARED;
  if (isAbsolute || isHabit || grammar.FOR_GOOD.test(rest) || grammar.HABITUAL.test(head)) return STATED;
  return grammar.CODE_KIND.test(head) && !/\bthe\b/.test(head) ? IMPLIED : NONE;
}

/** "No emojis in commit messages." */
function banStrength({ rest, isHabit, isCorrection }: Clause): number {
  const head = headOf(rest);
  const isReport =
    /\b(?:is|are|was|were|\w+ed(?! (?:code|files))|found|show\w*|appear\w*|errors?|luck|idea|rush|worries|problem|thanks|need|longer)\b/.test(
      head,
    );
  if (isReport || grammar.POINTS.test(head) || grammar.COMPLAINT.test(rest)) return NONE;
  if (/\b(?:ever|any ?more)\b/.test(rest)) return STATED;
  const isPlaced =
    /^no [^,]+ (?:in|on|inside|without|outside) (?!the\b)/.test(head) && grammar.WORK_PRODUCT.test(head);
  return isHabit || isCorrection || isPlaced || grammar.HABITUAL.test(rest) ? IMPLIED : NONE;
}
