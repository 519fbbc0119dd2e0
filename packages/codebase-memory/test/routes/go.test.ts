import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("net/http, Gin and chi", async () => {
  await expectRoutes({
    "go.mod": "module example.com/m",
    "plain/main.go": `
      package main
      import "net/http"
      func main() {
        api := http.NewServeMux()
        api.HandleFunc("GET /items/{id}", show) // → GET /api/items/{id} show
        http.Handle("/api/", logged(http.StripPrefix("/api", api)))
        http.Handle("/", http.HandlerFunc(home)) // → ANY / home
        http.Get("/x")
      }
    `,
    "plain/handlers.go": `
      package main
      func show() {}
      func home() {}
      func logged(next Handler) Handler { return func() { next.ServeHTTP() } }
    `,

    "gin/main.go": `
      package main
      import (
        "net/http"
        "github.com/gin-gonic/gin"
        "example.com/m/gin/users"
      )
      const version = "/v1"
      func main() {
        r := gin.Default()
        api := r.Group("/api" + version)
        {
          api := api.Group("/users")
          users.New().Register(api)
        }
        api.Handle(http.MethodPut, "/ping", func(c *gin.Context) { c.Get("user") }) // → PUT /api/v1/ping
      }
    `,
    "gin/users/users.go": `
      package users
      import "github.com/gin-gonic/gin"
      func (h *Handler) Register(group *gin.RouterGroup) {
        group.GET("/:id", auth(), h.show) // → GET /api/v1/users/:id Handler.show
      }
      func Unused(group *gin.RouterGroup, h *Handler) {
        group.POST("/spare", h.show) // → POST {?}/spare Handler.show
      }
      type Handler struct{}
      func New() *Handler { return &Handler{} }
      func (h *Handler) show() {}
    `,

    "chi/server.go": `
      package server
      import "github.com/go-chi/chi/v5"
      type Server struct { router *chi.Mux }
      func (s *Server) routes() {
        s.router.Route("/books", func(r chi.Router) {
          r.With(paged).Get("/", s.list()) // → GET /books Server.list
          r.Mount("/admin", admin())
        })
      }
      func New() (*Server, error) {
        s := &Server{router: chi.NewRouter()}
        s.routes()
        return s, nil
      }
      func (s *Server) list() Handler { return func() {} }
      func admin() chi.Router {
        r := chi.NewRouter()
        r.Delete("/{id}", func() {}) // → DELETE /books/admin/{id}
        return r
      }
    `,
  });
});

test("Echo and Fiber", async () => {
  await expectRoutes({
    "go.mod": "module example.com/m",
    "echo/main.go": `
      package main
      import (
        "net/http"
        "path"
        "github.com/labstack/echo/v4"
      )
      type App struct { auth *Auth }
      type Auth struct {}
      func (a *Auth) Perm(next echo.HandlerFunc, perms ...string) echo.HandlerFunc {
        return func(c echo.Context) error { return next(c) }
      }
      func hasID(next echo.HandlerFunc) echo.HandlerFunc { return func(c echo.Context) error { return next(c) } }
      func (a *App) List(c echo.Context) error { return nil }
      func (a *App) Show(c echo.Context) error { return nil }
      func logMiddleware(next http.Handler) http.Handler { return next }
      func main() { register(echo.New(), &App{}) }
      func register(e *echo.Echo, a *App) {
        var (
          pm = a.auth.Perm
          g = e.Group("/api", hasID)
        )
        g.GET("", a.List, hasID) // → GET /api App.List
        g.GET("/users/:id", pm(hasID(a.Show), "users:get")) // → GET /api/users/:id App.Show
        g.Add(http.MethodPut, "/users/:id", a.Show, hasID) // → PUT /api/users/:id App.Show
        g.Match([]string{echo.POST}, "/users", a.List, hasID) // → POST /api/users App.List
        e.Any("/rpc", echo.WrapHandler(rpc.NewMux(rpc.With(logMiddleware)))) // → ANY /rpc echo.WrapHandler?
        e.Any(path.Join("/admin", "/*"), a.List) // → ANY /admin/* App.List
      }
      func spare(g *echo.Group, a *App) {
        g.DELETE("/spare", a.Show) // → DELETE {?}/spare App.Show
      }
    `,
    "fiber/main.go": `
      package main
      import "github.com/gofiber/fiber/v2"
      func guard(c *fiber.Ctx) error { return c.Next() }
      func books(c *fiber.Ctx) error { return nil }
      func main() {
        app := fiber.New()
        api := app.Group("/api", guard).Use(guard)
        api.Get("/books/", guard, books).Name("books") // → GET /api/books books
        api.Route("/shelves", func(r fiber.Router) {
          r.Add(fiber.MethodPost, "/:id", books) // → POST /api/shelves/:id books
        })
        old, next := fiber.New(), fiber.New()
        old.All("/x", books) // → ANY /old/x books
        next.Put("/x", books) // → PUT /next/x books
        app.Mount("/old", old)
        app.Use("/next", next)
      }
    `,
  });
});
