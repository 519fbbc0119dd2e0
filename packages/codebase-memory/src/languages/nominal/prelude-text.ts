// Shorthand for the many declarations in a prelude that differ only in name. `names` are words between spaces.

/** `inherits` is how the language introduces a base class. */
export function subtypesWith(inherits: string) {
  return (parent: string, names: string): string => {
    const parameters = parent.slice(parent.indexOf("<"));
    return names.replace(/\w+/g, (name) => `class ${name}${parameters} ${inherits} ${parent} {}`);
  };
}

export function functions(result: string, names: string, parameters: string): string {
  return names.replace(/\w+/g, (name) => `${result} ${name}(${parameters});`);
}
