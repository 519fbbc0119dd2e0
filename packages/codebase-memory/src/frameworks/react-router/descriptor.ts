import type { Framework } from "../descriptor.js";

export const reactRouter: Framework = {
  name: "React Router",
  family: "javascript",
  sign: /<Route\s|\b(create(Browser|Hash)Router|useRoutes)\(/,
  routes: async () => (await import("./routes.js")).reactRouter,
  entryPoints: [
    {
      dependency: /^(@remix-run\/\w+|@react-router\/dev|react-router(-dom)?)$/,
      name: /^(default|(client)?([lL]oader|[aA]ction|[mM]iddleware)|meta|links|headers|handle|shouldRevalidate|ErrorBoundary|HydrateFallback|Layout|Component)$/,
      path: /(^|\/)(routes\/|(root|entry\.server)\.[jt]sx$)/,
      isExported: true,
    },
  ],
};
