import type { Semantics } from "../description.js";
import { words } from "../words.js";
import { cLinker } from "./linker.js";
import { SYSTEM_MACROS } from "./platforms.js";

const aliases = (names: string, parameters: string, type: string) =>
  [...words(names)].map((name) => `template <${parameters}> using ${name} = ${type};`).join("\n");

/** Declares the parts of `std` that pass the project's values along. `PROTOCOL` explains names such as `_element_`. */
const PRELUDE = `
template <class T> struct unique_ptr {
  T operator->(); T operator*(); T operator[](...);
  T get(); T release(); T value(); T value_or(...); T load(...); unique_ptr<T> lock();
};
${aliases("shared_ptr weak_ptr optional reference_wrapper atomic _iterator_", "class T", "unique_ptr<T>")}
template <class T> unique_ptr<T> make_unique(...);
template <class T> unique_ptr<T> make_shared(...);
template <class T> unique_ptr<T> static_pointer_cast(...);
template <class T> unique_ptr<T> dynamic_pointer_cast(...);
template <class T> T move(T value);
template <class T> T forward(T value);

template <class A, class B> struct pair { A first; B second; };
template <class T> struct vector {
  T _element_;
  using iterator = _iterator_<T>; using const_iterator = _iterator_<T>; using reverse_iterator = _iterator_<T>;
  T operator[](...); T at(...); T front(); T back(); T top(); T data(); T emplace_back(...);
  _iterator_<T> begin(); _iterator_<T> cbegin(); _iterator_<T> rbegin(); _iterator_<T> end();
  _iterator_<T> find(...); _iterator_<T> lower_bound(...); _iterator_<T> upper_bound(...);
  long size();
};
${aliases("array deque list queue priority_queue stack span set multiset unordered_set", "class T", "vector<T>")}
template <class K, class V> struct map : vector<pair<K, V>> { V operator[](...); V at(...); };
${aliases("multimap unordered_map", "class K, class V", "map<K, V>")}
`;

export const cSemantics: Semantics = {
  prelude: { path: "prelude.hpp", text: PRELUDE },
  globals: words(`
    ${[...SYSTEM_MACROS].join(" ")}
    abort abs assert atoi bsearch calloc ceil close exit fabs fclose feof ferror fflush fgets floor fopen fprintf
    fputc fputs fread free fseek fstat fwrite getc getenv isalnum isalpha isdigit isspace longjmp lseek malloc
    memchr memcmp memcpy memmove memset offsetof open perror pow printf putc putchar puts qsort read realloc
    setjmp snprintf sprintf sqrt sscanf stat strcasecmp strcat strchr strcmp strcpy strcspn strdup strerror strlen
    strncasecmp strncmp strncpy strrchr strspn strstr strtod strtol strtoul time tolower toupper unlink va_arg
    va_copy va_end va_start vfprintf vsnprintf write`),
  unitOf: (path) => path,
  linker: cLinker,
  inheritance: "nearest-first",
  wildcardCarries: () => false,
  includesHeaders: true,
};
