import { isInstructionFile, withoutOtherProjects } from "@amk/core/guidance";
import type { PageRequest } from "@amk/core/output";
import { isWithin } from "../../languages/paths.js";
import type { Model } from "../../model/model.js";
import { projectText } from "../../model/project-text.js";
import { cite, summarize, textOf, type Citations } from "./cite.js";
import { checkInstructions, instructionsIn } from "./instructions/check.js";
import { CitedSymbols } from "./symbols.js";

interface Request {
  text?: string;
  /** In the project. */
  path?: string;
  /** As it was given. */
  file?: string;
  instructions?: boolean;
}

/** Checks a document by the rules for its kind. The function that it returns needs the model no more. */
export function citeDocument(model: Model, request: Request): (page: PageRequest) => Promise<Citations> {
  const { root } = model;
  const { path, file = "", instructions = isInstructionFile(path ?? file) } = request;
  const text = projectText(model);
  const isFolder =
    request.text === undefined &&
    path !== undefined &&
    [...text.paths].some((each) => each !== path && isWithin(each, path));
  if (!isFolder && !instructions) {
    const checked = cite(model, request);
    return async (page) => summarize(checked, page);
  }

  const documents = isFolder
    ? instructionsIn(root, model.listing, path)
    : [{ path, text: withoutOtherProjects(textOf(model, request), root) }];
  const finish = checkInstructions(
    { root, listing: model.listing, text, symbols: new CitedSymbols(model) },
    documents,
  );
  return async (page) => summarize(await finish(), page);
}
