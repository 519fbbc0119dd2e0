/** What an application that takes its prefix as an option is given. The right answer for that part is `{?}`. */
export const CHOSEN_AT_RUN_TIME = "/chosen-at-run-time";

export interface Entry {
  method: string;
  route: string;
}

export interface Listed extends Entry {
  conditional: boolean;
}

export interface Score<Route extends Listed> {
  /** The table's routes that amk lists with their method and whole path. */
  exact: string[];
  /** Those that it lists with a part marked as unknown, and all the rest of the path right. */
  partial: string[];
  missed: string[];
  /** What amk lists that is not in the table, and says is conditional. */
  switchedOff: Route[];
  /** Anything else that amk lists and that is not in the table. */
  invented: Route[];
}

/** Django writes one parameter as `<int:pk>` or as `(?P<pk>[^/.]+)`, and REST framework its suffix in two ways. */
function keyOf({ method, route }: Entry): string {
  const plain = route
    .replace(/\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)/g, "<$1>")
    .replace(/\\\.<format>\/\?$|<drf_format_suffix:format>/, ".<format>")
    .replace(/<\w+:(\w+)>/g, "<$1>");
  return `${method} ${plain.replace(CHOSEN_AT_RUN_TIME, "{?}")}`;
}

function patternOf(entry: Entry): RegExp {
  const pieces = keyOf(entry).split("{?}");
  return new RegExp(`^${pieces.map((piece) => piece.replace(/[^\w\s]/g, "\\$&")).join(".*")}$`);
}

export function score<Route extends Listed>(table: readonly Entry[], listed: readonly Route[]): Score<Route> {
  const expected = [...new Set(table.map(keyOf))];
  const keys = new Set(listed.map(keyOf));
  // A route of which nothing but the method is known would match them all.
  const patterns = listed.filter(({ route }) => route !== "{?}").map(patternOf);
  const inexact = expected.filter((key) => !keys.has(key));
  const isPartial = (key: string) => patterns.some((pattern) => pattern.test(key));
  const extra = listed.filter((route) => {
    const pattern = patternOf(route);
    return !expected.some((key) => pattern.test(key));
  });
  return {
    exact: expected.filter((key) => keys.has(key)),
    partial: inexact.filter(isPartial),
    missed: inexact.filter((key) => !isPartial(key)),
    switchedOff: extra.filter(({ conditional }) => conditional),
    invented: extra.filter(({ conditional }) => !conditional),
  };
}
