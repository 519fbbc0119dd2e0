import { AmkError, type Skill } from "@amk/core";
import { closest, distance } from "fastest-levenshtein";
import { absentNamedPackages, missingPackages, notInstalled } from "./catalog.js";

/** Says why `words` name no command: its skill is not installed, or it is misspelt. */
export async function unknownCommand(words: readonly string[], skills: readonly Skill[]): Promise<AmkError> {
  const [first = ""] = words;
  const [missing] = await missingPackages(first);
  if (missing) return notInstalled(first, missing);

  const names = skills.flatMap((skill) => skill.operations.map((operation) => operation.name));
  const isGroup = names.some((name) => name.startsWith(`${first} `));
  const typed = isGroup ? words.slice(0, 2).join(" ") : first;
  const candidates = isGroup ? names : names.map((name) => name.replace(/ .*/, ""));
  const nearest = candidates.length > 0 ? closest(typed, candidates) : undefined;
  const guess = nearest && distance(typed, nearest) <= 2 ? `Did you mean "amk ${nearest}"? ` : "";
  const help = isGroup ? `"amk ${first} --help" lists its commands.` : '"amk help --all" lists the commands.';

  const absent = (await absentNamedPackages()).map(
    (name) => `${name} is named, but not installed beside amk. `,
  );

  return new AmkError("unknown_command", `There is no command "${typed}".`, {
    kind: "usage",
    hint: `${guess}${absent.join("")}${help}`,
  });
}
