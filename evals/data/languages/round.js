export const round = (value) => value + 1;
