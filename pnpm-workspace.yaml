packages:
  - packages/*
  - evals
  - examples

# None needs its install script: two ship prebuilt binaries, and protobufjs only checks a version.
allowBuilds:
  esbuild: false
  "@photostructure/sqlite": false
  protobufjs: false

updateNotifier: false
