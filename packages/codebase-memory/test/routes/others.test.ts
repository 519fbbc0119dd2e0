import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("Spring, in Java and Kotlin", async () => {
  await expectRoutes({
    "src/main/resources/application.properties": "server.servlet.context-path=/shop",
    "src/main/java/a/Paths.java": `
      package a;
      public class Paths { public static final String API = "/api"; }
    `,
    "src/main/java/a/Users.java": `
      package a;
      @RestController
      @RequestMapping(Paths.API + "/users")
      public class Users implements Searchable {
        @GetMapping({"", "/all"}) // → GET /shop/api/users Users.list; GET /shop/api/users/all Users.list
        List<User> list() { return map.get("/x"); }
        @RequestMapping(path = "/{id}", method = RequestMethod.PUT) // → PUT /shop/api/users/{id} Users.put
        void put() {}
        @PostMapping("\${extra}/x") // → POST /shop/api/users/{?}/x Users.extra
        void extra() {}
        public void search() {}
      }
      @FeignClient("other")
      interface Client { @GetMapping("/remote") void remote(); }
    `,
    "src/main/java/a/Searchable.java": `
      package a;
      interface Searchable {
        @GetMapping("/search") // → GET /shop/api/users/search Users.search
        void search();
      }
    `,
  });
});

test("Spring in Kotlin", async () => {
  await expectRoutes({
    "Orders.kt": `
      const val BASE = "/orders"

      @RestController
      @RequestMapping("$BASE/v1")
      class Orders(val store: Store) {
          @DeleteMapping(value = ["/{id}"]) // → DELETE /orders/v1/{id} Orders.remove
          fun remove(id: Int) = store.get("/x")
      }
    `,
  });
});

test("ASP.NET", async () => {
  await expectRoutes({
    "Program.cs": `
      var builder = WebApplication.CreateBuilder(args);
      var app = builder.Build();
      app.MapGet("/", () => "hello"); // → GET /
      app.MapGroup("/api").RequireAuthorization().MapTodos();
      app.MapControllerRoute(name: "default", pattern: "{controller=Home}/{action=Index}/{id?}");
    `,
    "Todos.cs": `
      namespace Shop;
      public static class Todos {
        public static void MapTodos(this IEndpointRouteBuilder routes) {
          var group = routes.MapGroup("todos");
          group.MapPost("/{id:int}", Create).WithName("create"); // → POST /api/todos/{id:int} Todos.Create
        }
        static void Create() {}
      }
    `,
    "Controllers.cs": `
      [Route("api/[controller]")]
      public abstract class ApiController : ControllerBase {}
      public class UsersController : ApiController {
        [HttpGet("{id}", Name = "one")] // → GET /api/Users/{id} UsersController.Get
        public User Get(int id) => client.GetAsync("/x");
        [HttpPost]
        [Route("~/signup")] // → POST /signup UsersController.Create
        public void Create() {}
        private void Helper() {}
      }
      public class HomeController : Controller {
        public IActionResult About() => View(); // → ANY /Home/About/{id?} HomeController.About
      }
    `,
  });
});

test("Rails", async () => {
  await expectRoutes({
    "config/routes.rb": `
      Rails.application.routes.draw do
        root "pages#home" # → GET / pages#home?
        resources :posts, only: %i[index update] do # → GET /posts PostsController.index; PATCH /posts/:id posts#update?; PUT /posts/:id posts#update?
          member { post :publish } # → POST /posts/:id/publish posts#publish?
          get "search", on: :collection # → GET /posts/search posts#search?
          resources :replies, only: [:create, :destroy], shallow: true # → POST /posts/:post_id/replies replies#create?; DELETE /replies/:id replies#destroy?
        end
        resource :profile, only: :show # → GET /profile profiles#show?
        get "up" => "health#show" if Rails.env.test? # → GET /up health#show? ~
        namespace :admin do
          draw :admin
        end
      end
    `,
    "config/routes/admin.rb": `
      scope "v1" do
        match "posts", to: "posts#index", via: [:get, :post] # → GET /admin/v1/posts Admin.PostsController.index; POST /admin/v1/posts Admin.PostsController.index
      end
    `,
    "app/controllers/posts_controller.rb": `
      class PostsController
        def index
          get "/x"
        end
      end
    `,
    "app/controllers/admin/posts_controller.rb": `
      module Admin
        class PostsController
          def index; end
        end
      end
    `,
  });
});

test("Laravel", async () => {
  await expectRoutes({
    "bootstrap/app.php": `
      <?php
      use Illuminate\\Foundation\\Application;
      return Application::configure(basePath: dirname(__DIR__))
        ->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php')->create();
    `,
    "routes/web.php": `
      <?php
      use Illuminate\\Support\\Facades\\Route;
      Route::get('/', function () { return Cache::get('/x'); }); // → GET /
      Route::group(['prefix' => 'account'], function () { require __DIR__.'/auth.php'; });
    `,
    "routes/auth.php": `
      <?php
      Route::match(['get', 'post'], 'login', 'Auth\\Login@show'); // → GET /account/login Login@show?; POST /account/login Login@show?
    `,
    "routes/api.php": `
      <?php
      use App\\Http\\Photos;
      Route::middleware('auth')->prefix('v1')->group(function () {
        Route::apiResource('albums.photos', Photos::class)->only(['index', 'show']); // → GET /api/v1/albums/{album}/photos Photos.index; GET /api/v1/albums/{album}/photos/{photo} Photos@show?
        Route::post('/photos', [Photos::class, 'index'])->name('all'); // → POST /api/v1/photos Photos.index
      });
    `,
    "app/Http/Photos.php": `
      <?php
      namespace App\\Http;
      class Photos { public function index() {} }
    `,
  });
});

test("Axum", async () => {
  await expectRoutes({
    "Cargo.toml": `[package]\nname = "shop"`,
    "src/main.rs": `
      use axum::{routing::get, Router};
      mod users;
      const API: &str = "/api";
      async fn main() {
          let app = Router::new()
              .route("/", get(|| async { "hello" })) // → GET /
              .nest(&format!("{API}/v1"), users::router())
              .layer(trace());
          map.get("/x");
          get("/y");
      }
      #[cfg(test)]
      mod tests { fn app() { Router::new().route("/test", get(a)); } }
    `,
    "src/users.rs": `
      use axum::{routing::get, Router};
      pub fn router() -> Router {
          Router::new().route("/users/{id}", get(show).delete(crate::admin::remove)) // → GET /api/v1/users/{id} show; DELETE /api/v1/users/{id} remove
      }
      async fn show() {}
    `,
    "src/admin.rs": `pub async fn remove() {}`,
  });
});
