// Checks what instruction files, such as AGENTS.md, say of the project.
import type { FileListing } from "@amk/core/files";
import { isInstructionFile } from "@amk/core/guidance";
import { readProjectText } from "@amk/core/text";
import { folderOf, isWithin } from "../../../languages/paths.js";
import { groupBy } from "../../../model/lists.js";
import { nameFinder, type CitedProject } from "../checker.js";
import type { CheckedCitation } from "../cite.js";
import { extractCitations } from "../extract.js";
import type { Claim } from "./claim.js";
import { commandsIn } from "./commands.js";
import { Dependencies } from "./dependencies.js";
import { withHistory } from "./history.js";
import { checkManagers } from "./managers.js";
import { claimingLines, passagesOf } from "./passages.js";
import { References } from "./references.js";
import { stanceOn } from "./stance.js";
import { checkTask } from "./tasks.js";
import { treeEntries } from "./trees.js";
import { checkVariable, spellingsOf, variablesIn } from "./variables.js";
import { checkVersions } from "./versions.js";
import { Workspace } from "./workspace.js";

export interface Instructions {
  text: string;
  /** Its path in the project, if it lies there. */
  path?: string;
  /** What to call it in the findings. */
  file?: string;
}

type Listing = Pick<FileListing, "files" | "excluded">;

/** These are about another project, or are a test's input. */
const NOT_OURS = /(^|\/)(templates?|fixtures?|__fixtures__|testdata|third[_-]party|vendor)\//;

/** The instruction files in and below `folder`, with those that a developer keeps out of git. */
export function instructionsIn(root: string, { files, excluded }: Listing, folder: string): Instructions[] {
  return [...files, ...excluded.filter(({ reason }) => reason === "git-ignored")]
    .filter(
      ({ path }) =>
        isWithin(path, folder) && isInstructionFile(path) && !NOT_OURS.test(path.slice(folder.length)),
    )
    .flatMap(({ path }) => {
      try {
        return { path, file: path, text: readProjectText(root, path, { maxBytes: 2_000_000 }) };
      } catch {
        // A host cannot load it either.
        return [];
      }
    });
}

/** Reads the project at once. The function that it returns then asks git, and gives the findings. */
export function checkInstructions(
  { listing, ...code }: Omit<CitedProject, "uses"> & { listing: Listing },
  documents: readonly Instructions[],
): () => Promise<CheckedCitation[]> {
  const parsed = documents.map(parse);
  const names = parsed.flatMap(({ citations, variables }) => [
    ...citations.map(({ symbol, text }) => symbol ?? text),
    ...variables.flatMap(({ name }) => [name, name.replace(/_.*/, "_"), ...spellingsOf(name)]),
  ]);
  // An image or a lockfile is not indexed, but it is there.
  const paths = new Set([...code.text.paths, ...listing.excluded.map(({ path }) => path.replace(/\/$/, ""))]);
  const project = { ...code, paths, uses: nameFinder(code.text, names, documents[0]?.path) };
  const workspace = new Workspace(code.root, code.text);
  const dependencies = new Dependencies(workspace);
  const checked = parsed.map((document) => ({
    ...document,
    claims: claimsOf(project, workspace, dependencies, document),
  }));

  return async () => {
    const findings: CheckedCitation[] = [];
    for (const { file, claims, ...document } of checked) {
      for (const { missing: _missing, ...claim } of await withHistory(code.root, document, claims))
        findings.push({ ...(file !== undefined && { file }), ...claim });
    }
    return findings;
  };
}

function parse(document: Instructions) {
  // One host's links start with a scheme of its own.
  const lines = claimingLines(document.text.replaceAll("](mdc:", "](/"));
  const passages = passagesOf(lines);
  const variables = passages.flatMap((passage) => variablesIn(passage).map((name) => ({ name, passage })));
  const citations = extractCitations(lines.join("\n"));
  return { ...document, passages, variables, citations };
}

function claimsOf(
  project: CitedProject,
  workspace: Workspace,
  dependencies: Dependencies,
  { path, passages, variables, citations }: ReturnType<typeof parse>,
): Claim[] {
  // A file in a host's own folder speaks for the folder above that.
  const home = folderOf(path ?? "").replace(/(^|\/)\..*/, "");
  const references = new References(project, dependencies, path);
  const commands = commandsIn(passages, home);
  const onLine = new Map(passages.map((passage) => [passage.at, passage]));
  const variableNames = new Set(variables.map(({ name }) => name));

  const claims = [
    ...commands.flatMap((command) => {
      const { text, passage } = command;
      const verdict = checkTask(workspace, dependencies, command);
      if (!verdict) return references.checkCommand(command) ?? [];
      return stanceOn(passage, text) === "denied" ? [] : { citation: text, line: passage.at, ...verdict };
    }),
    ...checkManagers(workspace, passages, commands, home),
    ...passages.flatMap((passage) => [
      ...checkVersions(dependencies, passage, home),
      ...references.checkImports(passage),
    ]),
    ...variables.flatMap(({ name, passage }) => {
      const verdict =
        stanceOn(passage, name) === "denied" ? undefined : checkVariable(project, dependencies, name);
      return verdict ? { citation: name, line: passage.at, ...verdict, missing: { name } } : [];
    }),
    ...[...groupBy(treeEntries(passages), ({ passage }) => passage.block).values()].flatMap((tree) =>
      references.checkTree(tree),
    ),
    ...citations.flatMap((citation) => {
      const passage = onLine.get(citation.at);
      return (
        (passage && !variableNames.has(citation.text) && references.checkCitation(citation, passage)) || []
      );
    }),
  ];
  const distinct = new Map(claims.map((claim) => [`${claim.line} ${claim.citation} ${claim.detail}`, claim]));
  return [...distinct.values()].sort((a, b) => a.line - b.line);
}
