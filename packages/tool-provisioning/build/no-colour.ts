// Stands in for `supports-color`, which the `debug` package uses only if it is there.
export const level = 0;
