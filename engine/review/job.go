package review

// A Job is what prevent-review reads on stdin. The first two keys are those
// that every exec detector gets; `prevent review` adds the rest, so that imports
// are read from the tree being judged.
type Job struct {
	Trigger  string `json:"trigger"`
	RepoRoot string `json:"repo_root"`
	// Files are slash paths in the tree. Without them, the arguments name the files.
	Files []string `json:"files"`
	// Tree is Index, a commit, or empty for the work tree.
	Tree string `json:"tree,omitempty"`
	// GitDir holds that commit, where it is not one of RepoRoot's.
	GitDir string `json:"git_dir,omitempty"`
	// Edits are contents that replace the tree's, by path.
	Edits map[string][]byte `json:"edits,omitempty"`
	// PolicyFrom is the commit to read the policy and prompts from, in place of the work tree.
	PolicyFrom string `json:"policy_from,omitempty"`
}

// Index is the Tree of a staged change.
const Index = ":index"
