package waiver

import (
	"errors"
	"strings"
	"testing"

	"prevent/engine/contract"
	"prevent/engine/source"
)

func TestCommentAbove(t *testing.T) {
	const words = "prevent-allow x until=2030-01-02: ours"
	for _, test := range []struct{ name, text, want string }{
		{"first.ts", "HERE()", "// W"},
		{"indented.ts", "function f() {\n\tHERE();\n}", "\t// W"},
		{"chain.ts", "a\n  .HERE()", "  // W"},
		{"child.tsx", "<p>\n  <b id={HERE} />\n</p>", "  {/* W */}"},
		{"attribute.tsx", "<p\n  id={HERE}\n/>", "  // W"},
		{"returned.tsx", "const a = (\n  <p id={HERE} />\n)", "  // W"},
		{"words.tsx", "<p>one\n  two {HERE}</p>", ""},
		{"template.ts", "const a = `one\n${HERE}`", ""},
		{"shebang.js", "#!/usr/bin/env HERE", ""},
		{"commented.ts", "a();\n// HERE\nb();", ""},
		{"a.json", "{\n\"a\": \"HERE\"}", ""},
		{"a.yml", "a:\n  b: HERE", "  # W"},
		{"block.yml", "a: |\n  one\n  HERE", ""},
		{".env.local", "A=1\nB=HERE", "# W"},
		{".env", "A=\"one\nHERE\"", ""},
		{"a.sh", "run \\\n  HERE", ""},
		{"a.css", "a {\n  color: HERE;\n}", "  /* W */"},
		{"a.md", "Text\nHERE", "<!-- W -->"},
		{"fenced.md", "```\nHERE\n```", ""},
		{"a.html", "<script>\nHERE()\n</script>", "// W"},
		{"b.html", "<script></script>\n<p id=HERE>", "<!-- W -->"},
	} {
		file := source.NewFile(test.name, []byte(test.text))
		got, err := CommentAbove(file, file.Line(strings.Index(test.text, "HERE")), "x", contract.Waiver{Reason: "ours", Until: "2030-01-02"})
		if want := strings.Replace(test.want, "W", words, 1); got != want || (want == "") != errors.Is(err, ErrNoComment) {
			t.Errorf("%s: got %q and %v, want %q", test.name, got, err, want)
		}
	}
}

func TestReasonCannotLeaveItsComment(t *testing.T) {
	for _, reason := range []string{"a\nrun()", "a */ run()", "a --> b", "a\u2028run()"} {
		if got, err := CommentAbove(source.NewFile("a.ts", []byte("a()")), 1, "x", contract.Waiver{Reason: reason}); err == nil {
			t.Errorf("%q gave %q", reason, got)
		}
	}
}
