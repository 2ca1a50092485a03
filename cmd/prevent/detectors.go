package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/report"
	"prevent/policy"
)

func init() {
	register(&cli.Command{
		Name:  "detectors",
		Usage: "list the detectors, test them on their examples, or start a new one",
		Subcommands: []*cli.Command{
			{
				Name: "list", Usage: "show what each detector finds, and which can block",
				Flags:  append(policyFlags(), &cli.StringFlag{Name: "format", Value: "text", Usage: "write the list as `FORMAT`: text or json"}),
				Action: inWorkspace(listDetectors),
			},
			{
				Name: "test", Usage: "run detectors on their examples, and on rewritten copies of those", ArgsUsage: "[ID...]",
				Description: "Exit 1 if a detector fails an example. Such a detector cannot block.",
				Flags:       policyFlags(), Action: inWorkspace(testDetectors),
			},
			{
				Name: "new", Usage: "write a working detector for you to edit", ArgsUsage: "ID",
				Description: "Examples:\n   prevent detectors new no-legacy-hash\n   prevent detectors new admin-is-guarded --kind rego",
				Flags: []cli.Flag{
					&cli.StringFlag{Name: "domain", Value: "security", Usage: "put it in `DOMAIN`"},
					&cli.StringFlag{Name: "kind", Value: detector.ScaffoldKinds[0], Usage: "write its check as `KIND`: " + strings.Join(detector.ScaffoldKinds, ", ")},
				},
				Action: inWorkspace(newDetector),
			},
		},
	})
}

// installed returns the detectors of every domain, on or off.
func (w *workspace) installed() []*detector.Detector {
	return slices.Concat(w.gate.Catalog.Detectors, w.gate.Catalog.Off())
}

func (w *workspace) detectorNamed(id string) (*detector.Detector, error) {
	all := w.installed()
	if i := slices.IndexFunc(all, func(d *detector.Detector) bool { return d.ID == id }); i >= 0 {
		return all[i], nil
	}
	return nil, errors.New(yamlfile.Unknown("detector", id, w.gate.Catalog.IDs()))
}

// standing is a detector's row in the list.
type standing struct {
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	Severity   string   `json:"severity"`
	Domain     string   `json:"domain"`
	Class      string   `json:"class"`
	Kind       string   `json:"kind"`
	Level      string   `json:"level"`
	Precision  string   `json:"precision"`
	Triggers   []string `json:"triggers"`
	Path       string   `json:"path"`
	Enabled    bool     `json:"enabled"`
	Admitted   bool     `json:"admitted"`
	Authorized bool     `json:"authorized"`
	// Status is the above in words.
	Status string `json:"status"`
	// effect is Status for a person.
	effect string
}

func (w *workspace) standingOf(c *cli.Context, d *detector.Detector) standing {
	admitted, why := w.gate.Catalog.Admitted(c.Context, d, w.options.Trial(w.repo.Root))
	s := standing{
		ID: d.ID, Domain: d.Domain, Class: d.Class, Kind: d.Kind(), Level: string(d.Level), Precision: d.Precision, Triggers: d.Triggers,
		Title: d.Title, Severity: string(d.Severity), Path: d.Path(), Enabled: d.Enabled, Admitted: admitted, Authorized: admitted && d.Precise(),
	}
	switch {
	case d.Broken != nil:
		s.Status, s.effect = "broken: "+why, "is broken: "+why
	case !d.Enabled:
		s.Status, s.effect = "off", "is off"
	case !admitted:
		s.Status, s.effect = "not admitted: "+why, "warns until it passes its examples: "+why
	case s.Authorized && d.Level == contract.LevelError:
		s.Status, s.effect = "authorized", "can block"
	case s.Authorized:
		s.Status, s.effect = "authorized", "warns"
	default:
		s.Status, s.effect = "admitted, imprecise", "warns"
	}
	return s
}

func listDetectors(c *cli.Context, w *workspace) error {
	format, err := chosen(c, "format", "text", "json")
	if err != nil {
		return err
	}
	var rows []standing
	for _, d := range w.installed() {
		rows = append(rows, w.standingOf(c, d))
	}
	if format == "json" {
		return report.JSON(os.Stdout, struct {
			Version   int        `json:"version"`
			Detectors []standing `json:"detectors"`
		}{1, rows})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tDOMAIN\tCLASS\tSEVERITY\tSTATUS\tFINDS")
	for _, row := range rows {
		status, why, _ := strings.Cut(row.effect, ": ") // a long cause would widen the column for all
		cells := []string{row.ID, row.Domain, row.Class, row.Severity, status, cmp.Or(why, row.Title)}
		for i, cell := range cells {
			cells[i] = report.Safe(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

func testDetectors(c *cli.Context, w *workspace) error {
	var detectors []*detector.Detector
	for _, id := range c.Args().Slice() {
		d, err := w.detectorNamed(id)
		if err != nil {
			return err
		}
		detectors = append(detectors, d)
	}
	if detectors == nil {
		detectors = w.installed()
	}
	failed, colours := 0, palette()
	for _, d := range detectors {
		proof := w.gate.Catalog.Prove(c.Context, d, w.options.Trial(w.repo.Root))
		if len(proof.Failures) == 0 {
			fmt.Printf("%s   %s passes its examples (to flag: %d, safe: %d, rewritten copies: %d)\n",
				colours.Good("ok"), report.Safe(d.ID), proof.Canaries, proof.AntiCanaries, proof.Discriminators)
			continue
		}
		failed++
		fmt.Printf("%s %s cannot block until it passes its examples (%s)\n", colours.Bad("FAIL"), report.Safe(d.ID), report.Safe(d.Path()))
		for _, failure := range proof.Failures {
			fmt.Printf("     - %s\n", report.Safe(w.gate.Catalog.Scrub(failure)))
		}
	}
	fmt.Printf("%d passed, %d failed\n", len(detectors)-failed, failed)
	if failed > 0 {
		return exitCode(exitBlocked)
	}
	return nil
}

func newDetector(c *cli.Context, w *workspace) error {
	id, err := oneArgument(c)
	if err != nil {
		return err
	}
	kind, err := chosen(c, "kind", detector.ScaffoldKinds...)
	if err != nil {
		return err
	}
	domain := c.String("domain")
	if before, after, found := strings.Cut(id, "/"); found {
		domain, id = before, after
	}
	if existing, err := w.detectorNamed(id); err == nil {
		return fmt.Errorf("%s: a detector with that id exists", existing.Path())
	}
	folder, err := detector.Scaffold(filepath.Join(w.repo.Root, policy.Dir), domain, id, kind)
	if err != nil {
		return err
	}
	fmt.Printf("wrote %s/%s: detector.yaml, README.md and cells/\n", policy.Dir, folder)
	fmt.Printf("Edit the rule in detector.yaml and its examples in cells/, then run `prevent detectors test %s`.\n", id)
	if !slices.Contains(w.gate.Policy.Config.Domains, domain) {
		fmt.Printf("It is off until you add %q to domains in %s.\n", domain, w.gate.Policy.Config.File)
	}
	return nil
}
