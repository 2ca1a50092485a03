package review

import (
	"strings"
	"testing"
)

const oneFinding = `{"findings": [{"file": "a.ts", "line": 3, "class": "S2", "severity": "high", "message": "no owner", "resolution": "add it"}]}`

func TestAnswersAsModelsWriteThem(t *testing.T) {
	for name, text := range map[string]string{
		"bare":            oneFinding,
		"fenced":          "```json\n" + oneFinding + "\n```",
		"with prose":      "Here it is:\r\n```\r\n" + oneFinding + "\r\n```\r\nHope that helps.",
		"after reasoning": "<think>maybe {\"findings\": []}</think>\n" + oneFinding,
		"quoted line":     strings.Replace(oneFinding, "3", `"3"`, 1),
	} {
		claims, err := parseAnswer(text)
		if err != nil || len(claims) != 1 || claims[0].Line != "3" {
			t.Errorf("%s: got %+v, %v", name, claims, err)
		}
	}
}

func TestWhatIsNoAnswerIsNotClean(t *testing.T) {
	for _, text := range []string{
		"", "null", "{}", "[]", `{"findings": null}`, `{"issues": []}`, `{"findings": [{}]}`, `{"findings": "none"}`,
		"No issues found.",
		`I cannot help with that, so I will not send {"findings": []}`,
		oneFinding[:60],
		`{"findings": []}` + "\n" + oneFinding,
		"```\n{\"findings\": []}\n```\nor rather\n```\n" + oneFinding + "\n```",
		"<think>" + `{"findings": []}`,
		instructions,
	} {
		if claims, err := parseAnswer(text); err == nil {
			t.Errorf("%q was taken for %+v", text, claims)
		}
	}
}

func FuzzParseAnswer(f *testing.F) {
	f.Add(oneFinding)
	f.Add("<think></think>```\n{\"findings\": []}\n```")
	f.Fuzz(func(t *testing.T, text string) {
		if claims, err := parseAnswer(text); err == nil && claims == nil {
			t.Fatalf("%q was accepted with no list of findings", text)
		}
	})
}
