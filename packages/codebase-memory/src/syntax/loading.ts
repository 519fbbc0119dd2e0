/** A part of amk itself is missing or damaged, as opposed to the file that was to be parsed. */
export class LoadFailure extends Error {}

export async function loading<Part>(load: () => Promise<Part>): Promise<Part> {
  try {
    return await load();
  } catch (cause) {
    throw new LoadFailure("A part of the parser could not be loaded.", { cause });
  }
}
