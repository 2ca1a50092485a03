package snapshot

import (
	"cmp"
	"os"
	"strings"
)

// Author returns the e-mail address of the judged commit's author, or else of whoever would make the commit now, or "".
func (s *Snapshot) Author() string {
	if commit, ok := s.Tree.storage.(commitTree); ok {
		return addressIn(commit.author)
	}
	return addressIn(s.ask("var", "GIT_AUTHOR_IDENT"))
}

// Branch returns the branch that a range ends at, or else the one that is checked out, or "".
func (s *Snapshot) Branch() string {
	name := s.ask("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", cmp.Or(s.tip, "HEAD"))
	if name == "" && s.tip == "" { // before the first commit
		name = s.ask("symbolic-ref", "HEAD")
	}
	if remote, ok := strings.CutPrefix(name, "refs/remotes/"); ok {
		_, branch, _ := strings.Cut(remote, "/")
		return branch
	}
	if branch, ok := strings.CutPrefix(name, "refs/heads/"); ok {
		return branch
	}
	// GitHub Actions and GitLab CI check out a commit, and name its branch apart.
	return cmp.Or(os.Getenv("GITHUB_HEAD_REF"), os.Getenv("GITHUB_REF_NAME"), os.Getenv("CI_COMMIT_REF_NAME"))
}

// ask returns the line that git prints in the snapshot's work tree, or "".
func (s *Snapshot) ask(args ...string) string {
	if s.Root == "" {
		return ""
	}
	repo, err := Open(s.Root)
	if err != nil {
		return ""
	}
	out, _ := repo.Git(nil, args...)
	return strings.TrimSpace(string(out))
}

// addressIn takes the address from git's "Name <address> time zone".
func addressIn(identity string) string {
	_, rest, _ := strings.Cut(identity, "<")
	address, _, _ := strings.Cut(rest, ">")
	return address
}
