package detector

import (
	"cmp"
	"context"
	"slices"
	"time"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
)

// Pass is what a builtin is given, and how it answers.
type Pass struct {
	Context context.Context
	// Snapshot and Today are for repo scope. What a builtin finds in one file is remembered, and must rest on Project alone.
	Snapshot *snapshot.Snapshot
	Today    time.Time
	Project  *source.Project
	Model    *code.Model
	// File is the file to check, and Code what it means. They are nil for repo scope.
	File *source.File
	Code *code.Unit
	// Files are, sorted, those that started a builtin of repo scope. Any other asks InView.
	Files   []string
	Ratchet []ratchet.Entry
	// Proving is set while the detector runs on its own cells.
	Proving bool
	NoExec  bool

	job *job
}

// InView reports whether a file is judged too: it has changed or, with needs_context, one that has imports it.
func (p *Pass) InView(file string) bool {
	p.Project.Unrepeatable()
	_, found := slices.BinarySearch(p.Files, file)
	return found
}

// Report adds a finding at a node. What f leaves empty comes from the manifest.
func (p *Pass) Report(file *source.File, node *tsgo.Node, f contract.Finding) {
	p.job.add(placed(f, file, node, file.Start(node), node.End()))
}

// Add adds a finding whose File and Line the caller has set.
func (p *Pass) Add(f contract.Finding) { p.job.add(identified(f, p.Project)) }

// Gap reports something that should have been checked and was not.
func (p *Pass) Gap(file, reason string) { p.job.gap(file, reason) }

// Scanned records a file that the detector read, other than File.
func (p *Pass) Scanned(file string) { p.job.scanned(file) }

// Notice tells the reader a fact that decides nothing.
func (p *Pass) Notice(text string) { p.job.notice(text) }

// placed gives a finding the place and identity of the text from start to end.
func placed(f contract.Finding, file *source.File, node *tsgo.Node, start, end int) contract.Finding {
	f.File = file.Path
	f.Line, f.Column = file.Position(start)
	f.EndLine, f.EndColumn = file.Position(end)
	function, code := file.Identify(node, start, end)
	if f.Code == "" && node != nil {
		f.Operands = file.Operands(node)
	}
	f.Function, f.Code = cmp.Or(f.Function, function), cmp.Or(f.Code, code)
	return f
}

// identified gives a finding that has only a line the identity of that line's code.
func identified(f contract.Finding, project *source.Project) contract.Finding {
	if f.Code != "" {
		return f
	}
	f.Code = source.Hash(cmp.Or(f.Symbol, f.Message))
	if file, err := project.File(f.File); err == nil && f.Line > 0 {
		f.Function, f.Code = file.IdentifyLine(f.Line)
	}
	return f
}

// Adopt gives a result that was made elsewhere the identities and the order of one made here.
func Adopt(result contract.Result, project *source.Project) contract.Result {
	j := &job{Detector: &Detector{Manifest: defaultManifest(result.Detector, "")}, result: result}
	j.result.Findings = nil
	for _, finding := range result.Findings {
		j.add(identified(finding, project))
	}
	if result.Status != contract.StatusOK && len(result.Coverage.Unresolved) == 0 {
		j.gap("", "the detector's status is "+string(result.Status))
	}
	return j.finish()
}
