package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/engine/detector"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/policy"
)

func init() {
	register(&cli.Command{
		Name:  "policy",
		Usage: "test the Rego, copy the shipped policy out, or print OPA's input",
		Subcommands: []*cli.Command{
			{
				Name: "test", Usage: "run the Rego tests, with coverage",
				Description: "Runs the shipped tests and .prevent/policy/*_test.rego. Exit 1 if one fails.",
				Flags: []cli.Flag{
					&cli.StringFlag{Name: "run", Usage: "run only the tests that match `REGEXP`"},
					&cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Usage: "also list the shipped tests and files"},
					&cli.BoolFlag{Name: "coverage", Usage: "list the lines that no test runs, in the shipped files too"},
				},
				Action: inWorkspace(testPolicy),
			},
			{
				Name: "eject", Usage: "copy the shipped Rego into .prevent/policy, to edit", ArgsUsage: "[DIR]",
				Description: `Files that exist are kept. With DIR, writes there all Rego in force with its
data.json, which stock OPA can load.

Example:
   prevent policy eject out && prevent policy input > input.json
   opa eval -d out -i input.json data.prevent.decision`,
				Action: inWorkspace(ejectPolicy),
			},
			{
				Name: "input", Usage: "print the JSON that OPA would judge", ArgsUsage: "[PATH...]",
				Flags: slices.Concat(fileFlags(), policyFlags(), []cli.Flag{
					&cli.BoolFlag{Name: "data", Usage: "print OPA's data instead: policy.yaml and the ratchet"},
				}),
				Action: onSnapshot(printInput),
			},
			{Name: "schema", Usage: "print a JSON Schema", ArgsUsage: "input | policy | detector", Action: printSchema},
		},
	})
}

func testPolicy(c *cli.Context, w *workspace) error {
	results, coverage, err := w.gate.Policy.Test(c.Context, w.gate.Confirmed(w.repo.WorkTree()), c.String("run"))
	if err != nil {
		return err
	}
	if len(results) == 0 {
		return errors.New("no Rego test ran; a test is a rule named test_… in a file named …_test.rego")
	}
	type tally struct{ ran, failed int }
	var own, shipped tally
	colours := palette()
	for _, result := range results {
		count := &own
		if result.Shipped {
			count = &shipped
		}
		count.ran++
		switch {
		case result.Failure != "":
			count.failed++
			fmt.Printf("%s %s: %s: %s\n", colours.Bad("FAIL"), report.Safe(result.At), report.Safe(result.Name), report.Safe(result.Failure))
		case !result.Shipped || c.Bool("verbose"):
			fmt.Printf("%s %s\n", colours.Good("PASS"), report.Safe(result.Name))
		}
		for line := range strings.Lines(result.Printed) {
			fmt.Printf("     | %s\n", report.Safe(strings.TrimSuffix(line, "\n")))
		}
	}
	for _, file := range coverage {
		if file.Shipped && !c.Bool("verbose") && !c.Bool("coverage") {
			continue
		}
		missed := ""
		if len(file.Missed) > 0 {
			missed = "; not run: lines " + strings.Trim(fmt.Sprint(file.Missed), "[]")
		}
		fmt.Printf("coverage %3.0f%% %s%s\n", file.Percent, report.Safe(file.Path), missed)
	}
	fmt.Printf("coverage %3.0f%% in all\n", policy.TotalCoverage(coverage))
	fmt.Printf("shipped tests: %d passed, %d failed\n", shipped.ran-shipped.failed, shipped.failed)
	if own.ran > 0 || c.IsSet("run") {
		fmt.Printf("your tests: %d passed, %d failed\n", own.ran-own.failed, own.failed)
	} else {
		fmt.Printf("your tests: none; a test is a rule named test_… in %s/policy/NAME_test.rego\n", policy.Dir)
	}
	if own.failed+shipped.failed > 0 {
		return exitCode(exitBlocked)
	}
	return nil
}

func ejectPolicy(c *cli.Context, w *workspace) error {
	if c.NArg() > 0 {
		return exportPolicy(w, c.Args().First())
	}
	home := filepath.Join(w.repo.Root, policy.Dir)
	write := func(name string, content []byte) error {
		_, err := os.Lstat(filepath.Join(home, name))
		if !errors.Is(err, fs.ErrNotExist) {
			fmt.Printf("kept  %s/%s\n", policy.Dir, name)
			return err
		}
		fmt.Printf("wrote %s/%s\n", policy.Dir, name)
		return atomicfile.Write(filepath.Join(home, name), content, 0o644)
	}
	if err := write("policy.yaml", policy.Shipped("policy.yaml")); err != nil {
		return err
	}
	for _, source := range w.gate.Policy.Sources {
		if policy.Shipped(source.Name) != nil {
			if err := write("policy/"+source.Name, []byte(source.Text)); err != nil {
				return err
			}
		}
	}
	fmt.Println("Each file replaces the shipped one of its name. Delete those that you do not change, so that upgrades reach them.")
	return nil
}

func exportPolicy(w *workspace, dir string) error {
	data, err := w.gate.Policy.Data(w.gate.Confirmed(w.repo.WorkTree()))
	if err != nil {
		return err
	}
	files := map[string][]byte{"data.json": data}
	for _, source := range w.gate.Policy.Sources {
		files[source.Name] = []byte(source.Text)
	}
	for name, content := range files {
		if err := atomicfile.Write(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	fmt.Printf("wrote %s to %s\n", report.Plural(len(files), "file"), report.Safe(dir))
	return nil
}

func printInput(c *cli.Context, w *workspace, snap *snapshot.Snapshot) error {
	w.options.Complete = true
	evidence, err := w.gather(c, snap)
	if err != nil {
		return err
	}
	if !c.Bool("data") {
		return report.JSON(os.Stdout, evidence.Input)
	}
	data, err := w.gate.Policy.Data(evidence.Ratchet)
	if err != nil {
		return err
	}
	return report.JSON(os.Stdout, json.RawMessage(data))
}

func printSchema(c *cli.Context) error {
	name, err := oneArgument(c)
	if err != nil {
		return err
	}
	schemas := map[string][]byte{
		"input": policy.Shipped("input.schema.json"), "policy": policy.Shipped("policy.schema.json"), "detector": detector.Schema,
	}
	if schemas[name] == nil {
		return errors.New(yamlfile.Unknown("schema", name, []string{"input", "policy", "detector"}))
	}
	_, err = os.Stdout.Write(schemas[name])
	return err
}
