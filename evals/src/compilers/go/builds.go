package main

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

// The ports of Go 1.19.
var platforms = strings.Fields(`
	aix/ppc64 android/386 android/amd64 android/arm android/arm64 darwin/amd64 darwin/arm64
	dragonfly/amd64 freebsd/386 freebsd/amd64 freebsd/arm freebsd/arm64 illumos/amd64 ios/amd64
	ios/arm64 js/wasm linux/386 linux/amd64 linux/arm linux/arm64 linux/loong64 linux/mips
	linux/mips64 linux/mips64le linux/mipsle linux/ppc64 linux/ppc64le linux/riscv64 linux/s390x
	netbsd/386 netbsd/amd64 netbsd/arm netbsd/arm64 openbsd/386 openbsd/amd64 openbsd/arm
	openbsd/arm64 openbsd/mips64 plan9/386 plan9/amd64 plan9/arm solaris/amd64 windows/386
	windows/amd64 windows/arm windows/arm64`)

var (
	excludedByFolder = map[string][]*ast.File{}
	sharesBuild      = map[[2]string]bool{}
)

// otherBuildsOf lists the files that declare a function in place of the reference build's one, in some
// build that also holds the calling file. A code graph is made for no one platform, so these are right too.
func otherBuildsOf(function *types.Func, caller string) (files []string) {
	declaring := fileAt(function.Pos())
	name := declaredName(function)
	for _, file := range excludedFiles(filepath.Dir(declaring)) {
		path := fileAt(file.Pos())
		samePackage := file.Name.Name == function.Pkg().Name() && isTest(path) == isTest(declaring)
		if samePackage && declares(file, name) && builtTogether(caller, path) {
			files = append(files, path)
		}
	}
	return files
}

func isTest(path string) bool { return strings.HasSuffix(path, "_test.go") }

// excludedFiles are those that the reference build leaves out.
func excludedFiles(folder string) []*ast.File {
	if _, ok := excludedByFolder[folder]; !ok {
		found, _ := reference.ImportDir(folder, 0)
		excludedByFolder[folder] = parseAll(folder, found.IgnoredGoFiles)
	}
	return excludedByFolder[folder]
}

// declaredName is "f" or "Receiver.f", and empty for a method of an interface.
func declaredName(function *types.Func) string {
	for _, declaration := range parse(fileAt(function.Pos())).Decls {
		if candidate, ok := declaration.(*ast.FuncDecl); ok && candidate.Name.Pos() == function.Pos() {
			return qualifiedName(candidate)
		}
	}
	return ""
}

func declares(file *ast.File, name string) bool {
	return slices.ContainsFunc(file.Decls, func(declaration ast.Decl) bool {
		function, ok := declaration.(*ast.FuncDecl)
		return ok && qualifiedName(function) == name
	})
}

func qualifiedName(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return function.Name.Name
	}
	receiver := strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")
	receiver, _, _ = strings.Cut(receiver, "[")
	return receiver + "." + function.Name.Name
}

// builtTogether says whether any platform, under any choice of optional tags, builds both files.
func builtTogether(one, other string) bool {
	pair := [2]string{one, other}
	if _, ok := sharesBuild[pair]; !ok {
		tagChoices := subsets(append(optionalTags(one), optionalTags(other)...))
		sharesBuild[pair] = slices.ContainsFunc(platforms, func(platform string) bool {
			return slices.ContainsFunc(tagChoices, func(tags []string) bool {
				context := buildFor(platform, tags)
				return holds(context, other) && holds(context, one)
			})
		})
	}
	return sharesBuild[pair]
}

func holds(context *build.Context, path string) bool {
	matches, err := context.MatchFile(filepath.Split(path))
	return matches && err == nil
}

// optionalTags are those in a file's build constraint that a user may turn on, such as cgo or race.
func optionalTags(path string) (tags []string) {
	for _, group := range parse(path).Comments {
		for _, comment := range group.List {
			if expression, err := constraint.Parse(comment.Text); err == nil {
				// Eval visits every tag.
				expression.Eval(func(tag string) bool {
					if isOptional(tag) && !slices.Contains(tags, tag) {
						tags = append(tags, tag)
					}
					return false
				})
			}
		}
	}
	return tags
}

func isOptional(tag string) bool {
	namesPlatform := slices.ContainsFunc(platforms, func(platform string) bool {
		return slices.Contains(strings.Split(platform, "/"), tag)
	})
	return !namesPlatform && !slices.Contains([]string{"ignore", "unix", "hurd", "zos"}, tag)
}

func subsets(items []string) [][]string {
	all := [][]string{nil}
	for _, item := range items {
		for _, without := range all {
			all = append(all, append(slices.Clone(without), item))
		}
	}
	return all
}
