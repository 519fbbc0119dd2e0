/** Whether the details lie below the map, and not beside it. The style sheets have the same width. */
export const isStacked = (): boolean => matchMedia("(max-width: 1080px)").matches;
