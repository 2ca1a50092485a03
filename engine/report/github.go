package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/contract/sarif"
)

// GitHub writes a report as the workflow commands that GitHub Actions turns
// into annotations. It shows only the first ten of each level, so gaps come
// before findings, and every message names its place for the reader of the log.
func GitHub(w io.Writer, r *Report) error {
	t := &text{}
	for _, c := range r.causes() {
		lines, file := []string{c.message()}, ""
		if len(c.Files) > 0 {
			file = c.Files[0]
		}
		if len(c.Files) > 1 {
			lines = append(lines, "also in "+someOf(c.Files[1:]))
		}
		t.annotate(c.level(), "prevent: "+someOf(c.Detectors), file, sarif.Region{}, lines...)
	}
	for _, f := range r.standing() {
		if r.isOld(f) && !r.View.Verbose {
			continue
		}
		level := string(f.ruledLevel())
		if f.ruledLevel() == contract.LevelNote {
			level = "notice"
		}
		region := sarif.Region{StartLine: f.Line, StartColumn: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn}
		t.annotate(level, "prevent: "+f.RuleID, f.File, region, f.explanation()...)
	}
	for _, remark := range r.remarks() {
		t.annotate("notice", "prevent", "", sarif.Region{}, remark)
	}
	t.summary(r)
	_, err := io.WriteString(w, t.out.String())
	return err
}

func (f Finding) explanation() []string {
	lines := []string{f.Message}
	for _, d := range f.details() {
		lines = append(lines, d.label+": "+d.text)
	}
	return append(lines, "id: "+f.ID)
}

// annotate writes one command, on one line whatever its texts hold.
func (t *text) annotate(level, title, file string, region sarif.Region, lines ...string) {
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	properties := "title=" + property.Replace(Safe(title))
	if file != "" {
		properties += ",file=" + property.Replace(Safe(file)) + span(region)
		lines[0] += " (" + Place(file, region.StartLine, 0) + ")"
	}
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(Prose(line), "%", "%25")
	}
	t.line("::%s %s::%s", level, properties, strings.Join(lines, "%0A"))
}

// span has columns only within one line, as GitHub requires.
func span(r sarif.Region) string {
	switch {
	case r.StartLine == 0:
		return ""
	case r.StartColumn == 0 || r.EndLine > r.StartLine:
		return fmt.Sprintf(",line=%d,endLine=%d", r.StartLine, max(r.StartLine, r.EndLine))
	}
	return fmt.Sprintf(",line=%d,endLine=%[1]d,col=%d,endColumn=%d", r.StartLine, r.StartColumn, cmp.Or(r.EndColumn, r.StartColumn))
}
