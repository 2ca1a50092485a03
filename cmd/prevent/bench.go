package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"prevent/corpus"
	"prevent/corpus/pinned"
	"prevent/domains"
	"prevent/engine/report"
	"prevent/engine/taxonomy"
	"prevent/policy"
)

var benchCommand = &cli.Command{
	Name:  "bench",
	Usage: "measure the detectors on real bugs and their fixes",
	Description: `Benches this repository's .prevent/corpus if it has cells, and else the shipped corpus.
Exit 0: no regression. 1: a cell does worse than recorded. 2: a cell could not be run.

Examples:
   prevent bench --mirror ~/mirrors --offline
   prevent bench --class xss --verbose
   prevent bench --record`,
	Flags: slices.Concat(corpusFlags(), policyFlags(), []cli.Flag{
		&cli.StringFlag{Name: "corpus", Usage: "bench the cells in `DIR`, or \"shipped\""},
		&cli.BoolFlag{Name: "offline", Usage: "clone nothing; a cell that no mirror or cache has is not run"},
		&cli.StringSliceFlag{Name: "cell", Usage: "only the cells with these `IDS`, separated by commas"},
		&cli.StringSliceFlag{Name: "class", Usage: "only these `CLASSES` or kinds, such as S5,xss"},
		&cli.StringSliceFlag{Name: "labelled-by", Usage: "only the cells labelled by `NAME`, such as ossf or model"},
		&cli.BoolFlag{Name: "quick", Usage: "judge only the files that a cell names or its fix changed, not the whole tree"},
		&cli.BoolFlag{Name: "verbose", Usage: "show each cell with its hits and near misses"},
		&cli.BoolFlag{Name: "record", Usage: "store the outcomes in the corpus's results.json, for later runs to be held to"},
		&cli.StringFlag{Name: "format", Value: "text", Usage: "write the report as `FORMAT`: text or json"},
	}),
	Action: inWorkspace(bench),
}

func init() { register(benchCommand) }

// corpusFlags say where the cells' commits are.
func corpusFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "mirror", EnvVars: []string{"PREVENT_MIRROR"}, Usage: "read the cells' repositories from the clones in `DIR`"},
	}
}

// A benchMode measures something other than the detectors, on the same cells, when its flag is set.
type benchMode struct {
	flag cli.Flag
	run  func(*cli.Context, benchInput) error
	// extra are the flags that only this mode reads.
	extra []cli.Flag
}

var benchModes []benchMode

// addBenchMode adds a mode, with any further flags that it reads. Its file calls it from init.
func addBenchMode(mode benchMode, flags ...cli.Flag) {
	mode.extra = flags
	benchModes = append(benchModes, mode)
	benchCommand.Flags = slices.Concat(benchCommand.Flags, []cli.Flag{mode.flag}, flags)
}

// benchInput is what every mode starts from.
type benchInput struct {
	*workspace

	corpus *corpus.Corpus
	// cells are those of the corpus that the flags chose.
	cells   []pinned.Cell
	locator corpus.Locator
}

func bench(c *cli.Context, w *workspace) error {
	if c.NArg() > 0 {
		return errors.New("bench takes no arguments; choose cells with --cell or --class")
	}
	if _, err := chosen(c, "format", "text", "json"); err != nil {
		return err
	}
	run, err := chosenBench(c)
	if err != nil {
		return err
	}
	input := benchInput{workspace: w}
	if input.corpus, err = w.chosenCorpus(c.String("corpus")); err != nil {
		return err
	}
	filter := corpus.Filter{IDs: listed(c, "cell"), Classes: listed(c, "class"), Labellers: listed(c, "labelled-by")}
	if input.cells, err = filter.Apply(input.corpus.Cells); err != nil {
		return err
	}
	if len(input.cells) == 0 {
		return errors.New("no cells to bench")
	}
	if input.locator, err = w.locator(c); err != nil {
		return err
	}
	return run(c, input)
}

// chosenBench returns the mode that the flags ask for, by default the detectors'.
func chosenBench(c *cli.Context) (func(*cli.Context, benchInput) error, error) {
	run, exclusive := benchDetectors, []string{"record", "quick"}
	for _, mode := range benchModes {
		name := mode.flag.Names()[0]
		if exclusive = append(exclusive, name); c.IsSet(name) {
			run = mode.run
			continue
		}
		for _, flag := range mode.extra {
			if extra := flag.Names()[0]; c.IsSet(extra) {
				return nil, fmt.Errorf("--%s needs --%s", extra, name)
			}
		}
	}
	return run, atMostOne(c, exclusive...)
}

// listed returns the values of a flag that may be repeated or hold commas.
func listed(c *cli.Context, flag string) []string {
	return strings.FieldsFunc(strings.Join(c.StringSlice(flag), ","), func(r rune) bool { return r == ',' })
}

func (w *workspace) ownCorpus() (*corpus.Corpus, error) {
	return corpus.Open(w.repo.Root, policy.Dir+"/corpus")
}

func (w *workspace) chosenCorpus(name string) (*corpus.Corpus, error) {
	switch name {
	case "":
		if own, err := w.ownCorpus(); err != nil || len(own.Cells) > 0 {
			return own, err
		}
		return corpus.OpenShipped()
	case "shipped":
		return corpus.OpenShipped()
	}
	dir, err := filepath.Abs(name)
	if err == nil {
		_, err = os.Stat(name)
	}
	if err != nil {
		return nil, fmt.Errorf("--corpus: %w", err)
	}
	return corpus.Open(filepath.Dir(dir), filepath.Base(dir))
}

func (w *workspace) locator(c *cli.Context) (corpus.Locator, error) {
	locator := corpus.Locator{Root: w.repo.Root, Mirror: c.String("mirror"), Offline: c.Bool("offline")}
	if cache, err := os.UserCacheDir(); err == nil {
		locator.Cache = filepath.Join(cache, "prevent", "corpus")
	}
	locator.Cloning = func(repo string) {
		fmt.Fprintf(os.Stderr, "prevent: cloning %s into %s\n", report.Safe(repo), locator.Cache)
	}
	if _, err := os.Stat(cmp.Or(locator.Mirror, ".")); err != nil {
		return locator, fmt.Errorf("--mirror: %w", err)
	}
	return locator, nil
}

// eachCell measures the cells in turn, with progress.
func eachCell[T any](cells []pinned.Cell, measure func(pinned.Cell) (T, error)) ([]T, error) {
	progress := newProgress("cells")
	defer progress.clear()
	results := make([]T, len(cells))
	for i, cell := range cells {
		var err error
		if results[i], err = measure(cell); err != nil {
			return nil, err
		}
		progress.update(i+1, len(cells))
	}
	return results, nil
}

func benchDetectors(c *cli.Context, b benchInput) error {
	if c.Bool("record") && b.corpus.Dir == "" {
		return errors.New("--record: the shipped corpus is part of the program; name its source folder with --corpus")
	}
	runner := corpus.Bench{Locator: b.locator, Judge: corpus.JudgeWith(b.gate, b.repo.Root, b.options), Quick: c.Bool("quick")}
	results, err := eachCell(b.cells, func(cell pinned.Cell) (corpus.Result, error) { return runner.Run(c.Context, cell) })
	if err != nil {
		return err
	}
	summary, err := b.summarize(c, results)
	if err != nil {
		return err
	}
	if err := printBench(c, summary, summary.Text(c.Bool("verbose"))); err != nil {
		return err
	}
	if c.Bool("record") {
		name, err := b.corpus.Record(results)
		if err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, "prevent: recorded in", name)
	} else if len(summary.Regressions) > 0 {
		return exitCode(exitBlocked)
	}
	return notRun(summary.Total.NotRun)
}

func (b benchInput) summarize(c *cli.Context, results []corpus.Result) (*corpus.Report, error) {
	security, err := taxonomy.Load(domains.Files, "security")
	if err != nil {
		return nil, err
	}
	recorded := b.corpus.Recorded
	if c.Bool("quick") {
		recorded = nil // it was made from whole trees
	}
	summary := corpus.Summarize(results, recorded, security.Classes)
	summary.Quick = c.Bool("quick")
	if len(b.cells) == len(b.corpus.Cells) {
		detected := map[int]bool{}
		for _, d := range b.gate.Catalog.Detectors {
			for _, cwe := range d.CWE {
				detected[cwe] = detected[cwe] || d.Enabled
			}
		}
		summary.AddBlindSpots(security, detected)
	}
	return summary, nil
}

// printBench writes a measurement in the format chosen.
func printBench[T any](c *cli.Context, document T, text string) error {
	if c.String("format") == "json" {
		return report.JSON(os.Stdout, document)
	}
	_, err := fmt.Print(text)
	return err
}

// notRun keeps a bench with missing cells from passing.
func notRun(cells int) error {
	if cells == 0 {
		return nil
	}
	return fmt.Errorf("%s not run, so the bench did not pass", report.Plural(cells, "cell"))
}
