import type { FrameworkTypes } from "../descriptor.js";
import { methods, returning, subclasses } from "../python-declarations.js";

const CHAINED = `
  alias all annotate defer difference distinct exclude extra filter intersection none only order_by
  prefetch_related raw reverse select_for_update select_related union using`.trim();

/** Each of these methods has a twin that is awaited, such as `aget`. */
const giving = (result: string, names: string) =>
  methods(
    names,
    (name) => `def ${name}(self): return ${result}\n    async def a${name}(self): return ${result}`,
  );

/**
 * Covers Django REST framework and the packages that supply base models too. `_model_` is an instance of a manager's
 * model. Python's reader sets it where a model is given a manager, and it also reads the related fields.
 */
export const types: FrameworkTypes = {
  modules: /^(django|django_extensions|model_utils|mptt|polymorphic|rest_framework)(\.|$)/,
  declarations: `
T = TypeVar("T")

class _Queries(Generic[T]):
    _model_: T
    @property
    def _row_(self): return self._model_
    @property
    def model(self): return type(self._model_)
    ${giving("self._model_", "create earliest first get last latest")}
    ${giving("self._model_, True", "get_or_create update_or_create")}
    ${giving("[self._model_]", "bulk_create")}
    ${giving("{0: self._model_}", "in_bulk")}

class QuerySet(_Queries[T]):
    @property
    def _element_(self): return self._model_
    def __getitem__(self): return self._model_
    ${returning("Self", `${CHAINED} __and__ __or__ as_manager aiterator iterator`)}

def _all(model: T) -> QuerySet[T]: ...

class Manager(_Queries[T]):
    def from_queryset(cls, queries: type[T]) -> type[T] | type[Self]: ...
    def get_queryset(self): return _all(self._model_)
    def db_manager(self) -> Self: ...
    ${methods(`${CHAINED} iterator`, (name) => `def ${name}(self): return self.get_queryset()`)}
${subclasses("Manager", "BaseUserManager InheritanceManager PolymorphicManager TreeManager UserManager")}

class Model:
    objects: Manager[Self]
    _default_manager: Manager[Self]
    _base_manager: Manager[Self]
${subclasses("Model", "AbstractBaseUser AbstractUser MPTTModel PolymorphicModel SoftDeletableModel TimeStampedModel User")}

def get_object_or_404(source: type[T] | _Queries[T] | iterator[T]) -> T: ...
def get_list_or_404(source: type[T] | _Queries[T] | iterator[T]) -> list[T]: ...
async def aget_object_or_404(source: type[T] | _Queries[T] | iterator[T]) -> T: ...
async def aget_list_or_404(source: type[T] | _Queries[T] | iterator[T]) -> list[T]: ...

class Paginator(Generic[T]):
    def __init__(self, rows: iterator[T]) -> None: ...
    ${returning("iterator[T]", "get_page page")}

class _ModelView:
    def get_queryset(self): return self.queryset or self.model.objects.all()
    def get_object(self): return self.get_queryset().get()
    @property
    def object(self): return self.get_object()
${subclasses("_ModelView", "CreateView DeleteView DetailView ListView MultipleObjectMixin SingleObjectMixin UpdateView")}
${subclasses("_ModelView", "GenericAPIView GenericViewSet ModelViewSet ReadOnlyModelViewSet")}
${subclasses("_ModelView", "CreateAPIView DestroyAPIView ListAPIView ListCreateAPIView RetrieveAPIView UpdateAPIView")}
${subclasses("_ModelView", "RetrieveDestroyAPIView RetrieveUpdateAPIView RetrieveUpdateDestroyAPIView")}

class ModelForm:
    def save(self): return self.Meta.model()
    @property
    def instance(self): return self.Meta.model()
${subclasses("ModelForm", "HyperlinkedModelSerializer ModelSerializer")}
`,
};
