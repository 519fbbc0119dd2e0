// These helpers write the Python declarations that differ only in name. `names` has spaces between its words.

/** Methods of a class, for a line that is indented by four spaces. */
export function methods(names: string, definition: (name: string) => string): string {
  return names.split(/\s+/).map(definition).join("\n    ");
}

export const returning = (result: string, names: string) =>
  methods(names, (name) => `def ${name}(self) -> ${result}: ...`);

export const subclasses = (parent: string, names: string) =>
  names.replace(/(\w+)\s*/g, `class $1(${parent}): ...\n`);
