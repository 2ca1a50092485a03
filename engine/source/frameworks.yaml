# How frameworks and bundlers let a file reach another. Folders are below the package's own, and are tried in order.

# Configuration files, without their extension, whose `alias` is read.
bundlers: [vite.config, electron.vite.config, astro.config, nuxt.config, svelte.config]

# Aliases that any package may have without writing them down. One that ends in a slash needs a path after it.
aliases:
  $lib: [src/lib, lib, app/lib] # SvelteKit
  "@@/": [.]
  "~~/": [.]
  "@/": [src, ., app]
  "~/": [src, ., app]
  src/: [src, ., app]

# The files of such a folder give their own name to a component, and export nothing else.
components: [components]

# A package that has one of a framework's configs gets its aliases first, and its imports that nobody writes.
frameworks:
  - configs: [nuxt.config, nitro.config]
    aliases:
      "#shared": [shared]
      "#server": [server]
      "@/": [app, ., src, server]
      "~/": [app, ., src, server]
    # A file may use the exports of the folders of the first entry that it is under. `module` stands for them all.
    module: "#imports"
    provides:
      - {under: server/, folders: [server/utils, shared/utils]}
      - folders: [app/composables, app/utils, app/components, composables, utils, components, shared/utils]
