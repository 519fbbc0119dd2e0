import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
    class IMapper { R Map<R>(object source); R Map<T, R>(T source); }
    class _member_<T> { void MapFrom(Action<T> source); }
    class IMappingExpression<T, R> {
      IMappingExpression<T, R> ForMember(Action<R> member, Action<_member_<T>> options);
      IMappingExpression<R, T> ReverseMap();
    }
    class Profile { IMappingExpression<T, R> CreateMap<T, R>(); }`,
};
