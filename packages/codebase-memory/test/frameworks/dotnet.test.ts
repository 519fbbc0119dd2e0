import { test } from "vitest";
import { expectCalls } from "../support/project.js";

test("options, services and EF Core's queries give a project's types", () =>
  expectCalls({
    "Shop.cs": `
      using Microsoft.EntityFrameworkCore;
      class Line { public int Total() => 1; }
      class Buyer { public bool IsLocal() => true; }
      class Order { public List<Line> Lines; public Buyer Buyer; public bool Pay() => true; }
      class Store : DbContext { public DbSet<Order> Orders { get; set; } }
      static class Queries { public static IQueryable<Order> Due(this IQueryable<Order> all) => all; }
      class Local : Specification<Buyer> { Local() { Query.Where(each => each.IsLocal()); } } // → Buyer.IsLocal
      class Rules : AbstractValidator<Line> { Rules() { RuleFor(each => each.Total()); } } // → Line.Total
      class Maps : Profile {
        Maps() { CreateMap<Line, Order>().ForMember(to => to.Pay(), how => how.MapFrom(each => each.Total())); } // → Order.Pay, Line.Total
        async Task Run(IRepositoryBase<Buyer> buyers, Local local, IMapper mapper, Mock<Line> mock) {
          (await buyers.FirstOrDefaultAsync(local)).IsLocal(); // → Buyer.IsLocal
          mapper.Map<Order>(local).Pay(); // → Order.Pay
          Substitute.For<Line>().Received(1).Total(); // → Line.Total
          mock.Setup(each => each.Total()); // → Line.Total
        }
      }
      static class Setup { public static void AddShop(this IServiceCollection all) {} }
      class Shop {
        void Start() => new ServiceCollection().AddShop(); // → Setup.AddShop
        async Task Run(Store store, IOptions<Buyer> options, Lazy<Order> later, IServiceScope scope) {
          options.Value.IsLocal(); // → Buyer.IsLocal
          later.Value.Pay(); // → Order.Pay
          scope.ServiceProvider.GetRequiredService<Order>().Pay(); // → Order.Pay
          foreach (var each in scope.ServiceProvider.GetServices<Line>()) each.Total(); // → Line.Total
          (await store.Orders.FindAsync(1)).Pay(); // → Order.Pay
          var order = await store.Orders.AsNoTracking().Due() // → Queries.Due
            .Include(each => each.Buyer).ThenInclude(each => each.IsLocal()) // → Buyer.IsLocal
            .FirstOrDefaultAsync(each => each.Pay(), token); // → Order.Pay
          order.Lines.GroupBy(each => 1).First().Sum(each => each.Total()); // → Line.Total
          (await store.Set<Order>().SelectMany(each => each.Lines).ToListAsync())[0].Total(); // → Line.Total
        }
      }`,
  }));
