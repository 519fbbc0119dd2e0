import type { Framework } from "../descriptor.js";

export const gunicorn: Framework = {
  name: "Gunicorn",
  family: "python",
  entryPoints: [{ path: /(^|\/)gunicorn[\w.-]*\.py$/ }],
};
