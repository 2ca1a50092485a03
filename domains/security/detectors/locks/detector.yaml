id: locks
title: A fixed bug comes back
severity: high
class: S2
level: error
precision: precise
triggers: [pre-commit, pre-edit]
scope: repo
trigger_globs: ["**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs,vue,svelte,astro,html,htm}"]
builtin: locks
resolution: Put the protection back. If the lock is wrong or no longer needed, run `prevent ratchet remove SYMBOL`, with the symbol shown here, in a commit of its own.
