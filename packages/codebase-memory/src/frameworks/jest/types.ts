import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(@jest\/globals|vitest|(jest|vitest)-mock-extended|@golevelup\/ts-(jest|vitest))$/,
  namespace: "jest",
  declarations: `
    type Mocked<T> = T;
    type MockedObject<T> = T;
    type DeepMocked<T> = T;
    type MockProxy<T> = T;
    type DeepMockProxy<T> = T;
    function mocked<T>(value: T): T;
    function mockDeep<T>(): T;`,
};
