import { words } from "../words.js";

/** The elements of HTML, SVG and MathML that are named by one lower-case word. No component can take their place. */
export const NATIVE_TAGS = words(`
  a abbr address area article aside audio b base bdi bdo big blockquote body br button canvas caption center cite code col
  colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form h1 h2
  h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu meta meter
  nav noscript object ol optgroup option output p param picture pre progress q rp rt ruby s samp script search section
  select small source span strong style sub summary sup table tbody td template textarea tfoot th thead time title tr
  track u ul var video wbr
  animate circle defs desc ellipse filter g image line marker mask metadata mpath path pattern polygon polyline rect set
  stop svg switch symbol text tspan use view
  math mfrac mi mn mo mover mroot mrow mspace msqrt msub msubsup msup mtable mtd mtext mtr munder
`);
