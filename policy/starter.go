package policy

import "strings"

const starter = `# A key that is left out keeps its default. Try a change with: prevent eval --history 100
version: 1

# The first rung that holds for a finding decides: block, warn or allow.
ladder:
  - {rung: ratcheted, action: block}
  - {rung: waived, action: allow}
  - {rung: error+authorized, action: block}
  - {rung: warn, action: warn}
`

// Starter returns a repository's first policy.yaml. With preexisting, the findings that it already has only warn.
func Starter(preexisting bool) []byte {
	if !preexisting {
		return []byte(starter)
	}
	const next = "  - {rung: error+authorized"
	return []byte(strings.Replace(starter, next, "  - {rung: preexisting, action: warn}\n"+next, 1))
}
