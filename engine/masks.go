package engine

import (
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/source"
)

// masks keeps secrets out of everything that a report or the policy's input quotes.
type masks struct {
	catalog *detector.Catalog
	project *source.Project
	files   map[string]*masked
	texts   map[string]string
}

// masked is a file with each character of its secrets replaced by a star, so that columns still hold.
type masked struct {
	file *source.File
	// secrets are listed by their first minSecretLength bytes.
	secrets map[string][]string
}

// minSecretLength spares shorter values, which are more likely a word of a message than a quotation.
const minSecretLength = 8

func (m *masks) of(name string) *masked {
	if known := m.files[name]; known != nil {
		return known
	}
	if m.files == nil {
		m.files = map[string]*masked{}
	}
	file, err := m.project.File(name)
	if err != nil || file.IsBinary() {
		file = source.NewFile(name, nil)
	}
	result := &masked{secrets: map[string][]string{}}
	spans := m.catalog.Secrets(file)
	for _, span := range spans {
		if secret := strings.Trim(file.Text[span[0]:span[1]], "\"'`"); len(secret) >= minSecretLength {
			result.secrets[secret[:minSecretLength]] = append(result.secrets[secret[:minSecretLength]], secret)
		}
	}
	result.file = source.NewFile(name, []byte(detector.Starred(file.Text, spans)))
	m.files[name] = result
	return result
}

// startingIn returns the secrets whose first bytes stand in text.
func (m *masked) startingIn(text string) (secrets []string) {
	for end := minSecretLength; end <= len(text) && len(m.secrets) > 0; end++ {
		secrets = append(secrets, m.secrets[text[end-minSecretLength:end]]...)
	}
	return secrets
}

// scrub takes out of text the secrets of a file, and whatever else looks like one.
func (m *masks) scrub(file, text string) string {
	if len(text) < minSecretLength {
		return text
	}
	if file != "" {
		for _, secret := range m.of(file).startingIn(text) {
			text = strings.ReplaceAll(text, secret, detector.Redacted)
			// A quotation may have been cut short within it.
			for end := min(len(secret), len(text)); end >= minSecretLength && strings.Contains(text, "…"); end-- {
				text = strings.ReplaceAll(text, secret[:end]+"…", detector.Redacted)
			}
		}
	}
	if _, known := m.texts[text]; !known {
		if m.texts == nil {
			m.texts = map[string]string{}
		}
		m.texts[text] = m.catalog.Scrub(text)
	}
	return m.texts[text]
}

func (m *masks) scrubResult(result contract.Result) contract.Result {
	result.Findings = slices.Clone(result.Findings)
	for i := range result.Findings {
		f := &result.Findings[i]
		f.Message, f.Resolution, f.Symbol = m.scrub(f.File, f.Message), m.scrub(f.File, f.Resolution), m.scrub(f.File, f.Symbol)
		f.Trace = slices.Clone(f.Trace)
		for j, step := range f.Trace {
			f.Trace[j].Note = m.scrub(step.File, step.Note)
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
	file := m.of(f.File).file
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
		file, lines := m.of(step.File).file, []report.Line(nil)
		for number := max(1, step.Line-around); step.Line > 0 && number <= min(step.Line+around, file.Line(len(file.Text)-1)); number++ {
			lines = append(lines, report.Line{Number: number, Text: file.LineText(number)})
		}
		context[report.Spot{File: step.File, Line: step.Line}] = lines
	}
	return context
}
