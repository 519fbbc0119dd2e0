import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^@angular\//,
  declarations: `
    import { Observable } from "rxjs";
    interface Type<T> { new (): T }
    class InjectionToken<T> { constructor(name: string, options: { factory(): T }); _item_: T }
    type ProviderToken<T> = Type<T> | InjectionToken<T>;
    function inject<T>(token: ProviderToken<T>): T;
    function forwardRef<T>(get: () => T): T;
    class Injector { static create(): Injector; get<T>(token: ProviderToken<T>): T }
    class EnvironmentInjector extends Injector {}
    
    interface Signal<T> { (): T }
    interface WritableSignal<T> extends Signal<T> { set(value: T): void; update(change: (value: T) => T): void; asReadonly(): Signal<T> }
    type InputSignal<T> = Signal<T>;
    type ModelSignal<T> = WritableSignal<T>;
    function signal<T>(initial: T): WritableSignal<T>;
    function linkedSignal<T>(compute: () => T): WritableSignal<T>;
    function computed<T>(compute: () => T): Signal<T>;
    function untracked<T>(compute: () => T): T;
    function toSignal<T>(source: Observable<T>): Signal<T>;
    function toObservable<T>(source: () => T): Observable<T>;
    const input: { <T>(initial: T): Signal<T>; required<T>(): Signal<T> };
    const model: { <T>(initial: T): WritableSignal<T>; required<T>(): WritableSignal<T> };
    const viewChild: { <T>(type: ProviderToken<T>): Signal<T>; required<T>(type: ProviderToken<T>): Signal<T> };
    const contentChild: typeof viewChild;
    function viewChildren<T>(type: ProviderToken<T>): Signal<T[]>;
    function contentChildren<T>(type: ProviderToken<T>): Signal<T[]>;
    class EventEmitter<T> extends Observable<T> {}
    class QueryList<T> extends Array<T> { first: T; last: T; get(): T; toArray(): T[] }
    
    class ComponentRef<T> { instance: T }
    class ViewContainerRef { createComponent<T>(type: Type<T>): ComponentRef<T> }
    function createComponent<T>(type: Type<T>): ComponentRef<T>;
    class ComponentFixture<T> { componentInstance: T; componentRef: ComponentRef<T> }
    class TestBed {
      static configureTestingModule(): typeof TestBed;
      static inject<T>(token: ProviderToken<T>): T;
      static runInInjectionContext<T>(run: () => T): T;
      static createComponent<T>(type: Type<T>): ComponentFixture<T>;
    }
    class HttpClient {
      get<T>(): Observable<T>;
      post<T>(): Observable<T>;
      put<T>(): Observable<T>;
      patch<T>(): Observable<T>;
      delete<T>(): Observable<T>;
    }`,
};
