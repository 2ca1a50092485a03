package engine

import (
	"iter"
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/source"
)

// masks keeps secrets out of everything that a report or the policy's input quotes.
// A value that is a secret in one place is hidden in all, whatever stands around it there.
type masks struct {
	catalog *detector.Catalog
	project *source.Project
	// secrets are those of the files in spans, by their first minSecretLength bytes.
	secrets map[string][]string
	spans   map[string][][2]int
	starred map[string]*source.File
	texts   map[string]string
}

func newMasks(catalog *detector.Catalog, project *source.Project) masks {
	return masks{catalog, project, map[string][]string{}, map[string][][2]int{}, map[string]*source.File{}, map[string]string{}}
}

// minSecretLength spares shorter values, which are more likely a word of a message than a quotation.
const minSecretLength = 8

func (m *masks) file(name string) *source.File {
	file, err := m.project.File(name)
	if err != nil || file.IsBinary() {
		return source.NewFile(name, nil)
	}
	return file
}

// learn notes the secrets of a file.
func (m *masks) learn(name string) {
	if _, known := m.spans[name]; known || name == "" {
		return
	}
	file := m.file(name)
	m.spans[name] = m.catalog.Secrets(file)
	for _, span := range m.spans[name] {
		if secret := strings.Trim(file.Text[span[0]:span[1]], "\"'`"); len(secret) >= minSecretLength && !slices.Contains(m.secrets[secret[:minSecretLength]], secret) {
			m.secrets[secret[:minSecretLength]] = append(m.secrets[secret[:minSecretLength]], secret)
		}
	}
}

// shown returns a file with a star for each character of a secret, so that columns still hold.
func (m *masks) shown(name string) *source.File {
	if m.starred[name] == nil {
		m.learn(name)
		text := detector.Starred(m.file(name).Text, m.spans[name])
		var copies [][2]int
		for at, secret := range m.startingIn(text) {
			if strings.HasPrefix(text[at:], secret) && (copies == nil || at >= copies[len(copies)-1][1]) {
				copies = append(copies, [2]int{at, at + len(secret)})
			}
		}
		m.starred[name] = source.NewFile(name, []byte(detector.Starred(text, copies)))
	}
	return m.starred[name]
}

// startingIn yields the secrets whose first bytes stand in text, each with that place.
func (m *masks) startingIn(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at+minSecretLength <= len(text) && len(m.secrets) > 0; at++ {
			for _, secret := range m.secrets[text[at:at+minSecretLength]] {
				if !yield(at, secret) {
					return
				}
			}
		}
	}
}

// scrub takes out of text the known secrets, with those of a file, and whatever else looks like one.
func (m *masks) scrub(file, text string) string {
	if len(text) < minSecretLength {
		return text
	}
	m.learn(file)
	for _, secret := range m.startingIn(text) {
		text = strings.ReplaceAll(text, secret, detector.Redacted)
		// A quotation may have been cut short within it.
		for end := min(len(secret), len(text)); end >= minSecretLength && strings.Contains(text, "…"); end-- {
			text = strings.ReplaceAll(text, secret[:end]+"…", detector.Redacted)
		}
	}
	if _, known := m.texts[text]; !known {
		m.texts[text] = m.catalog.Scrub(text)
	}
	return m.texts[text]
}

func (m *masks) scrubResult(result contract.Result) contract.Result {
	result.Findings = slices.Clone(result.Findings)
	for i := range result.Findings {
		f := &result.Findings[i]
		f.Message, f.Resolution, f.Symbol = m.scrub(f.File, f.Message), m.scrub(f.File, f.Resolution), m.scrub(f.File, f.Symbol)
		f.Aliases = slices.Clone(f.Aliases)
		for j, alias := range f.Aliases {
			f.Aliases[j].Symbol = m.scrub(alias.File, alias.Symbol)
		}
		f.Trace = slices.Clone(f.Trace)
		for j, step := range f.Trace {
			f.Trace[j].Note = m.scrub(step.File, step.Note)
		}
		f.Doubts = slices.Clone(f.Doubts)
		for j, doubt := range f.Doubts {
			f.Doubts[j].Reason = m.scrub(doubt.File, doubt.Reason)
		}
	}
	result.Coverage.Unresolved = slices.Clone(result.Coverage.Unresolved)
	for i, gap := range result.Coverage.Unresolved {
		result.Coverage.Unresolved[i].Reason = m.scrub("", gap.Reason)
	}
	result.Notices = slices.Clone(result.Notices)
	for i, notice := range result.Notices {
		result.Notices[i] = m.scrub("", notice)
	}
	return result
}

// excerpt returns the first lines of a finding.
func (m *masks) excerpt(f contract.Finding) []report.Line {
	const maxLines = 3
	file := m.shown(f.File)
	var lines []report.Line
	for number := f.Line; number > 0 && number <= min(max(f.Line, f.EndLine), f.Line+maxLines-1); number++ {
		if text := file.LineText(number); text != "" {
			lines = append(lines, report.Line{Number: number, Text: text})
		}
	}
	return lines
}

// context returns the lines around a finding and around each step of its trace.
func (m *masks) context(f contract.Finding) map[report.Spot][]report.Line {
	const around = 2
	context := map[report.Spot][]report.Line{}
	for _, step := range append(slices.Clip(f.Trace), contract.Step{File: f.File, Line: f.Line}) {
		file, lines := m.shown(step.File), []report.Line(nil)
		for number := max(1, step.Line-around); step.Line > 0 && number <= min(step.Line+around, file.Line(len(file.Text)-1)); number++ {
			lines = append(lines, report.Line{Number: number, Text: file.LineText(number)})
		}
		context[report.Spot{File: step.File, Line: step.Line}] = lines
	}
	return context
}
