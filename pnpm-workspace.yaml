packages:
  - packages/*
  - evals
  - examples

# Both ship prebuilt binaries, so their install scripts have nothing to do.
allowBuilds:
  esbuild: false
  "@photostructure/sqlite": false

updateNotifier: false
