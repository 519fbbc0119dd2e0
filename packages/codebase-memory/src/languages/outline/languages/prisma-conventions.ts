import type { Conventions } from "../../descriptor.js";

export const PRISMA: Conventions = {
  fieldRenames: /(?<!@)@map\(\s*(?:name\s*:\s*)?"([^"]+)"/g,

  otherNames({ name, kind }, declaration) {
    const pattern = kind === "constant" ? /@map\([^"]*"([^"]+)"/ : /@@map\([^"]*"([^"]+)"/;
    const mapped = pattern.exec(declaration)?.slice(1) ?? [];
    // The generated client has the model `TeamUser` as `prisma.teamUser`.
    return kind === "struct" ? [...mapped, name.charAt(0).toLowerCase() + name.slice(1)] : mapped;
  },

  fieldOwnerAt(text, offset) {
    const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
    // `references` lists fields of the related model, which is the type of the field on this line.
    if (/\breferences\s*:\s*\[[^\]]*$/.test(line)) return /^\s*\w+\s+(\w+)/.exec(line)?.[1];
    return /^\s*(?:model|view|type)\s+(\w+)/m.exec(
      text.slice(text.lastIndexOf("\n}", offset) + 1, offset),
    )?.[1];
  },
};
