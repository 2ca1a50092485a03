version: 1

# The first rung that holds for a finding decides: block, warn or allow.
ladder:
  - {rung: ratcheted, action: block}
  - {rung: waived, action: allow}
  - {rung: error+authorized, action: block}
  - {rung: warn, action: warn}

# What to do when something could not be checked: warn or block.
coverage-incomplete: warn

domains: [security]

# Globs of files that no detector reads.
exclude: []

# Globs of files that detectors marked production_only pass over.
non-production:
  - "**/*{-test,-tests,-spec,_test,_tests,_spec}.{js,ts}"
  - "**/{test,tests}.{js,ts}"
  - "**/{test,tests,spec,specs}/**"
  - "**/{mocks,playground,playgrounds,test-utils,test-helpers}/**"
  # Folders of these names hold served code when they lie deep in an application.
  - "{,*/,{apps,packages}/*/}{scripts,tooling}/**"
  - "!{src,app,lib,public,static,assets,client,server}/scripts/**"
  - "!**/{src,app}/**/playground/**"
  - "**/{gulpfile,Gruntfile,electron-builder,{rollup,webpack,babel,jest,vitest,playwright,cypress,eslint,tailwind,tsup,esbuild}.config}.*"
  - "**/{fixtures,testdata,e2e,cypress,playwright,examples,benchmark,benchmarks}/**"
  - "**/{vendor,vendors,vendored,third_party,third-party,dist,generated}/**"
  - "**/{public,static}/{lib,libs}/**"
  - "**/{prisma,scripts}/**/seed*"
  - "{build.{js,mjs,cjs},**/{server,backend}/scripts/**,**/turbo/generators/**,**/.vitepress/**,**/test{s,-utils}.*}"
  # Where a file's path is its URL, /api/vendor/test is served like any other...
  - "!**/app/**/{route,page,layout,actions}.*"
  - "!**/{pages/api,app/routes}/**"
  - "!**/src/routes/**/+*"
  - "!**/src/pages/**/*.astro"
  - "!**/server/{api,routes}/**/*.{get,post,put,patch,delete}.*"
  # ...unless the whole application lies in such a folder.
  - "**/{test,tests,spec,specs,mocks,playground,playgrounds,fixtures,testdata,e2e,cypress,playwright}/**/{app,pages,src,server}/**"
  - "**/{examples,benchmark,benchmarks,vendor,vendors,vendored,third_party,third-party,dist,generated}/**/{app,pages,src,server}/**"
  - "**/*.{test,spec,e2e,e2e-spec,cy,stories,bench,fixture,mock}.*"
  - "**/{__tests__,__mocks__,__fixtures__,__generated__,.storybook,node_modules,bower_components,.yarn,.next}/**"
  - "**/*.{min,bundle,generated,gen}.*"

# Overrides by detector id, such as headers: {scope_globs: [next.config.js]}
detectors: {}
