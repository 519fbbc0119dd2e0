import type { FrameworkTypes } from "../descriptor.js";

/** The SDK imports most of these namespaces by itself, so the names are ambient. */
export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
    class IOptions<T> { T Value; }
    class IOptionsSnapshot<T> : IOptions<T> { T Get(string name); }
    class IOptionsMonitor<T> { T CurrentValue; T Get(string name); void OnChange(Action<T> listener); }
    class ActionResult<T> { T Value; }
    class IServiceProvider {
      IEnumerable<T> GetServices<T>();
      IEnumerable<T> GetKeyedServices<T>(object key);
    }
    class IServiceScope { IServiceProvider ServiceProvider; }
    class IServiceCollection { void Configure<T>(Action<T> change); void PostConfigure<T>(Action<T> change); }
    class UserManager<T> {
      IQueryable<T> Users;
      Task<T> FindByEmailAsync(string email);
      Task<T> FindByIdAsync(string id);
      Task<T> FindByNameAsync(string name);
      Task<T> GetUserAsync(object principal);
    }`,
};
