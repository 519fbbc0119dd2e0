// The English that a statement is read with. A list of verbs holds their stems, so it matches every form.
import { tokenize } from "../search/tokenize.js";

const listed = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Stemmed on first use, since most hooks load this file and compare nothing. */
function stemmed(words: string): Pick<ReadonlySet<string>, "has"> {
  let stems: Set<string> | undefined;
  return { has: (stem) => (stems ??= new Set(tokenize(words))).has(stem) };
}

export const AUXILIARIES = listed(
  "am is are was were be been being has have had do does did will must should can may gets get got",
);
export const DETERMINERS = listed("a an the our my their its this each every all");
export const SPEAKERS = listed("we i you everyone");
export const PREPOSITIONS = listed(
  "after against as at before behind by during for from if in into on onto over per through to under unless until using via when with within",
);
/** What follows one of these says when a statement holds. */
export const CONDITIONS = listed("during for if unless when");
export const ENVIRONMENTS = stemmed(
  "production prod staging development dev locally local ci preview sandbox windows linux mac os ios android mobile desktop",
);

/** A subject can have many objects with these, so a second object does not replace the first. */
export const ADDITIVE_VERBS =
  stemmed(`accept access add affect allow avoid block break call check contain cover crash create
  depend disable display emit enable exclude export expose fail fix handle have hate help hide ignore import include
  integrate know lack like list love need offer provide read reject rely render require return send share show skip speak
  strip support talk throw trigger visit want work write`);
/** In the passive, these say what a thing is made with or where it is kept, of which there is one. */
export const SINGLE_IN_PASSIVE = stemmed("call handle render send write provide");

export const CHANGE_VERBS =
  stemmed(`adopt become bump change convert cut decrease double downgrade extend halve increase lower
  migrate move port raise rebuild reduce relicense relocate rename replace reschedule revert rewrite shorten supersede swap switch
  transfer update upgrade`);
export const REPLACING_VERBS = stemmed("replace supersede");
export const PLACING_VERBS = stemmed("be go host keep live save serve sit store");
export const NEEDING_VERBS = stemmed("need require");
export const OWNING_VERBS = stemmed("own lead maintain manage head");
/** These say nothing of a statement's topic. */
export const LIGHT_VERBS = stemmed("be do done use run go live keep come happen prefer set");

/** The other verbs that a sentence is searched for. Many are also nouns, so agreement decides. */
export const COMMON_VERBS =
  stemmed(`build bundle cost default deploy drop expire hold host last leave lint listen meet point
  publish remove retry serve ship sit start stop store take target time track`);

/** In a subject, these mean the project as a whole. */
export const EMPTY_WORDS = stemmed(
  "everything everyone project repo repository monorepo codebase code team suite whole entire current",
);

/** Nouns for a property that has one value. */
export const ATTRIBUTES =
  stemmed(`address branch budget cadence color colour count currency day deadline default domain
  duration edition editor email font format frequency host interval language length level licence license lifetime limit location
  manager maximum method minimum mode name owner period policy port prefix price provider quota region retention schedule
  size strategy style target theme threshold time timeout timezone type url version window`);

export const OPPOSITES =
  `enabled/disabled allowed/forbidden allowed/banned required/optional mandatory/optional
  public/private true/false open/closed manual/automatic synchronous/asynchronous included/excluded shown/hidden`.split(
    /\s+/,
  );
