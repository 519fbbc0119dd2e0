/** Words that shape a question without saying what it is about. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about above after again against all also am an and any are aren as at be because been before being below
  between both but by can could couldn did didn do does doesn doing don done down during each few for from
  further had hadn has hasn have haven having he her here hers herself him himself his how i if in into is isn
  it its itself just me might more most must my myself no nor not of off on once only or other our ours
  ourselves out over own please same shall she should shouldn so some such than that the their theirs them
  themselves then there these they this those through to too under until up us very was wasn we were weren what
  when where which while who whom whose why will with would wouldn you your yours yourself yourselves`.split(
    /\s+/,
  ),
);

// Left out are forms that usually mean something else in code: left, bit, bound, ground, lit, rose, wound.
const IRREGULAR_FORMS = `become:became begin:began,begun bend:bent blow:blew,blown break:broke,broken
  bring:brought build:built buy:bought catch:caught child:children choose:chose,chosen come:came deal:dealt
  dig:dug draw:drew,drawn drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt
  fight:fought find:found fly:flew,flown foot:feet forbid:forbade,forbidden forget:forgot,forgotten
  freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hang:hung hear:heard
  hide:hid,hidden hold:held index:indices keep:kept know:knew,known lead:led learn:learnt lend:lent lose:lost
  make:made man:men matrix:matrices mean:meant meet:met mouse:mice override:overrode,overridden
  overwrite:overwrote,overwritten pay:paid person:people rebuild:rebuilt rerun:reran rewrite:rewrote,rewritten
  ride:rode,ridden run:ran say:said see:saw,seen seek:sought sell:sold send:sent shake:shook,shaken show:shown
  shrink:shrank,shrunk sing:sang,sung sit:sat sleep:slept speak:spoke,spoken speed:sped spend:spent spin:spun
  stand:stood steal:stole,stolen stick:stuck swim:swam,swum take:took,taken teach:taught tear:tore,torn
  tell:told think:thought throw:threw,thrown tooth:teeth understand:understood vertex:vertices wake:woke,woken
  wear:wore,worn withdraw:withdrew,withdrawn woman:women write:wrote,written`;

/** The plain form of words that no suffix rule reaches, such as `write` for `wrote`. */
export const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  IRREGULAR_FORMS.split(/\s+/).flatMap((group) => {
    const [base = "", ...forms] = group.split(/[:,]/);
    return forms.map((form): [string, string] => [form, base]);
  }),
);
