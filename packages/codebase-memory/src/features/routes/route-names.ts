interface Named {
  route: string;
  name?: string;
  home: string;
  path: string;
  handler: { name: string };
}

/**
 * The routes at the path that a framework makes from a name such as `shop:cart`, `auth.login` or `edit_user`. A
 * namespace that no route has is taken to be a folder or file of the route's, and only chooses among routes of one name.
 */
export function routesNamed<Route extends Named>(routes: readonly Route[], whole: string): Route[] {
  const namespaces = whole.split(/[:.]/);
  const own = namespaces.pop();
  const exact = routes.filter(({ name }) => name === whole);
  const given = exact.length > 0 ? exact : routes.filter(({ name }) => name?.split(/[:.]/).at(-1) === own);
  // Flask and FastAPI name a route after its function.
  const named =
    given.length > 0
      ? given
      : routes.filter(({ name, handler }) => !name && handler.name.split(".").at(-1) === own);
  const within = named.filter(({ path }) => namespaces.some((each) => path.split(/[/.]/).includes(each)));
  // A name stands for a path, which may have other methods too.
  const keyOf = ({ home, route }: Named) => `${home} ${route}`;
  const paths = new Set((within.length > 0 ? within : named).map(keyOf));
  return routes.filter((route) => paths.has(keyOf(route)));
}
