import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^@nestjs\/(common|core|testing)$/,
  declarations: `
    interface Type<T> { new (): T }
    class ModuleRef {
      get<T>(token: Type<T>): T;
      resolve<T>(token: Type<T>): Promise<T>;
      create<T>(type: Type<T>): Promise<T>;
      select(): ModuleRef;
    }
    type INestApplication = ModuleRef;
    type INestApplicationContext = ModuleRef;
    class TestingModule extends ModuleRef { createNestApplication(): ModuleRef }
    interface Override { useValue(): TestingModuleBuilder; useClass(): TestingModuleBuilder; useFactory(): TestingModuleBuilder }
    class TestingModuleBuilder {
      overrideProvider(): Override;
      overrideGuard(): Override;
      useMocker(): TestingModuleBuilder;
      compile(): Promise<TestingModule>;
    }
    class Test { static createTestingModule(): TestingModuleBuilder }
    class NestFactory { static create(): Promise<ModuleRef>; static createApplicationContext(): Promise<ModuleRef> }`,
};
