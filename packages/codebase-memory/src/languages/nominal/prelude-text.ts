// These helpers write the declarations of a prelude that differ only in name. `names` is a list of words with spaces
// between them.

/** `inherits` is the keyword or the mark that the language writes before a base class. */
export function subtypesWith(inherits: string) {
  return (parent: string, names: string): string => {
    const parameters = parent.slice(parent.indexOf("<"));
    return names.replace(/\w+/g, (name) => `class ${name}${parameters} ${inherits} ${parent} {}`);
  };
}

export function functions(result: string, names: string, parameters: string): string {
  return names.replace(/\w+/g, (name) => `${result} ${name}(${parameters});`);
}

export function each(names: string, declare: (name: string) => string): string {
  return names.split(" ").map(declare).join("\n");
}
