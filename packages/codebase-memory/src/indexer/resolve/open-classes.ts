import { PROTOCOL } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { basesOf } from "./hiding.js";
import { NOTHING, type Declared, type Instance, type Values } from "./values.js";

type Holder = Declared | Instance;

/**
 * Classes that any file can add to, as in Ruby. Each member is shared under a name of its own, and so are the
 * lists of ancestors. A class and its instances have no members and no ancestors in common.
 */
export class OpenClasses {
  constructor(
    private readonly evaluator: Evaluator,
    private readonly nameOf: (type: string, member: string, isStatic: boolean) => string,
  ) {}

  own(holder: Holder, member: string): Values {
    const { modules } = this.evaluator;
    const name = this.#name(holder, member);
    const found = modules.chosen(name) ?? NOTHING;
    return found.length === 0 && holder.file.id === undefined ? modules.builtin(name) : found;
  }

  /** The modules that are searched before the class itself. */
  prepended(holder: Holder): Values {
    return this.#listed(holder, PROTOCOL.prepended);
  }

  parents(holder: Holder): Values {
    const { modules, types } = this.evaluator;
    // A class of the prelude keeps its own ancestors when the project reopens it.
    const originals = holder.file.id === undefined ? NOTHING : modules.builtin(holder.declaration.name);
    return [
      ...this.#listed(holder, PROTOCOL.included),
      ...this.#listed(holder, PROTOCOL.superclass),
      ...(holder.kind === "instance" ? types.instances(originals, [], holder.bindings) : originals),
    ];
  }

  #listed(holder: Holder, list: string): Values {
    const { evaluator } = this;
    return (evaluator.modules.chosen(this.#name(holder, list)) ?? []).flatMap(({ file, declaration }) =>
      basesOf(evaluator, file, declaration, evaluator.unbound),
    );
  }

  #name({ kind, declaration }: Holder, member: string): string {
    return this.nameOf(declaration.name, member, kind === "declared");
  }
}
