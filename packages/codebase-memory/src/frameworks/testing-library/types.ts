import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^@testing-library\/(p?react|react-hooks|react-native)$/,
  declarations: `
    function renderHook<T>(hook: () => T): { result: { current: T } };`,
};
