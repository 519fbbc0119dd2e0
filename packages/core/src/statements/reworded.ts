// People seldom repeat a sentence's form when its value changes: "The linter is ESLint" is followed by "We lint with
// Biome now". These tests ignore the form, and ask only what each sentence is about and what it gives as the value.
import { groupsOf, isExclusive, jobTerms, type Group } from "./alternatives.js";
import { isAdditive, isSpecific, isVague, termsOf, type Statement } from "./statement.js";
import { relate } from "./values.js";
import { ATTRIBUTES, CHANGE_VERBS, EMPTY_WORDS, ENVIRONMENTS, PLACING_VERBS } from "./words.js";

/** The stemmer keeps "lint" and "linter" apart, and "licence" and "relicense". */
const rootOf = (term: string) =>
  term
    .replace(/^re(?=\w{5})/, "")
    .replace(/(?<=\w{4})(?:er|or|ment|at)$/, "")
    .replace(/enc$/, "ens");
const isAmong = (terms: readonly string[]) => (term: string) =>
  terms.some((other) => rootOf(other) === rootOf(term));
const isIn = ({ words }: Statement) => isAmong(termsOf(words));

const environmentsOf = ({ subject, circumstances }: Statement) =>
  [...subject, ...circumstances]
    .filter((term) => ENVIRONMENTS.has(term))
    .sort()
    .join();

/** What limits a statement to a part of the project. */
const scopeOf = ({ subject, conditions }: Statement) =>
  [...subject, ...conditions].filter((term) => !EMPTY_WORDS.has(term));
const ownVerbOf = (statement: Statement) => (isVague(statement) ? [] : [statement.verb]);

const isPlace = ({ verb, link }: Statement) => PLACING_VERBS.has(verb) && /^(?:in|on|at|to|from)$/.test(link);

/** Whether two statements answer one question about their subject. "Is signed with" does not answer "is stored in". */
export function isSameAspect(next: Statement, old: Statement): boolean {
  // One that names what it ends is about that, and nothing else.
  if (next.retired.length > 0) return false;
  if (CHANGE_VERBS.has(next.verb)) return next.verb !== "updat" || isVague(old);
  if (isPlace(next) && isPlace(old)) return next.verb !== old.verb || next.link === old.link;
  if (isPlace(next) && /^(?:url|address|locat|domain)$/.test(old.subject.at(-1) ?? "")) return true;
  const ownVerbs = [...ownVerbOf(next), ...ownVerbOf(old)];
  return ownVerbs.length > 0
    ? ownVerbs.every(isIn(next)) && ownVerbs.every(isIn(old))
    : next.link === old.link;
}

/** The products of `group` that a statement says are in use, and the terms of what it says they are used for. */
function choiceOf(statement: Statement, group: Group): { products: string[]; scope: string[] } {
  const { words, value, retired } = statement;
  const among = (some: readonly string[]) =>
    some.map((word) => word.toLowerCase()).filter((name) => group.includes(name));
  // In "Terraform defines our infrastructure", the product comes first.
  const isSubject =
    among(value).length === 0 && termsOf(words.slice(0, 1)).join() === statement.subject.join();
  const ended = among(retired.flat());
  const scope = isSubject ? termsOf(value) : scopeOf(statement);
  return {
    products: among(isSubject ? words.slice(0, 1) : value).filter((name) => !ended.includes(name)),
    scope: scope.filter((term) => !isAmong([...jobTerms(group), ...termsOf(retired.flat())])(term)),
  };
}

/** Another product does the same job in the same part of the project. */
export function choosesRival(next: Statement, old: Statement): boolean {
  if (!next.isChange || isAdditive(old) || isAdditive(next)) return false;
  return groupsOf(old.value)
    .filter(isExclusive)
    .some((group) => {
      const [now, before] = [choiceOf(next, group), choiceOf(old, group)];
      if (now.products.length === 0 || before.products.some((name) => now.products.includes(name)))
        return false;
      if (!ownVerbOf(next).every((verb) => isIn(old)(verb) || isAmong(jobTerms(group))(verb))) return false;
      if (now.scope.length === 0) {
        // "We build with Gradle now" holds for every part that had such a product, unless it says which one it ends.
        const isEverywhere = next.retired.length === 0 && !next.subject.some(isAmong(jobTerms(group)));
        return (isEverywhere && jobTerms(group).some(isIn(old))) || before.scope.every(isIn(next));
      }
      return now.scope.every(isIn(old)) && environmentsOf(next) === environmentsOf(old);
    });
}

function hasOtherValue(next: Statement, old: Statement): boolean {
  return (
    next.isChange &&
    environmentsOf(next) === environmentsOf(old) &&
    !termsOf(next.value).every(isIn(old)) &&
    !termsOf(old.value).every(isAmong(termsOf(next.value)))
  );
}

const topicOf = (statement: Statement) => [...scopeOf(statement), ...ownVerbOf(statement)];

/** It announces a change, names the same things, and has another value of the same sort. */
export function rewordsWithNewValue(next: Statement, old: Statement): boolean {
  const about = (statement: Statement) => scopeOf(statement).filter((term) => !ATTRIBUTES.has(term));
  const isSameTopic =
    about(next).every(isIn(old)) && about(old).every(isIn(next)) && topicOf(next).some(isAmong(topicOf(old)));
  if (!isSameTopic || !hasOtherValue(next, old)) return false;

  const relation = relate(next.value, old.value);
  // "Runs on port 80" and "listens on port 443" name the property, whatever their verbs are.
  const namesProperty = termsOf(next.value).some((term) => ATTRIBUTES.has(term) && isIn(old)(term));
  if (relation === "amounts") return namesProperty || isSameAspect(next, old);
  if (isAdditive(old) || isAdditive(next) || !isSameAspect(next, old)) return false;
  return relation === "names" || (relation === "words" && next.value.some(isSpecific) && old.link !== "");
}

/** It announces a change, and names what `old` is about. That is enough to order the two, but not to mark one. */
export function mayChange(next: Statement, old: Statement): boolean {
  if (!hasOtherValue(next, old) || relate(next.value, old.value) === "products") return false;
  const shared = termsOf(old.words).filter((term) => !isVague({ ...old, verb: term }) && isIn(next)(term));
  const isTopicOfBoth = (term: string) => [next, old].every((each) => isAmong(topicOf(each))(term));
  if (shared.length > 1) return true;
  const about = scopeOf(next).filter((term) => !ATTRIBUTES.has(term));
  return shared.some(isTopicOfBoth) && about.every(isIn(old)) && (isVague(next) || isVague(old));
}
