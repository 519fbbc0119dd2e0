import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^rxjs(\/|$)/,
  declarations: `
    class Observable<T> {
      subscribe(observer: ((value: T) => void) & { next(value: T): void }): unknown;
      toPromise(): Promise<T>;
    }
    class Subject<T> extends Observable<T> { next(value: T): void; asObservable(): Observable<T> }
    class ReplaySubject<T> extends Subject<T> {}
    class BehaviorSubject<T> extends Subject<T> { constructor(initial: T); value: T; getValue(): T }
    function of<T>(value: T): Observable<T>;
    function firstValueFrom<T>(source: Observable<T>): Promise<T>;
    function lastValueFrom<T>(source: Observable<T>): Promise<T>;`,
};
