package detector

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// Skipped is a file left out on purpose, which is no gap.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// selectDetectors returns those that are enabled for the trigger.
func (c *Catalog) selectDetectors(request *Request) []*Detector {
	return slices.DeleteFunc(slices.Clone(c.Detectors), func(d *Detector) bool {
		return !d.Enabled || d.Broken == nil && !slices.Contains(d.Triggers, request.Trigger) ||
			request.Only != nil && !request.Only(d)
	})
}

// leftOut says why no detector gets a path, or "".
func (c *Catalog) leftOut(tree *snapshot.Tree, name string) string {
	switch {
	case c.Excludes(name):
		return "excluded"
	case isCell(tree, name):
		return "cell"
	}
	return ""
}

// Excludes reports whether the policy's exclude names a path or a folder above it.
func (c *Catalog) Excludes(name string) bool {
	for ; len(c.exclude) > 0 && name != "." && name != "/"; name = path.Dir(name) {
		if c.exclude.Match(name) {
			return true
		}
	}
	return false
}

// isCell recognises the test cases of detectors and of the corpus, which hold bugs on purpose.
func isCell(tree *snapshot.Tree, name string) bool {
	if strings.HasPrefix(name, ".prevent/corpus/") {
		return true
	}
	folder, _, found := strings.Cut(name, "/cells/")
	if !found || path.Base(path.Dir(folder)) != "detectors" {
		return false
	}
	files, err := fs.Sub(tree, folder)
	return strings.HasPrefix(name, ".prevent/") || err == nil && tree.IsFile(path.Join(folder, manifestName(files)))
}

// open returns a file to judge. Where there is none, it returns why it is left out or, as an error, why it is a gap.
func open(project *source.Project, name string) (file *source.File, leftOut string, err error) {
	kind, err := project.Kind(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, "not in the work tree", nil
	case err != nil:
		return nil, "", causeOf(err)
	case kind == snapshot.Symlink:
		return nil, "symbolic link", nil
	case kind != snapshot.File:
		return nil, "submodule", nil
	}
	file, err = project.File(name)
	switch {
	case file != nil && file.IsBinary():
		return nil, "binary", nil
	case err != nil:
		return nil, "", causeOf(err)
	case !isLFSPointer(file.Text):
		return file, "", nil
	case slices.Contains(strings.Fields(binaryExtensions), strings.ToLower(path.Ext(name))):
		return nil, "binary", nil
	}
	return nil, "", errors.New("only its Git LFS pointer is here; check the file itself with `prevent check PATH`, after `git lfs pull`")
}

// causeOf takes the path off an error, since a gap names the file itself.
func causeOf(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}

// binaryExtensions tell, where the content is not at hand, that no detector would have read it.
const binaryExtensions = `.png .jpg .jpeg .gif .webp .avif .ico .icns .bmp .tif .tiff .heic .psd .ai .sketch .fig .exr .hdr .pdf
	.mp3 .mp4 .m4a .mov .avi .mkv .webm .wav .ogg .flac .woff .woff2 .ttf .otf .eot .glb .fbx .blend .docx .xlsx .pptx
	.zip .gz .tgz .tar .bz2 .xz .zst .7z .rar .jar .dmg .iso .exe .dll .so .dylib .a .node .wasm .bin .db .sqlite .parquet .onnx .pt .gguf .safetensors`

func isLFSPointer(text string) bool {
	const maxPointerSize = 1024
	return len(text) < maxPointerSize && strings.HasPrefix(text, "version https://") && strings.Contains(text, "\noid sha256:")
}

// isProduction is false for tests, tooling and others' code, which a minified file is wherever it lies.
func (c *Catalog) isProduction(file *source.File) bool {
	return !c.isPassedOver(file.Path) && (!file.IsCode() || !file.IsMinified())
}

func (c *Catalog) isPassedOver(name string) bool {
	return c.passedOver.Get(name, func() bool { return c.nonProduction.Match(name) })
}

// covers reports whether a per-file detector reads a file.
func (r *run) covers(d *Detector, file *source.File, production bool) bool {
	switch {
	case d.readsSyntax() && !file.IsCode():
		return false
	case r.proving:
		// A cell's path is its own, not one of the repository's.
		return d.scope.Match(file.Path) || !slices.ContainsFunc(r.changed, d.scope.Match)
	}
	return (production || !d.ProductionOnly) && (d.ScopeGlobs == nil || d.scope.Match(file.Path)) && !d.ignore.Match(file.Path)
}

// triggering returns the changed paths, deleted ones too, that start a detector of repo scope.
func (r *run) triggering(d *Detector) []string {
	var paths []string
	for _, change := range r.Snapshot.Changes {
		if r.proving || (d.watch.Match(change.Path) || change.From != "" && d.watch.Match(change.From)) &&
			!d.ignore.Match(change.Path) && r.catalog.leftOut(r.Snapshot.Tree, change.Path) == "" {
			paths = append(paths, change.Path)
		}
	}
	return paths
}
