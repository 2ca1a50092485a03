package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"prevent/engine/report"
)

// formLine is a handler in forms.txtar: the value that its caller chooses, the route as listed, and whether the value is no record's id.
var formLine = regexp.MustCompile(`WORK\((.*?)\) }.*// (.*?)(, no id)?$`)

// TestRouteForms runs one table of route forms against all that stands on routes. Its script has these commands:
//
//	work BODY            write the table's files, with BODY in each handler and $1 for the caller's value
//	listed               the last stdout lists each route as the table says
//	each DETECTOR ACTION the last stdout has such a finding in each handler; with !, no finding of that detector
func TestRouteForms(t *testing.T) {
	table, err := txtar.ParseFile("testdata/routes/forms.txtar")
	if err != nil {
		t.Fatal(err)
	}
	eachForm := func(visit func(file string, line int, route string, takesID bool)) {
		for _, file := range table.Files {
			for i, line := range strings.Split(string(file.Data), "\n") {
				if form := formLine.FindStringSubmatch(line); form != nil {
					visit(file.Name, i+1, form[2], form[3] == "")
				}
			}
		}
	}
	params := scriptParams("")
	params.Files = []string{"testdata/routes/clients.txtar"}
	params.Cmds["work"] = func(ts *testscript.TestScript, _ bool, args []string) {
		slot := regexp.MustCompile(`WORK\((.*?)\) }`)
		ts.Check(txtar.Write(&txtar.Archive{Files: slices.Collect(func(yield func(txtar.File) bool) {
			for _, file := range table.Files {
				_ = os.Remove(ts.MkAbs(file.Name)) // the first time, there is none
				yield(txtar.File{Name: file.Name, Data: slot.ReplaceAll(file.Data, []byte(args[0]+" }"))})
			}
		})}, ts.MkAbs(".")))
	}
	params.Cmds["listed"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		var list report.RouteList
		ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &list))
		got := map[string][]string{}
		for _, route := range list.Routes {
			place := fmt.Sprintf("%s:%d", route.File, route.Line)
			got[place] = append(got[place], strings.Join(strings.Fields(route.Framework+" "+route.Method+" "+route.Path), " "))
		}
		eachForm(func(file string, line int, route string, _ bool) {
			if place := fmt.Sprintf("%s:%d", file, line); !slices.Equal(got[place], []string{route}) {
				t.Errorf("%s: listed as %q, want %q", place, got[place], route)
			}
		})
	}
	params.Cmds["each"] = func(ts *testscript.TestScript, none bool, args []string) {
		var checked struct {
			Findings []struct {
				Detector, Action, File string
				Line                   int
			}
		}
		ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &checked))
		got := map[string]string{}
		for _, f := range checked.Findings {
			if f.Detector == args[0] {
				got[fmt.Sprintf("%s:%d", f.File, f.Line)] = f.Action
			}
		}
		if none && len(got) > 0 {
			t.Errorf("%s speaks of safe code: %v", args[0], got)
		}
		eachForm(func(file string, line int, route string, takesID bool) {
			if action := got[fmt.Sprintf("%s:%d", file, line)]; !none && action != args[1] && (takesID || args[0] != "idor") {
				t.Errorf("%s:%d (%s): %s gives %q, want %s", file, line, route, args[0], action, args[1])
			}
		})
	}
	testscript.Run(t, params)
}
