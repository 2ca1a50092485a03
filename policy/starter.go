package policy

// Starter is a repository's first policy.yaml.
const Starter = `# A key that is left out keeps its default. Try a change with: prevent eval --history 100
version: 1

# Each finding goes down this list. The first rung that applies decides: block, warn or allow.
ladder:
  - {rung: ratcheted, action: block}         # a bug that was fixed before is back
  - {rung: waived, action: allow}            # someone wrote down why it is safe
  - {rung: preexisting, action: warn}        # it was there before this change
  - {rung: error+authorized, action: block}  # a tested detector is sure of it
  - {rung: warn, action: warn}               # everything else
`
