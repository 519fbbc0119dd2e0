package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strings"
)

var (
	positions = token.NewFileSet()
	parsed    = map[string]*ast.File{}
	// The build that is type-checked, whatever machine this runs on.
	reference = buildFor("linux/amd64", nil)
)

// layout says where the source of each import path is.
type layout struct{ root, std, module, vendor string }

func (where layout) folderOf(path string) string {
	if inside, ok := strings.CutPrefix(path+"/", where.module+"/"); ok {
		return filepath.Join(where.root, inside)
	}
	if where.vendor != "" && exists(filepath.Join(where.vendor, path)) {
		return filepath.Join(where.vendor, path)
	}
	return where.standardFolderOf(path)
}

func (where layout) standardFolderOf(path string) string {
	if vendored := filepath.Join(where.std, "vendor", path); exists(vendored) {
		return vendored
	}
	return filepath.Join(where.std, path)
}

// checkWithTests type-checks a package as `go test` builds it, and returns its files and what each name
// in them refers to. Any error in them is fatal: the answers would not be the compiler's.
func checkWithTests(where layout, path string) ([]*ast.File, map[*ast.Ident]types.Object) {
	found, err := reference.ImportDir(where.folderOf(path), 0)
	if err != nil {
		log.Fatal(err)
	}
	imports := sourceImporter{where, map[string]*types.Package{}}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	check := func(path string, files []*ast.File) *types.Package {
		config := types.Config{Importer: imports, Sizes: types.SizesFor("gc", reference.GOARCH)}
		checked, err := config.Check(path, positions, files, info)
		if err != nil {
			log.Fatal(err)
		}
		return checked
	}

	own := parseAll(found.Dir, append(found.GoFiles, found.TestGoFiles...))
	// External tests, and all that they import, see the package together with its internal tests.
	imports.byFolder[found.Dir] = check(path, own)
	external := parseAll(found.Dir, found.XTestGoFiles)
	check(path+"_test", external)
	return append(own, external...), info.Uses
}

// sourceImporter reads the declarations of imported packages from their source.
type sourceImporter struct {
	where    layout
	byFolder map[string]*types.Package
}

func (imports sourceImporter) Import(path string) (*types.Package, error) {
	return imports.ImportFrom(path, "", 0)
}

func (imports sourceImporter) ImportFrom(path, from string, _ types.ImportMode) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	folder := imports.where.folderOf(path)
	if strings.HasPrefix(from, imports.where.std) {
		folder = imports.where.standardFolderOf(path)
	}
	if known, ok := imports.byFolder[folder]; ok {
		return known, nil
	}
	found, err := reference.ImportDir(folder, 0)
	if err != nil {
		return nil, fmt.Errorf("importing %s: %w", path, err)
	}
	// A source package lacks the files that building Go generates, so errors here are expected.
	config := types.Config{Importer: imports, IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := config.Check(path, positions, parseAll(folder, found.GoFiles), nil)
	imports.byFolder[folder] = checked
	return checked, nil
}

func buildFor(platform string, tags []string) *build.Context {
	context := build.Default
	context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
	context.CgoEnabled = false
	context.BuildTags = tags
	return &context
}

func parseAll(folder string, names []string) (files []*ast.File) {
	for _, name := range names {
		files = append(files, parse(filepath.Join(folder, name)))
	}
	return files
}

func parse(path string) *ast.File {
	if parsed[path] == nil {
		file, err := parser.ParseFile(positions, path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		parsed[path] = file
	}
	return parsed[path]
}

// fileAt ignores //line comments, which name a generator's input.
func fileAt(position token.Pos) string {
	return positions.PositionFor(position, false).Filename
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
