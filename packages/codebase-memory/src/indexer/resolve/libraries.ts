import type { Library } from "../../frameworks/libraries.js";
import type { Family } from "../../languages/catalog.js";
import type { Evaluator } from "./evaluator.js";
import { NOTHING, expand, type External, type Values } from "./values.js";
import type { Workspace } from "./workspace.js";

/** Looks names up among the types that frameworks' descriptors declare. Each is loaded when it is first searched. */
export class Libraries {
  readonly #all: readonly Library[];

  constructor(
    private readonly evaluator: Evaluator,
    private readonly workspace: Workspace,
    family: Family,
  ) {
    this.#all = workspace.libraries.filter((library) => library.family === family);
  }

  /** The module that an import of a framework gives, or `undefined` for any other import. */
  imported(specifier: string): Values | undefined {
    return this.#module(({ modules }) => modules?.test(specifier) === true);
  }

  /** A name that is not declared may be an inner module, as in `django.db.models`, so the search goes on in it. */
  memberOf(module: External, name: string): Values {
    const found = this.#declaredIn(module.libraries ?? [], name);
    return found.length > 0 ? found : [module];
  }

  /** What a name means with no import. */
  ambient(name: string): Values {
    const ambient = this.#all.filter(({ isAmbient }) => isAmbient);
    return this.#module(({ namespace }) => namespace === name) ?? this.#declaredIn(ambient, name);
  }

  #module(test: (library: Library) => boolean): Values | undefined {
    const libraries = this.#all.filter(test);
    return libraries.length > 0 ? [{ kind: "external", libraries }] : undefined;
  }

  #declaredIn(libraries: readonly Library[], name: string): Values {
    const { evaluator } = this;
    for (const library of libraries) {
      const file = this.workspace.prelude(library.family, library.name);
      const members = file.membersOf(file.module).get(name);
      if (members)
        return expand(members, (each) => evaluator.declared(file, each, evaluator.unbound, "scope"));
    }
    return NOTHING;
  }
}
