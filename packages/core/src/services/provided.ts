/** A service, or a function that is asked for it on each need and may have none. */
export type Provided<Service> = Service | (() => Promise<Service | undefined>);

export async function obtain<Service extends object>(
  provided: Provided<Service> | undefined,
): Promise<Service | undefined> {
  return typeof provided === "function" ? provided() : provided;
}
